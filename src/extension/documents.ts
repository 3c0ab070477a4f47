import * as vscode from "vscode";
import type { Span } from "../spec/experiment";
import type { Backend } from "./backend";
import type { Source, ThemeKind } from "./service/contract";

export const specSuffix = ".bandit.json";
export const specPattern = `**/{${specSuffix},*${specSuffix}}`;
export const specSelector = ["file", "untitled"].map((scheme) => ({ scheme, pattern: specPattern }));

const typingPause = 150;
/** When a run starts or stops, the side panel's answer to the click goes first. */
const panelHeadStart = 400;

export function isSpec(document: vscode.TextDocument): boolean {
  return vscode.languages.match(specSelector, document) > 0;
}

export function openDocument(uri: vscode.Uri): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((document) => document.uri.toString() === uri.toString());
}

export function mayLookAt(uri: vscode.Uri): boolean {
  return vscode.workspace.isTrusted || vscode.workspace.getWorkspaceFolder(uri) !== undefined;
}

/** A spec as it stands, saved or not. */
export function sourceOf(uri: vscode.Uri): Source {
  const { isTrusted, workspaceFolders = [] } = vscode.workspace;
  return {
    uri: uri.toString(),
    path: uri.fsPath,
    text: openDocument(uri)?.getText(),
    roots: isTrusted ? undefined : workspaceFolders.map((folder) => folder.uri.fsPath),
  };
}

/** Asks the service about a document. The answer is undefined if the document changed or closed meanwhile. */
export async function ask<Answer>(
  document: vscode.TextDocument,
  question: (source: Source) => Promise<Answer>,
): Promise<Answer | undefined> {
  const { version } = document;
  const answer = await question(sourceOf(document.uri));
  return document.version === version && !document.isClosed ? answer : undefined;
}

export function rangeOf(document: vscode.TextDocument, { offset, length }: Span): vscode.Range {
  return new vscode.Range(document.positionAt(offset), document.positionAt(offset + length));
}

/** Calls `refresh` for each open spec: now, at each pause in typing, and when its results or surroundings change. */
export function followSpecs(backend: Backend, refresh: (document: vscode.TextDocument) => unknown): vscode.Disposable {
  const timers = new Map<vscode.TextDocument, NodeJS.Timeout>();
  const refreshAfter = (delay: number, document?: vscode.TextDocument): void => {
    if (!document || !isSpec(document)) return;
    clearTimeout(timers.get(document));
    const timer = setTimeout(() => {
      timers.delete(document);
      if (!document.isClosed) refresh(document);
    }, delay);
    timers.set(document, timer);
  };
  const refreshAll = (): void => vscode.workspace.textDocuments.forEach((document) => refreshAfter(0, document));

  refreshAll();
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument((document) => refreshAfter(0, document)),
    vscode.workspace.onDidChangeTextDocument(({ document }) => refreshAfter(typingPause, document)),
    backend.onDidChange((uri) => refreshAfter(panelHeadStart, openDocument(uri))),
    vscode.workspace.onDidGrantWorkspaceTrust(refreshAll),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration("manyarms") && refreshAll()),
    vscode.window.onDidChangeActiveColorTheme(refreshAll),
    { dispose: () => timers.forEach(clearTimeout) },
  );
}

/** Shows a spec in the column where it already is, if any, so that it never covers the side panel. */
export async function reveal(uri: vscode.Uri, span?: Span): Promise<void> {
  const document = await vscode.workspace.openTextDocument(uri);
  const holder = vscode.window.tabGroups.all.find(({ tabs }) =>
    tabs.some(({ input }) => input instanceof vscode.TabInputText && input.uri.toString() === uri.toString()),
  );
  await vscode.window.showTextDocument(document, {
    viewColumn: holder?.viewColumn ?? vscode.ViewColumn.One,
    selection: span && rangeOf(document, span),
  });
}

export function currentTheme(): ThemeKind {
  const { Light, HighContrastLight } = vscode.ColorThemeKind;
  return [Light, HighContrastLight].includes(vscode.window.activeColorTheme.kind) ? "light" : "dark";
}

export function isEnabled(setting: "inlineResults" | "ratesAsYouType"): boolean {
  return vscode.workspace.getConfiguration("manyarms").get(setting, true);
}
