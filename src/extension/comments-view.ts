import * as vscode from "vscode";

const offered = "offeredToKeepCommentsViewShut";

/** VS Code opens its Comments view for any comment thread. That setting is every extension's, so it is the user's to change. */
export async function offerToKeepCommentsViewShut(memory: vscode.Memento): Promise<void> {
  const settings = vscode.workspace.getConfiguration("comments");
  const { globalValue, workspaceValue } = settings.inspect("openView") ?? {};
  const chosenByUser = (globalValue ?? workspaceValue) !== undefined;
  if (memory.get(offered) || chosenByUser || !["file", "firstFile"].includes(settings.get("openView", ""))) return;
  await memory.update(offered, true);
  const chosen = await vscode.window.showInformationMessage(
    "Inline results are comments to VS Code, so it opens its Comments view for them. Stop it opening by itself? " +
      "That sets comments.openView to never, for code review too.",
    "Stop it",
    "Leave it",
  );
  if (chosen === "Stop it") await settings.update("openView", "never", vscode.ConfigurationTarget.Global);
}
