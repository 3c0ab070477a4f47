// What a command from the palette or a key acts on.
import * as vscode from "vscode";
import type { PanelTab } from "../report/protocol";
import type { Backend } from "./backend";
import { isSpec, rangeOf, sourceOf } from "./documents";
import { standing, withoutIcons } from "./wording";

/** What lenses, the sidebar and the panel hand to a command: an experiment or, without a name, a whole spec. */
export interface Target {
  uri: vscode.Uri;
  name?: string;
  /** What the panel is to show of it, if not its strategies. */
  tab?: PanelTab;
}

/**
 * The experiment at the cursor or on its line, else the one in the panel, else the user's pick.
 * VS Code does not say which inline result has the focus, so from one of those the user is `alwaysAsked`.
 */
export async function currentExperiment(backend: Backend, alwaysAsked: boolean): Promise<Target | undefined> {
  const editor = activeSpecEditor();
  const shown = await inPanel(backend);
  if (!editor) return shown ?? sayNoSpec();

  const { document, selection } = editor;
  const { uri } = document;
  const views = await backend.service.describe(sourceOf(uri));
  if (views.length <= 1) return views[0] ? { uri, name: views[0].name } : sayNoSpec("This file has no experiment yet.");
  const guess = [
    views.find(({ span }) => rangeOf(document, span).contains(selection.active)),
    views.find(({ span }) => rangeOf(document, span).intersection(document.lineAt(selection.active).range)),
    views.find(({ name }) => shown?.uri.toString() === uri.toString() && name === shown.name),
  ].find(Boolean);
  const items = views.map((view) => ({
    name: view.name,
    label: withoutIcons(view.name),
    description: withoutIcons(standing(view).words),
  }));
  const chosen =
    (!alwaysAsked && guess) || (await vscode.window.showQuickPick(items, { placeHolder: "Which experiment?" }));
  return chosen && { uri, name: chosen.name };
}

export async function currentSpec(backend: Backend): Promise<Target | undefined> {
  const uri = activeSpecEditor()?.document.uri ?? (await inPanel(backend))?.uri;
  return uri ? { uri } : sayNoSpec();
}

async function inPanel(backend: Backend): Promise<Target | undefined> {
  const shown = await backend.service.shown();
  return shown && { uri: vscode.Uri.parse(shown.uri), name: shown.name };
}

function activeSpecEditor(): vscode.TextEditor | undefined {
  const editor = vscode.window.activeTextEditor;
  return editor && isSpec(editor.document) ? editor : undefined;
}

function sayNoSpec(message = "Open a .bandit.json file first, or start a new one."): undefined {
  void vscode.window
    .showInformationMessage(message, "New experiment")
    .then((chosen) => chosen && vscode.commands.executeCommand("manyarms.newExperiment"));
}
