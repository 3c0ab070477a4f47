import { dirname } from "node:path";
import * as vscode from "vscode";
import type { Backend } from "./backend";
import { isSpec, mayLookAt, sourceOf, specPattern } from "./documents";

/** Tells the service when a spec is renamed, deleted or changed on disk, and when a file that one reads changes. */
export function registerFileEvents(backend: Backend): vscode.Disposable {
  const watched = new Map<string, string>();
  const folders = new Map<string, vscode.Disposable>();

  function notice(uri: vscode.Uri): void {
    const path = watched.get(uri.toString());
    if (path !== undefined) void backend.service.fileChanged(path);
  }

  function watch(path: string): void {
    if (!mayLookAt(vscode.Uri.file(path))) return;
    watched.set(vscode.Uri.file(path).toString(), path);
    const folder = dirname(path);
    if (folders.has(folder)) return;
    const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(vscode.Uri.file(folder), "*"));
    for (const event of [watcher.onDidChange, watcher.onDidCreate, watcher.onDidDelete]) event(notice);
    folders.set(folder, watcher);
  }

  const deleted = (uri: vscode.Uri): Promise<void> => backend.service.deleted(uri.toString());
  const reread = (uri: vscode.Uri): Promise<void> => backend.service.reread(sourceOf(uri));
  const specs = vscode.workspace.createFileSystemWatcher(specPattern);
  return vscode.Disposable.from(
    specs,
    specs.onDidDelete(deleted),
    // The panel may be showing a spec that is not open, or whose unsaved edits were just dropped.
    specs.onDidCreate(reread),
    specs.onDidChange(reread),
    vscode.workspace.onDidCloseTextDocument((document) => isSpec(document) && reread(document.uri)),
    backend.onWatch(watch),
    // Beforehand, as the editor opens the new name before it says that the renaming is done.
    vscode.workspace.onWillRenameFiles(({ files, waitUntil }) =>
      waitUntil(
        Promise.all(files.map(({ oldUri, newUri }) => backend.service.renamed(sourceOf(oldUri), sourceOf(newUri)))),
      ),
    ),
    vscode.workspace.onDidDeleteFiles(({ files }) => files.forEach(deleted)),
    { dispose: () => folders.forEach((watcher) => watcher.dispose()) },
  );
}
