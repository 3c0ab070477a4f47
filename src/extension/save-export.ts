import { basename, extname } from "node:path";
import * as vscode from "vscode";
import writeFileAtomic from "write-file-atomic";
import type { SavedFile } from "../report/protocol";

/** Asks where an export goes, offering the spec's folder, and writes all of it or nothing. */
export async function saveExport(spec: vscode.Uri, { fileName, title, bytes }: SavedFile): Promise<void> {
  const uri = await vscode.window.showSaveDialog({
    title: `Export ${title}`,
    defaultUri: vscode.Uri.joinPath(spec.with({ scheme: "file" }), "..", basename(fileName)),
    filters: { [title]: [extname(fileName).slice(1)] },
  });
  if (!uri) return;
  try {
    await (uri.scheme === "file"
      ? writeFileAtomic(uri.fsPath, Buffer.from(bytes))
      : vscode.workspace.fs.writeFile(uri, bytes));
  } catch (error) {
    const detail = (error as Error).message;
    return void vscode.window.showErrorMessage("The export could not be written.", { modal: true, detail });
  }
  if (await vscode.window.showInformationMessage(`Exported ${title}.`, "Open")) {
    await vscode.commands.executeCommand("vscode.open", uri);
  }
}
