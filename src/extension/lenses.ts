import * as vscode from "vscode";
import { mainCommand } from "../report/protocol";
import type { Backend } from "./backend";
import { rangeOf, sourceOf, specSelector } from "./documents";
import type { ExperimentView, LensView } from "./service/contract";
import type { Target } from "./targets";
import { standing, withoutIcons } from "./wording";

export function registerLenses(backend: Backend): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  return vscode.Disposable.from(
    backend.on("standingChanged", () => changed.fire()),
    backend.on("died", () => changed.fire()),
    // VS Code calls off a pending refresh when the text loses the focus, as it does to the panel.
    vscode.window.onDidChangeActiveTextEditor(() => changed.fire()),
    vscode.languages.registerCodeLensProvider(specSelector, {
      onDidChangeCodeLenses: changed.event,
      async provideCodeLenses(document) {
        const { uri } = document;
        const experiments = await backend.service.lenses(sourceOf(uri));
        const lenses = (range: vscode.Range, target: Target, actions: Action[]): vscode.CodeLens[] =>
          actions.map(
            ({ tab, ...action }) => new vscode.CodeLens(range, { ...action, arguments: [{ ...target, tab }] }),
          );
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

type Action = Pick<vscode.Command, "title" | "command" | "tooltip"> & Pick<Target, "tab">;

function fileActions(experiments: ExperimentView[]): Action[] {
  if (experiments.length === 0) return [];
  const runAll = { title: titled("run-all", "Run all"), command: "manyarms.runAll" };
  const cancelAll = { title: titled("debug-stop", "Cancel all"), command: "manyarms.cancelAll" };
  return experiments.some((view) => mainCommand(view) === "cancel") ? [runAll, cancelAll] : [runAll];
}

const mainActions: Record<ReturnType<typeof mainCommand>, Action> = {
  run: { title: titled("play", "Run"), command: "manyarms.run", tooltip: "Compute the rows that need it" },
  rerun: { title: titled("refresh", "Rerun"), command: "manyarms.rerun", tooltip: "Compute every row afresh" },
  cancel: { title: titled("debug-stop", "Cancel"), command: "manyarms.cancel" },
};

const showArms: Action = {
  title: titled("list-ordered", "Arms"),
  command: "manyarms.showResults",
  tooltip: "Which of the file's arms is best, and how to split the next batch",
  tab: "arms",
};

function actionsOn(view: LensView): Action[] {
  const { icon, words } = standing(view);
  const summary = { title: titled(icon, words), command: "manyarms.showResults", tooltip: "Open in panel" };
  // Without a command, a lens is plain text.
  const time = view.likelyTime ? [{ title: titled("watch", `Takes ${view.likelyTime}`), command: "" }] : [];
  const arms = view.hasArms ? [showArms] : [];
  return [mainActions[mainCommand(view)], ...time, ...arms, ...(view.state === "new" ? [] : [summary])];
}

/** A lens drops an ordinary space after an icon. */
function titled(icon: string, words: string): string {
  return `$(${icon})\u00a0${withoutIcons(words)}`;
}
