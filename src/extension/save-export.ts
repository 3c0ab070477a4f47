import { basename, extname } from "node:path";
import * as vscode from "vscode";
import type { ToHost } from "../report/protocol";
import type { Backend } from "./backend";

/** Asks where an export goes, offering the spec's folder, and writes all of it or nothing. */
export async function saveExport(
  backend: Backend,
  spec: vscode.Uri,
  { fileName, title, bytes }: Extract<ToHost, { type: "save" }>,
): Promise<void> {
  const uri = await vscode.window.showSaveDialog({
    title: `Export ${title}`,
    defaultUri: vscode.Uri.joinPath(spec.with({ scheme: "file" }), "..", basename(fileName)),
    filters: { [title]: [extname(fileName).slice(1)] },
  });
  if (!uri) return;
  try {
    await (uri.scheme === "file"
      ? backend.service.writeFile(uri.fsPath, bytes)
      : vscode.workspace.fs.writeFile(uri, bytes));
  } catch (error) {
    const detail = (error as Error).message;
    return void vscode.window.showErrorMessage("The export could not be written.", { modal: true, detail });
  }
  if (await vscode.window.showInformationMessage(`Exported ${title}.`, "Open")) {
    await vscode.commands.executeCommand("vscode.open", uri);
  }
}
