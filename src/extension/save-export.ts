import * as vscode from "vscode";
import type { SavedFile } from "../report/protocol";
import { whyNotWritten } from "../text/write-errors";
import { folderOf, nameOf } from "./files";

/** Writes all of a file or, where the file system allows, nothing. */
export type WriteExport = (uri: vscode.Uri, bytes: Uint8Array) => PromiseLike<void>;

/** Asks where an export goes, offering the spec's folder, and writes it. */
export async function saveExport(specUri: string, file: SavedFile, write: WriteExport): Promise<void> {
  const { title, bytes } = file;
  const name = file.fileName.replace(/^.*[\\/]/s, "");
  const spec = vscode.Uri.parse(specUri);
  const folder = spec.scheme === "untitled" ? vscode.workspace.workspaceFolders?.[0]?.uri : folderOf(spec);
  const uri = await vscode.window.showSaveDialog({
    title: `Export ${title}`,
    defaultUri: folder && vscode.Uri.joinPath(folder, name),
    filters: { [title]: [name.slice(name.lastIndexOf(".") + 1)] },
  });
  if (!uri) return;
  try {
    await write(uri, bytes);
  } catch (error) {
    const cause = whyNotWritten(error as Error);
    const detail = cause ? `Cannot write ${nameOf(uri)}: ${cause}.` : (error as Error).message;
    return void vscode.window.showErrorMessage("The export could not be written.", { modal: true, detail });
  }
  if (await vscode.window.showInformationMessage(`Exported ${title}.`, "Open")) {
    await vscode.commands.executeCommand("vscode.open", uri);
  }
}
