// Keeps the service up to date with the workspace: trust, text in editors, and changes on disk.
import * as vscode from "vscode";
import { systemClock } from "../platform/clock";
import type { Backend, Connection } from "./backend";
import { isSpec, openDocument, sourceOf, specPattern, specSuffix, withoutCase } from "./documents";
import { folderOf, isFolder, mayLookAt } from "./files";
import type { Source } from "./service/contract";
import { delays } from "./service/pacing";

export function registerWorkspaceSync(backend: Backend): vscode.Disposable {
  /** The URIs of the files that specs read, without their case. */
  const watched = new Set<string>();
  const folders = new Map<string, vscode.Disposable>();
  // The service has yet to hear of these.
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
      if (isSpec(document)) void service.setText(sourceOf(document.uri), open?.getText());
      else void service.setUnsaved(document.uri.toString(), open?.isDirty ? open.getText() : undefined);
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
    if (!isSpec(document) && !watched.has(withoutCase(document.uri))) return;
    edited.add(document);
    flushSoon(true);
  }

  function noteDisk(): void {
    diskChanged = true;
    flushSoon(false);
  }

  function watcherOf(pattern: vscode.GlobPattern): vscode.FileSystemWatcher {
    const watcher = vscode.workspace.createFileSystemWatcher(pattern);
    watcher.onDidChange((uri) => watched.has(withoutCase(uri)) && noteDisk());
    // What comes or goes may be a folder above a file that matters, or a file that was missing.
    watcher.onDidDelete(noteDisk);
    watcher.onDidCreate((uri) => {
      if (uri.path.endsWith(specSuffix) && backend.started) created.set(uri.toString(), uri);
      noteDisk();
    });
    return watcher;
  }

  function watch(file: string): void {
    const uri = vscode.Uri.parse(file);
    const folder = folderOf(uri);
    if (!mayLookAt(uri) || uri.scheme === "untitled") return;
    // The workspace's own watcher sees nothing outside it, nor what the user has told it to leave out.
    if (!folders.has(`${folder}`)) folders.set(`${folder}`, watcherOf(new vscode.RelativePattern(folder, "*")));
    if (watched.has(withoutCase(uri))) return;
    watched.add(withoutCase(uri));
    for (const document of vscode.workspace.textDocuments)
      if (document.isDirty && !isSpec(document) && withoutCase(document.uri) === withoutCase(uri)) noteEdit(document);
  }

  /** The service knows the specs that it tracks. Any others in a renamed folder may have stored results too. */
  async function noteRename({ oldUri, newUri }: vscode.FileRenameEvent["files"][number]): Promise<void> {
    const renamed = (to: vscode.Uri): { from: Source; to: Source } => ({
      from: sourceOf(oldUri.with({ path: oldUri.path + to.path.slice(newUri.path.length) })),
      to: sourceOf(to),
    });
    if (backend.started || newUri.path.endsWith(specSuffix)) void backend.service.checkFiles([renamed(newUri)]);
    if (!(await isFolder(newUri))) return;
    const specs = await vscode.workspace.findFiles(new vscode.RelativePattern(newUri, specPattern), "**/node_modules");
    if (specs.length > 0) await backend.service.checkFiles(specs.map(renamed));
  }

  function sendRoots(service: Connection): void {
    const { isTrusted, workspaceFolders = [] } = vscode.workspace;
    void service.setRoots(isTrusted ? undefined : workspaceFolders.map(({ uri }) => uri.toString()));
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
    vscode.workspace.onDidRenameFiles(({ files }) => files.forEach(noteRename)),
    vscode.workspace.onDidGrantWorkspaceTrust(() => sendRoots(backend.service)),
    vscode.workspace.onDidChangeWorkspaceFolders(({ removed }) => {
      for (const { uri } of removed) void backend.service.cancel(uri.toString());
      sendRoots(backend.service);
    }),
    { dispose: () => [...folders.values(), { dispose: callOff }].forEach((each) => each.dispose?.()) },
  );
}
