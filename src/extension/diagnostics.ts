import * as vscode from "vscode";
import { shorten } from "../report/escape";
import type { Backend } from "./backend";
import { ask, followSpecs, rangeOf, specSelector } from "./documents";

const maxFixTitle = 60;

/** Problems and their quick fixes. Faults of JSON itself are left to VS Code, which shows them already. */
export function registerDiagnostics(backend: Backend): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection("manyarms");
  const findings = async (
    document: vscode.TextDocument,
  ): Promise<{ diagnostic: vscode.Diagnostic; replacement?: string }[] | undefined> =>
    (await ask(document, (source) => backend.service.problems(source)))
      ?.filter(({ knownToSchema }) => !knownToSchema)
      .map(({ span, message, replacement }) => ({
        diagnostic: Object.assign(new vscode.Diagnostic(rangeOf(document, span), message), { source: "Many Arms" }),
        replacement,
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
          (await findings(document))?.flatMap(({ diagnostic, replacement }) =>
            replacement !== undefined && diagnostic.range.intersection(range)
              ? quickFix(document.uri, diagnostic, replacement)
              : [],
          ),
      },
      { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
    ),
  );
}

function quickFix(uri: vscode.Uri, diagnostic: vscode.Diagnostic, replacement: string): vscode.CodeAction {
  const fix = new vscode.CodeAction(`Change to ${shorten(replacement, maxFixTitle)}`, vscode.CodeActionKind.QuickFix);
  fix.edit = new vscode.WorkspaceEdit();
  fix.edit.replace(uri, diagnostic.range, replacement);
  fix.diagnostics = [diagnostic];
  fix.isPreferred = true;
  return fix;
}
