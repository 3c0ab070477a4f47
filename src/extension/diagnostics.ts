import * as vscode from "vscode";
import type { Fix, Problem } from "../spec/experiment";
import type { Backend } from "./backend";
import { ask, diagnostic, followSpecs, rangeOf, spanIn, specSelector } from "./documents";
import { nearbyFiles } from "./files";

/** Problems and their quick fixes. */
export function registerDiagnostics(backend: Backend): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection("manyarms");
  const fixer: vscode.CodeActionProvider = {
    async provideCodeActions(document, range) {
      if (!collection.get(document.uri)?.some((each) => each.range.intersection(range))) return;
      const span = spanIn(document, range);
      const fixable = await ask(document, async (source) =>
        backend.service.fixes(source, span, await nearbyFiles(document.uri)),
      );
      return fixable?.map((problem) => quickFix(document, problem));
    },
  };
  return vscode.Disposable.from(
    collection,
    followSpecs(backend, async (document) => {
      const problems = await ask(document, (source) => backend.service.problems(source));
      if (problems)
        collection.set(
          document.uri,
          problems.map((problem) => diagnosticOf(document, problem)),
        );
    }),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => collection.delete(uri)),
    vscode.languages.registerCodeActionsProvider(specSelector, fixer, {
      providedCodeActionKinds: [vscode.CodeActionKind.QuickFix],
    }),
  );
}

function diagnosticOf(document: vscode.TextDocument, { span, message }: Problem): vscode.Diagnostic {
  return diagnostic(rangeOf(document, span), message);
}

function quickFix(document: vscode.TextDocument, problem: Problem & { fix: Fix }): vscode.CodeAction {
  const action = new vscode.CodeAction(problem.fix.title, vscode.CodeActionKind.QuickFix);
  action.edit = new vscode.WorkspaceEdit();
  for (const { span, text } of problem.fix.edits) action.edit.replace(document.uri, rangeOf(document, span), text);
  action.diagnostics = [diagnosticOf(document, problem)];
  // Auto Fix takes a preferred one unasked.
  action.isPreferred = !problem.otherFixes;
  return action;
}
