import * as vscode from "vscode";
import type { Fix } from "../spec/experiment";
import type { Backend } from "./backend";
import { ask, followSpecs, rangeOf, specSelector } from "./documents";

/** Problems and their quick fixes. Faults of JSON itself are left to VS Code, which shows them already. */
export function registerDiagnostics(backend: Backend): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection("manyarms");
  const findings = async (
    document: vscode.TextDocument,
  ): Promise<{ diagnostic: vscode.Diagnostic; fix?: Fix }[] | undefined> =>
    (await ask(document, (source) => backend.service.problems(source)))
      ?.filter(({ knownToSchema }) => !knownToSchema)
      .map(({ span, message, fix }) => ({
        diagnostic: Object.assign(new vscode.Diagnostic(rangeOf(document, span), message), { source: "Many Arms" }),
        fix,
      }));

  return vscode.Disposable.from(
    collection,
    followSpecs(backend, async (document) => {
      const diagnostics = (await findings(document))?.map(({ diagnostic }) => diagnostic);
      if (diagnostics) collection.set(document.uri, diagnostics);
    }),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => collection.delete(uri)),
    vscode.languages.registerCodeActionsProvider(
      specSelector,
      {
        provideCodeActions: async (document, range) =>
          (await findings(document))?.flatMap(({ diagnostic, fix }) =>
            fix && diagnostic.range.intersection(range) ? quickFix(document, diagnostic, fix) : [],
          ),
      },
      { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
    ),
  );
}

function quickFix(
  document: vscode.TextDocument,
  diagnostic: vscode.Diagnostic,
  { title, edits }: Fix,
): vscode.CodeAction {
  const action = new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix);
  action.edit = new vscode.WorkspaceEdit();
  for (const { span, text } of edits) action.edit.replace(document.uri, rangeOf(document, span), text);
  action.diagnostics = [diagnostic];
  action.isPreferred = true;
  return action;
}
