import { readdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import type * as vscode from "vscode";
import { mayLookAt } from "./documents";

const [mostFolders, mostFiles] = [40, 5000];

/** The files beside and below a spec, as paths from its folder, with the nearest first. */
export async function nearbyFiles(spec: vscode.Uri): Promise<string[]> {
  const folders = mayLookAt(spec) ? [""] : [];
  const files: string[] = [];
  for (let place = 0; place < Math.min(folders.length, mostFolders); place++) {
    const folder = folders[place];
    const entries = await readdir(join(dirname(spec.fsPath), folder), { withFileTypes: true }).catch(() => []);
    for (const entry of entries.filter(({ name }) => !name.startsWith(".") && name !== "node_modules")) {
      if (entry.isDirectory()) folders.push(`${folder}${entry.name}/`);
      else files.push(folder + entry.name);
    }
  }
  return files.slice(0, mostFiles);
}
