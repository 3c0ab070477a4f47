import type { WriteStream } from "node:tty";
import { formatDuration } from "../report/numbers";
import type { Progress } from "../run/progress";

export function progressLine({ done, secondsLeft }: Progress, columns: number): string {
  const percent = `${Math.floor(100 * done)}%`.padStart(4);
  const width = Math.max(0, Math.min(30, columns - 25));
  const bar = "█".repeat(Math.floor(done * width)).padEnd(width, "░");
  return `${bar} ${percent}${secondsLeft === null ? "" : `  ${formatDuration(secondsLeft)} left`}`.slice(
    0,
    columns - 1,
  );
}

/** One line that redraws itself. Off a terminal it writes nothing. */
export class ProgressBar {
  private shown = "";

  constructor(private readonly stream: WriteStream) {}

  show(progress: Progress): void {
    this.draw(progressLine(progress, this.stream.columns || 80));
  }

  clear(): void {
    this.draw("");
  }

  private draw(line: string): void {
    if (!this.stream.isTTY || line === this.shown) return;
    this.shown = line;
    this.stream.cursorTo(0);
    this.stream.write(line);
    this.stream.clearLine(1);
  }
}
