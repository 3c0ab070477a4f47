import { plainText } from "../report/escape";
import type { Problem } from "../spec/experiment";

export const exitStatus = { failed: 1, badUsage: 2 };

/** To standard error, with nothing left in it that could control a terminal. */
export function printLines(text: string): void {
  process.stderr.write(
    `${text
      .replace(/\r?\n$/, "")
      .split(/\r?\n/)
      .map(plainText)
      .join("\n")}\n`,
  );
}

/** Any problem makes the command fail. */
export function printProblems(file: string, problems: Pick<Problem, "line" | "column" | "message">[]): void {
  for (const { line, column, message } of problems) {
    printLines(plainText(`${file}:${line}:${column}: ${message}`));
    process.exitCode = exitStatus.failed;
  }
}
