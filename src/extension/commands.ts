import * as vscode from "vscode";
import type { Backend } from "./backend";
import { ask, isEnabled, openDocument, rangeOf, reveal, sourceOf, spanIn, withoutCase } from "./documents";
import type { ResultsPanel } from "./panel";
import { currentExperiment, currentSpec, type Target } from "./targets";
import { withoutIcons } from "./wording";
import type { Span } from "../spec/experiment";

/** An inline result hands over its comment thread, a title bar its URI, and the palette nothing. */
type Argument = Target | { target: Target } | vscode.Uri | "ask" | undefined;

export function registerCommands(backend: Backend, panel: ResultsPanel): vscode.Disposable {
  async function run({ uri, name, tab }: Target, afresh: boolean): Promise<void> {
    if (!(await saveModules({ uri, name }))) return;
    const inSight = panel.visible || !isEnabled("inlineResults") ? [] : textInSight(uri);
    await Promise.all([
      backend.service.run(sourceOf(uri), { name, afresh, inSight, tab }),
      explainObstacle({ uri, name }),
    ]);
  }

  /** Workers load a module from its file, so that is the one kind of file that has to be saved. */
  async function saveModules({ uri, name }: Target): Promise<boolean> {
    const others = vscode.workspace.textDocuments.filter(
      (document) => document.isDirty && document !== openDocument(uri),
    );
    const files = others.length > 0 ? await backend.service.moduleFiles(sourceOf(uri), name) : [];
    const keys = new Set(files.map(withoutCase));
    const unsaved = others.filter((document) => keys.has(withoutCase(document.uri)));
    return (await Promise.all(unsaved.map((document) => document.save()))).every(Boolean);
  }

  async function explainObstacle({ uri, name }: Target): Promise<void> {
    const problem = await backend.service.obstacle(sourceOf(uri), name);
    if (!problem) return;
    // The problem's own words are left to the editor, as a notification would make links of the user's text.
    void vscode.window
      .showWarningMessage(`Fix the problem on line ${problem.line} first.`, "Show the problem")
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

  const acting = (find: typeof currentExperiment, act: (target: Target) => unknown) => async (argument: Argument) => {
    const target = argument && argument !== "ask" ? targetOf(argument) : await find(backend, argument === "ask");
    if (target) await act(target);
  };

  const copyVerdict = acting(currentExperiment, ({ uri, name }) => backend.service.copyAsCode(sourceOf(uri), name!));

  const commands = {
    // A link in an inline table names its row.
    "manyarms.copyAsCode": (argument: Argument | { id: number; row: number }) =>
      typeof argument === "object" && "row" in argument
        ? backend.service.copyRowAsCode(argument.id, argument.row)
        : copyVerdict(argument),
    "manyarms.runAll": acting(currentSpec, (target) => run(target, false)),
    "manyarms.run": acting(currentExperiment, (target) => run(target, false)),
    "manyarms.rerun": acting(currentExperiment, (target) => run(target, true)),
    "manyarms.rerunWithNewSeed": acting(currentExperiment, rerunWithNewSeed),
    "manyarms.cancel": acting(currentExperiment, ({ uri, name }) => backend.service.cancel(uri.toString(), name)),
    "manyarms.cancelAll": (target?: Target) => backend.service.cancel(target?.uri.toString()),
    "manyarms.showResults": acting(currentExperiment, ({ uri, name, tab = "strategies" }) => {
      return Promise.all([panel.open(), backend.service.show(sourceOf(uri), name, tab)]);
    }),
  };
  return vscode.Disposable.from(
    backend.on("copy", async (code, rowName) => {
      await vscode.env.clipboard.writeText(code);
      vscode.window.setStatusBarMessage(withoutIcons(`Copied as code: ${rowName}`), 8000);
    }),
    ...Object.entries(commands).map(([command, handler]) => vscode.commands.registerCommand(command, handler)),
  );
}

function targetOf(argument: Exclude<Argument, string | undefined>): Target {
  if (argument instanceof vscode.Uri) return { uri: argument };
  return "target" in argument ? argument.target : argument;
}

function textInSight(uri: vscode.Uri): Span[] {
  return vscode.window.visibleTextEditors
    .filter(({ document }) => document === openDocument(uri))
    .flatMap(({ document, visibleRanges }) => visibleRanges.map((range) => spanIn(document, range)));
}
