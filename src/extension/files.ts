// Files by URI, which is the one way that works on a disk, in a virtual workspace and in a browser.
import * as vscode from "vscode";
import type { HostFiles } from "./service/contract";

const { fs } = vscode.workspace;
const [mostFolders, mostFiles] = [40, 5000];

export function mayLookAt(uri: vscode.Uri): boolean {
  return vscode.workspace.isTrusted || vscode.workspace.getWorkspaceFolder(uri) !== undefined;
}

export const folderOf = (uri: vscode.Uri): vscode.Uri => vscode.Uri.joinPath(uri, "..");

export const nameOf = ({ path }: vscode.Uri): string => path.slice(path.lastIndexOf("/") + 1);

/** The way from a folder to a file in the same file system, with forward slashes. */
export function relativePath(folder: vscode.Uri, file: vscode.Uri): string {
  // VS Code writes a drive's letter in either case, and its URIs' text has it in lower case.
  const [from, to] = [folder, file].map((uri) => vscode.Uri.parse(uri.toString()).path.split("/").filter(Boolean));
  let shared = 0;
  while (shared < from.length && from[shared] === to[shared]) shared++;
  if (shared === 0 && /^[a-z]:$/.test(to[0])) return to.join("/");
  return [...from.slice(shared).map(() => ".."), ...to.slice(shared)].join("/");
}

export const statOf = async (uri: vscode.Uri): Promise<vscode.FileStat | undefined> =>
  fs.stat(uri).then(undefined, () => undefined);

export const isFolder = async (uri: vscode.Uri): Promise<boolean> =>
  Boolean(((await statOf(uri))?.type ?? 0) & vscode.FileType.Directory);

export const readText = async (uri: vscode.Uri): Promise<string> => new TextDecoder().decode(await fs.readFile(uri));

/** It never replaces a file, and makes any folders that are missing. */
export async function createFile(uri: vscode.Uri, contents: string | Uint8Array): Promise<void> {
  if (await statOf(uri)) throw vscode.FileSystemError.FileExists(uri);
  await fs.writeFile(uri, typeof contents === "string" ? new TextEncoder().encode(contents) : contents);
}

const entriesOf = async (folder: vscode.Uri): Promise<[string, vscode.FileType][]> =>
  fs.readDirectory(folder).then(undefined, () => []);

/** The files beside and below a spec, as paths from its folder, with the nearest first. */
export async function nearbyFiles(spec: vscode.Uri): Promise<string[]> {
  const files: string[] = [];
  let left = mostFolders;
  for (let level = mayLookAt(spec) ? [""] : []; level.length > 0;) {
    left -= level.length;
    const listings = await Promise.all(level.map((folder) => entriesOf(vscode.Uri.joinPath(spec, "..", folder))));
    const below: string[] = [];
    for (const [place, folder] of level.entries()) {
      for (const [name, type] of listings[place].filter(([name]) => !name.startsWith(".") && name !== "node_modules")) {
        if (type === vscode.FileType.Directory) below.push(`${folder}${name}/`);
        else files.push(folder + name);
      }
    }
    level = below.slice(0, left);
  }
  return files.slice(0, mostFiles);
}

/** What the service may ask about files. */
export const hostFiles: HostFiles = {
  async stat(uri) {
    const stats = await statOf(vscode.Uri.parse(uri));
    if (!stats) return undefined;
    const is = (type: vscode.FileType): boolean => Boolean(stats.type & type);
    const { size, mtime: time } = stats;
    return { isFile: is(vscode.FileType.File), isLink: is(vscode.FileType.SymbolicLink), size, time };
  },
  readFile: async (uri) => fs.readFile(vscode.Uri.parse(uri)),
  writeFile: async (uri, bytes) => fs.writeFile(vscode.Uri.parse(uri), bytes),
  async deleteFile(uri) {
    // Another window may have been first.
    await fs.delete(vscode.Uri.parse(uri)).then(undefined, () => {});
  },
  listFolder: async (uri) => (await entriesOf(vscode.Uri.parse(uri))).map(([name]) => name),
};
