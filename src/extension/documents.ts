import * as vscode from "vscode";
import type { Span } from "../spec/experiment";
import type { Backend } from "./backend";
import type { Source, ThemeKind } from "./service/contract";

export const specSuffix = ".bandit.json";
export const specPattern = `**/{${specSuffix},*${specSuffix}}`;
/** Other schemes hold what cannot be edited or run, such as the old side of a comparison. */
export const schemes = new Set([
  ...["file", "untitled", "vscode-remote", "vscode-vfs"],
  ...(vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri.scheme),
]);
/** A document is a spec by its language, or by its name where the user has given such files another language. */
export const specSelector = [...schemes].flatMap((scheme) => [
  { scheme, language: "manyarms" },
  { scheme, pattern: specPattern },
]);

export function isSpec(document: vscode.TextDocument): boolean {
  return vscode.languages.match(specSelector, document) > 0;
}

export function openDocument(uri: vscode.Uri): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((document) => document.uri.toString() === uri.toString());
}

/** On macOS and Windows, a spec may name a file in another case than the editor has it. */
export const withoutCase = (uri: vscode.Uri | string): string => uri.toString().toLowerCase();

export function sourceOf(uri: vscode.Uri): Source {
  return { uri: uri.toString() };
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

export function spanIn(document: vscode.TextDocument, { start, end }: vscode.Range): Span {
  const offset = document.offsetAt(start);
  return { offset, length: document.offsetAt(end) - offset };
}

export function diagnostic(
  range: vscode.Range,
  message: string,
  severity?: vscode.DiagnosticSeverity,
): vscode.Diagnostic {
  return Object.assign(new vscode.Diagnostic(range, message, severity), { source: "Many Arms" });
}

/** Calls `refresh` for each open spec: now, whenever the service says `event` of it, and when its surroundings change. */
export function followSpecs(
  backend: Backend,
  refresh: (document: vscode.TextDocument) => unknown,
  event: "specChanged" | "standingChanged" | "resultsChanged" = "specChanged",
): vscode.Disposable {
  const refreshSpec = (document?: vscode.TextDocument): unknown => document && isSpec(document) && refresh(document);
  const refreshAll = (): void => vscode.workspace.textDocuments.forEach(refreshSpec);

  refreshAll();
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument(refreshSpec),
    backend.on(event, (uri) => refreshSpec(openDocument(vscode.Uri.parse(uri)))),
    backend.on("died", refreshAll),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration("manyarms") && refreshAll()),
    vscode.window.onDidChangeActiveColorTheme(refreshAll),
  );
}

/** Shows a file in the column where it already is, if any, so that it never covers the side panel. */
export async function reveal(uri: vscode.Uri, place?: Span | vscode.Position, takeFocus = true): Promise<void> {
  const document = await vscode.workspace.openTextDocument(uri);
  const holder = vscode.window.tabGroups.all.find(({ tabs }) =>
    tabs.some(({ input }) => input instanceof vscode.TabInputText && input.uri.toString() === uri.toString()),
  );
  const viewColumn = holder?.viewColumn ?? vscode.ViewColumn.One;
  // Unasked, it must not take the place of the panel that has the focus.
  if (!takeFocus && viewColumn === vscode.window.tabGroups.activeTabGroup.viewColumn && !vscode.window.activeTextEditor)
    return;
  const selection =
    place instanceof vscode.Position ? new vscode.Range(place, place) : place && rangeOf(document, place);
  await vscode.window.showTextDocument(document, { viewColumn, selection, preserveFocus: !takeFocus });
}

export function currentTheme(): ThemeKind {
  const { Light, HighContrastLight } = vscode.ColorThemeKind;
  return [Light, HighContrastLight].includes(vscode.window.activeColorTheme.kind) ? "light" : "dark";
}

export function isEnabled(setting: "inlineResults" | "ratesAsYouType"): boolean {
  return vscode.workspace.getConfiguration("manyarms").get(setting, true);
}
