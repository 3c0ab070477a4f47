import type * as vscode from "vscode";
import { Backend, type StartService } from "./backend";
import { registerCommands } from "./commands";
import { registerCompletion } from "./completion";
import { registerDiagnostics } from "./diagnostics";
import { registerHints } from "./hints";
import { registerInlineResults } from "./inline-results";
import { registerLanguage } from "./language";
import { registerLenses } from "./lenses";
import { registerModuleDiagnostics } from "./module-diagnostics";
import { registerNewExperiment } from "./new-experiment";
import { registerNewFromCsv } from "./new-from-csv";
import { ResultsPanel } from "./panel";
import { saveExport, type WriteExport } from "./save-export";
import { registerSidebar } from "./sidebar";
import { registerStatusBar } from "./status-bar";
import { registerWorkspaceSync } from "./workspace-sync";

/** What differs between Node and a browser. */
export interface HostPlatform {
  startService: StartService;
  writeExport: WriteExport;
  /** Resolves once any extension host that may start after ours has done so. */
  hostsStarted(): Promise<void>;
}

let backend: Backend;

export function activateOn(platform: HostPlatform, context: vscode.ExtensionContext): void {
  backend = new Backend(context, platform.startService);
  const panel = new ResultsPanel(backend, context.extensionUri);
  context.subscriptions.push(
    // First, so that the service has heard of a document before any feature asks about it.
    registerWorkspaceSync(backend),
    panel,
    backend.on("saveExport", (spec, file) => saveExport(spec, file, platform.writeExport)),
    registerCommands(backend, panel),
    registerCompletion(backend),
    registerDiagnostics(backend),
    registerHints(backend),
    registerInlineResults(backend, context.globalState, platform.hostsStarted()),
    registerLanguage(backend),
    registerLenses(backend),
    registerModuleDiagnostics(backend),
    registerNewExperiment(backend, context.extensionUri),
    registerNewFromCsv(backend),
    registerSidebar(backend),
    registerStatusBar(backend),
  );
}

export function deactivate(): Promise<void> {
  return backend.close();
}
