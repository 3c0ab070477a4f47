// What the ways of making a spec share.
import { existsSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";
import { isSpec, specSuffix } from "./documents";

/** The stem, with a number if need be, so that nothing in the folder has that name with any of these endings. */
export function freeSpecName(folder: string, stem: string, endings = [specSuffix]): string {
  for (let number = 1; ; number++) {
    const name = number > 1 ? `${stem}-${number}` : stem;
    if (!endings.some((ending) => existsSync(join(folder, name + ending)))) return name;
  }
}

export function isBlankSpec(document: vscode.TextDocument): boolean {
  return isSpec(document) && document.lineCount < 100 && document.getText().trim() === "";
}

export async function showSpec(uri: vscode.Uri): Promise<void> {
  await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.One, preview: false });
}
