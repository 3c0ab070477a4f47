// What the ways of making a spec share.
import * as vscode from "vscode";
import { isSpec, specSuffix } from "./documents";
import { statOf } from "./files";

export async function isTaken(folder: vscode.Uri, name: string, endings: string[]): Promise<boolean> {
  return (await Promise.all(endings.map((ending) => statOf(vscode.Uri.joinPath(folder, name + ending))))).some(Boolean);
}

/** The stem, with a number if need be, so that nothing in the folder has that name with any of these endings. */
export async function freeSpecName(folder: vscode.Uri, stem: string, endings = [specSuffix]): Promise<string> {
  for (let number = 1; ; number++) {
    const name = number > 1 ? `${stem}-${number}` : stem;
    if (!(await isTaken(folder, name, endings))) return name;
  }
}

export function isBlankSpec(document: vscode.TextDocument): boolean {
  return isSpec(document) && document.lineCount < 100 && document.getText().trim() === "";
}

export async function showSpec(uri: vscode.Uri): Promise<void> {
  await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.One, preview: false });
}
