import * as vscode from "vscode";
import { formatDuration } from "../report/numbers";
import type { Backend } from "./backend";
import type { RunProgress } from "./service/contract";
import { withoutIcons } from "./wording";

const maxListed = 15;

/** Progress and time left, for when the panel is out of sight. Its hover lists every run, and a click cancels them. */
export function registerStatusBar(backend: Backend): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("manyarms.progress", vscode.StatusBarAlignment.Left);
  item.name = "Many Arms";
  item.command = "manyarms.cancelAll";
  return vscode.Disposable.from(
    item,
    backend.on("progress", (runs) => {
      if (runs.length === 0) return item.hide();
      const more = runs.length > 1 ? ` (and ${runs.length - 1} more)` : "";
      item.text = `$(sync) ${withoutIcons(inWords(runs[0]))}${more} $(debug-stop)`;
      item.tooltip = ["Cancel all runs", ...runs.slice(0, maxListed).map(inWords)].join("\n");
      item.show();
    }),
  );
}

function inWords({ name, progress }: RunProgress): string {
  if (!progress) return `${name}: waiting`;
  const timeLeft = progress.secondsLeft === null ? "" : `, ${formatDuration(progress.secondsLeft)} left`;
  return `${name}: ${Math.floor(progress.done * 100)}%${timeLeft}`;
}
