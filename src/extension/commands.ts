import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import type { Backend } from "./backend";
import { ask, isSpec, rangeOf, reveal, sourceOf } from "./documents";
import { willAppearInSight } from "./inline-results";
import type { ResultsPanel } from "./panel";
import { covers } from "./spans";
import { standing, withoutIcons } from "./wording";

/** What lenses, the sidebar and the panel hand to a command: an experiment or, without a name, a whole spec. */
export interface Target {
  uri: vscode.Uri;
  name?: string;
}

/** An inline result hands over its comment thread, a title bar its URI, and the palette nothing. */
type Argument = Target | { target: Target } | vscode.Uri | undefined;

/** In milliseconds. */
const inlineHeadStart = 400;

export function registerCommands(backend: Backend, panel: ResultsPanel): vscode.Disposable {
  async function run({ uri, name }: Target, afresh: boolean): Promise<void> {
    const source = sourceOf(uri);
    await Promise.all([
      // First, so that it finds the experiment as it was before the run.
      openPanel({ uri, name }),
      backend.service.run(source, { name, afresh, allowModules: vscode.workspace.isTrusted }),
      backend.service.show(source, name),
      explainObstacle({ uri, name }),
    ]);
  }

  /** Making the panel's page keeps the window busy for long, so an inline result that will be seen goes first. */
  async function openPanel(target: Target): Promise<void> {
    if (!panel.visible && (await willAppearInSight(backend, target))) await sleep(inlineHeadStart);
    panel.open();
  }

  async function explainObstacle({ uri, name }: Target): Promise<void> {
    const problem = await backend.service.obstacle(sourceOf(uri), name);
    if (!problem) return;
    // The problem's own words are left to the editor, as a notification would make links of the user's text.
    void vscode.window
      .showWarningMessage(`Mend the problem on line ${problem.line} first.`, "Show the problem")
      .then(async (chosen) => {
        if (!chosen) return;
        await reveal(uri, { ...problem.span, length: 0 });
        await vscode.commands.executeCommand("editor.action.showHover");
      });
  }

  async function rerunWithNewSeed(target: Target): Promise<void> {
    const document = await vscode.workspace.openTextDocument(target.uri);
    const seed = await ask(document, (source) => backend.service.nextSeed(source, target.name!));
    if (!seed) return explainObstacle(target);
    const edit = new vscode.WorkspaceEdit();
    edit.replace(target.uri, rangeOf(document, seed.span), seed.text);
    if (await vscode.workspace.applyEdit(edit)) await run(target, false);
  }

  /** The experiment at the cursor, else the one in the panel, else the user's pick. */
  async function currentExperiment(): Promise<Target | undefined> {
    const editor = activeSpecEditor();
    const shown = await panel.shown();
    if (!editor) return shown ?? sayNoSpec();

    const { uri } = editor.document;
    const cursor = editor.document.offsetAt(editor.selection.active);
    const experiments = await backend.service.describe(sourceOf(uri));
    const chosen =
      experiments.find(({ span }) => experiments.length === 1 || covers(span, cursor)) ??
      experiments.find(({ name }) => shown?.uri.toString() === uri.toString() && name === shown.name) ??
      (await vscode.window.showQuickPick(
        experiments.map((view) => ({
          name: view.name,
          label: withoutIcons(view.name),
          description: withoutIcons(standing(view).words),
        })),
        { placeHolder: "Which experiment?" },
      ));
    return chosen && { uri, name: chosen.name };
  }

  async function currentSpec(): Promise<Target | undefined> {
    const uri = activeSpecEditor()?.document.uri ?? (await panel.shown())?.uri;
    return uri ? { uri } : sayNoSpec();
  }

  const acting =
    (find: () => Promise<Target | undefined>, act: (target: Target) => unknown) => async (argument: Argument) => {
      const target = argument ? targetOf(argument) : await find();
      if (target) await act(target);
    };

  const commands = {
    "manyarms.runAll": acting(currentSpec, (target) => run(target, false)),
    "manyarms.run": acting(currentExperiment, (target) => run(target, false)),
    "manyarms.rerun": acting(currentExperiment, (target) => run(target, true)),
    "manyarms.rerunWithNewSeed": acting(currentExperiment, rerunWithNewSeed),
    "manyarms.cancel": acting(currentExperiment, ({ uri, name }) => backend.service.cancel(uri.toString(), name)),
    "manyarms.cancelAll": (target?: Target) => backend.service.cancel(target?.uri.toString()),
    "manyarms.showResults": acting(currentExperiment, ({ uri, name }) => {
      panel.open();
      return backend.service.show(sourceOf(uri), name);
    }),
  };
  return vscode.Disposable.from(
    ...Object.entries(commands).map(([command, handler]) => vscode.commands.registerCommand(command, handler)),
  );
}

function targetOf(argument: NonNullable<Argument>): Target {
  if (argument instanceof vscode.Uri) return { uri: argument };
  return "target" in argument ? argument.target : argument;
}

function activeSpecEditor(): vscode.TextEditor | undefined {
  const editor = vscode.window.activeTextEditor;
  return editor && isSpec(editor.document) ? editor : undefined;
}

function sayNoSpec(): undefined {
  void vscode.window
    .showInformationMessage("Open a .bandit.json file first, or start one from an example.", "New experiment")
    .then((chosen) => chosen && vscode.commands.executeCommand("manyarms.newExperiment"));
}
