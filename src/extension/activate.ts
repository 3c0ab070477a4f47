import type * as vscode from "vscode";
import { Backend } from "./backend";
import { registerCommands } from "./commands";
import { registerCompletion } from "./completion";
import { registerDiagnostics } from "./diagnostics";
import { registerFileEvents } from "./file-events";
import { registerHints } from "./hints";
import { registerInlineResults } from "./inline-results";
import { registerLanguage } from "./language";
import { registerLenses } from "./lenses";
import { registerNewExperiment } from "./new-experiment";
import { registerNewFromCsv } from "./new-from-csv";
import { ResultsPanel } from "./panel";
import { registerSidebar } from "./sidebar";
import { registerStatusBar } from "./status-bar";

let backend: Backend;

export function activate(context: vscode.ExtensionContext): void {
  backend = new Backend(context);
  const panel = new ResultsPanel(backend, context.extensionUri);
  context.subscriptions.push(
    panel,
    registerCommands(backend, panel),
    registerCompletion(backend),
    registerDiagnostics(backend),
    registerFileEvents(backend),
    registerHints(backend),
    registerInlineResults(backend),
    registerLanguage(backend),
    registerLenses(backend),
    registerNewExperiment(backend, context.extensionUri),
    registerNewFromCsv(backend),
    registerSidebar(backend),
    registerStatusBar(backend),
  );
}

export function deactivate(): Promise<void> {
  return backend.close();
}
