// Keeps the service up to date with the workspace: trust, text in editors, and changes on disk.
import { dirname } from "node:path";
import * as vscode from "vscode";
import { systemClock } from "../platform/clock";
import type { Backend, Connection } from "./backend";
import { isSpec, mayLookAt, openDocument, sourceOf, specSuffix } from "./documents";
import { delays } from "./service/pacing";

export function registerWorkspaceSync(backend: Backend): vscode.Disposable {
  /** The paths of the files that specs read, by URI. */
  const watched = new Map<string, string>();
  const folders = new Map<string, vscode.Disposable>();
  // What the service has yet to hear of.
  const edited = new Set<vscode.TextDocument>();
  const created = new Map<string, vscode.Uri>();
  let diskChanged = false;
  let callOff: (() => void) | undefined;

  function flush(service: Connection): void {
    callOff?.();
    callOff = undefined;
    for (const document of edited) {
      // A document that changes its language is closed and opened again.
      const open = openDocument(document.uri);
      const path = watched.get(document.uri.toString());
      if (isSpec(document)) void service.setText(sourceOf(document.uri), open?.getText());
      else if (path) void service.setUnsaved(path, open?.isDirty ? open.getText() : undefined);
    }
    // A spec that has just come may be one that has just gone, with a run under way.
    for (const uri of created.values()) void service.setText(sourceOf(uri), openDocument(uri)?.getText());
    if (diskChanged) void service.checkFiles();
    edited.clear();
    created.clear();
    diskChanged = false;
  }

  /** Typing puts it off again and again. Files that keep changing must not. */
  function flushSoon(putOff: boolean): void {
    if (!backend.started || (callOff && !putOff)) return;
    callOff?.();
    callOff = systemClock.after(delays.typing, () => void backend.service);
  }

  function noteEdit(document: vscode.TextDocument): void {
    if (!isSpec(document) && !watched.has(document.uri.toString())) return;
    edited.add(document);
    flushSoon(true);
  }

  function noteDisk(): void {
    diskChanged = true;
    flushSoon(false);
  }

  function watcherOf(pattern: vscode.GlobPattern): vscode.FileSystemWatcher {
    const watcher = vscode.workspace.createFileSystemWatcher(pattern);
    watcher.onDidChange((uri) => watched.has(uri.toString()) && noteDisk());
    // What comes or goes may be a folder above a file that matters, or a file that was missing.
    watcher.onDidDelete(noteDisk);
    watcher.onDidCreate((uri) => {
      if (uri.path.endsWith(specSuffix) && backend.started) created.set(uri.toString(), uri);
      noteDisk();
    });
    return watcher;
  }

  function watch(path: string): void {
    const uri = vscode.Uri.file(path);
    if (watched.has(uri.toString()) || !mayLookAt(uri)) return;
    watched.set(uri.toString(), path);
    const document = openDocument(uri);
    if (document?.isDirty && !isSpec(document)) noteEdit(document);
    // The workspace's own watcher sees nothing outside it, nor what the user has told it to leave out.
    const folder = dirname(path);
    if (!folders.has(folder)) folders.set(folder, watcherOf(new vscode.RelativePattern(vscode.Uri.file(folder), "*")));
  }

  function sendRoots(service: Connection): void {
    const { isTrusted, workspaceFolders = [] } = vscode.workspace;
    void service.setRoots(isTrusted ? undefined : workspaceFolders.map(({ uri }) => uri.fsPath));
  }

  return vscode.Disposable.from(
    backend.on("started", (service) => {
      sendRoots(service);
      vscode.workspace.textDocuments.forEach(noteEdit);
    }),
    backend.on("beforeUse", flush),
    backend.on("watch", watch),
    vscode.workspace.onDidOpenTextDocument(noteEdit),
    vscode.workspace.onDidChangeTextDocument(({ document }) => noteEdit(document)),
    vscode.workspace.onDidSaveTextDocument(noteEdit),
    vscode.workspace.onDidCloseTextDocument(noteEdit),
    watcherOf("**/*"),
    // Another window may have stored results meanwhile.
    vscode.window.onDidChangeWindowState(({ focused }) => focused && noteDisk()),
    // A spec's stored results are known by its URI until it has been loaded.
    vscode.workspace.onWillRenameFiles(({ files, waitUntil }) => {
      const specs = files.filter(({ oldUri }) => oldUri.path.endsWith(specSuffix));
      waitUntil(Promise.all(specs.map(({ oldUri }) => backend.service.describe(sourceOf(oldUri)))));
    }),
    vscode.workspace.onDidRenameFiles(({ files }) => {
      const renamed = files.map(({ oldUri, newUri }) => ({ from: sourceOf(oldUri), to: sourceOf(newUri) }));
      if (backend.started) void backend.service.checkFiles(renamed);
    }),
    vscode.workspace.onDidGrantWorkspaceTrust(() => sendRoots(backend.service)),
    vscode.workspace.onDidChangeWorkspaceFolders(({ removed }) => {
      for (const { uri } of removed) void backend.service.cancel(uri.toString());
      sendRoots(backend.service);
    }),
    { dispose: () => [...folders.values(), { dispose: callOff }].forEach((each) => each.dispose?.()) },
  );
}
