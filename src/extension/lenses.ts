import * as vscode from "vscode";
import type { Backend } from "./backend";
import type { Target } from "./commands";
import { rangeOf, sourceOf, specSelector } from "./documents";
import type { ExperimentView } from "./service/contract";
import { standing, withoutIcons } from "./wording";

export function registerLenses(backend: Backend): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  return vscode.Disposable.from(
    backend.onDidChange(() => changed.fire()),
    vscode.languages.registerCodeLensProvider(specSelector, {
      onDidChangeCodeLenses: changed.event,
      async provideCodeLenses(document) {
        const { uri } = document;
        const experiments = await backend.service.describe(sourceOf(uri));
        const lenses = (range: vscode.Range, target: Target, actions: Action[]): vscode.CodeLens[] =>
          actions.map((action) => new vscode.CodeLens(range, { ...action, arguments: [target] }));
        return [
          ...lenses(new vscode.Range(0, 0, 0, 0), { uri }, fileActions(experiments)),
          ...experiments.flatMap((view) =>
            lenses(rangeOf(document, { ...view.span, length: 0 }), { uri, name: view.name }, actionsOn(view)),
          ),
        ];
      },
    }),
  );
}

type Action = Pick<vscode.Command, "title" | "command" | "tooltip">;

function fileActions(experiments: ExperimentView[]): Action[] {
  if (experiments.length === 0) return [];
  const runAll = { title: titled("run-all", "Run all"), command: "manyarms.runAll" };
  const cancelAll = { title: titled("debug-stop", "Cancel all"), command: "manyarms.cancelAll" };
  return experiments.some(({ state }) => state === "running") ? [runAll, cancelAll] : [runAll];
}

function actionsOn(view: ExperimentView): Action[] {
  const run = { title: titled("play", "Run"), command: "manyarms.run" };
  if (view.state === "new") return [run];

  const { icon, words } = standing(view);
  const summary = {
    title: titled(icon, words),
    command: "manyarms.showResults",
    tooltip: "Open in panel",
  };
  if (view.state === "running") return [{ title: titled("debug-stop", "Cancel"), command: "manyarms.cancel" }, summary];
  if (view.stale || view.state === "cancelled") return [{ ...run, tooltip: "Compute the rows that need it" }, summary];
  return [
    { title: titled("refresh", "Rerun"), command: "manyarms.rerun", tooltip: "Compute every row afresh" },
    summary,
  ];
}

/** A lens drops an ordinary space after an icon. */
function titled(icon: string, words: string): string {
  return `$(${icon})\u00a0${withoutIcons(words)}`;
}
