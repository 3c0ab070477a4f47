import * as vscode from "vscode";
import { formatDuration } from "../report/numbers";
import type { Backend } from "./backend";
import { withoutIcons } from "./wording";

/** Progress and time left, for when the panel is out of sight. A click cancels. */
export function registerStatusBar(backend: Backend): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("manyarms.progress", vscode.StatusBarAlignment.Left);
  item.name = "Many Arms";
  item.command = "manyarms.cancelAll";
  item.tooltip = "Cancel all runs";
  return vscode.Disposable.from(
    item,
    backend.onProgress(([first, ...others]) => {
      if (!first) return item.hide();
      const timeLeft = first.secondsLeft === null ? "" : `, ${formatDuration(first.secondsLeft)} left`;
      const more = others.length > 0 ? ` (and ${others.length} more)` : "";
      item.text = `$(sync) ${withoutIcons(first.name)}: ${Math.floor(first.done * 100)}%${timeLeft}${more} $(debug-stop)`;
      item.show();
    }),
  );
}
