import * as vscode from "vscode";
import type { Backend } from "./backend";
import { ask, diagnostic, followSpecs, rangeOf, specSelector } from "./documents";

const needsTrust = "needs-trust";

/** Puts a module's failure at its own line, and says beforehand that a module will not run in Restricted Mode. */
export function registerModuleDiagnostics(backend: Backend): vscode.Disposable {
  // Each spec has a collection of its own, as several may share a module.
  const collections = new Map<vscode.TextDocument, vscode.DiagnosticCollection>();

  async function refresh(document: vscode.TextDocument): Promise<void> {
    const problems = await ask(document, (source) => backend.service.moduleProblems(source));
    if (!problems) return;
    const failures = problems.failures.map(({ uri, line, column, message }): [vscode.Uri, vscode.Diagnostic[]] => {
      const start = new vscode.Position(line - 1, column - 1);
      return [vscode.Uri.parse(uri), [diagnostic(new vscode.Range(start, start), message)]];
    });
    const warnings = problems.untrusted.map((span) => {
      const message = "This strategy runs JavaScript, so it will not run until you trust the workspace.";
      return Object.assign(diagnostic(rangeOf(document, span), message, vscode.DiagnosticSeverity.Warning), {
        code: needsTrust,
      });
    });
    if (failures.length + warnings.length === 0) return remove(document);
    if (!collections.has(document)) collections.set(document, vscode.languages.createDiagnosticCollection());
    collections.get(document)!.clear();
    collections.get(document)!.set([...failures, [document.uri, warnings]]);
  }

  function remove(document: vscode.TextDocument): void {
    collections.get(document)?.dispose();
    collections.delete(document);
  }

  return vscode.Disposable.from(
    followSpecs(backend, refresh, "standingChanged"),
    vscode.workspace.onDidCloseTextDocument(remove),
    vscode.languages.registerCodeActionsProvider(
      specSelector,
      {
        provideCodeActions: (_document, _range, { diagnostics }) =>
          diagnostics.some(({ code }) => code === needsTrust) ? [trustFix()] : [],
      },
      { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
    ),
    { dispose: () => [...collections.keys()].forEach(remove) },
  );
}

function trustFix(): vscode.CodeAction {
  const title = "Manage Workspace Trust";
  return Object.assign(new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix), {
    command: { title, command: "workbench.trust.manage" },
  });
}
