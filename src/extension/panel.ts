import * as vscode from "vscode";
import type { SavedState } from "../report/protocol";
import type { Backend } from "./backend";
import { reveal, sourceOf } from "./documents";
import { panelPage } from "./panel-page";
import { saveExport } from "./save-export";

const viewType = "manyarms.results";

/** The one side panel. Its page and the service talk to each other; this passes their messages, and does what needs VS Code. */
export class ResultsPanel implements vscode.Disposable {
  private panel?: vscode.WebviewPanel;
  private column = vscode.ViewColumn.Beside;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly backend: Backend,
    private readonly extensionUri: vscode.Uri,
  ) {
    this.subscriptions = vscode.Disposable.from(
      backend.on("died", () => this.panel?.dispose()),
      backend.on("openPanel", () => this.open()),
      backend.on("postToPanel", (message) => void this.panel?.webview.postMessage(message)),
      backend.on("runCommand", (command, { uri, name }) =>
        vscode.commands.executeCommand(`manyarms.${command}`, { uri: vscode.Uri.parse(uri), name }),
      ),
      backend.on("reveal", (place, takeFocus) =>
        "path" in place
          ? reveal(vscode.Uri.file(place.path), new vscode.Position(place.line - 1, place.column - 1), takeFocus)
          : reveal(vscode.Uri.parse(place.uri), place.span, takeFocus),
      ),
      backend.on("saveExport", (spec, file) => saveExport(vscode.Uri.parse(spec), file)),
      vscode.window.registerWebviewPanelSerializer(viewType, {
        deserializeWebviewPanel: async (panel, state?: SavedState) => {
          if (!state || this.panel) return panel.dispose();
          this.adopt(panel);
          await backend.service.show(sourceOf(vscode.Uri.parse(state.uri)), state.experiment);
        },
      }),
    );
  }

  get visible(): boolean {
    return this.panel?.visible ?? false;
  }

  /** Brings the panel into view where the user last had it, and leaves the focus alone. */
  open(): void {
    if (this.visible) return;
    if (this.panel) return this.panel.reveal(this.panel.viewColumn, true);
    const viewColumn =
      this.column === vscode.window.activeTextEditor?.viewColumn ? vscode.ViewColumn.Beside : this.column;
    this.adopt(vscode.window.createWebviewPanel(viewType, "Many Arms", { viewColumn, preserveFocus: true }));
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private adopt(panel: vscode.WebviewPanel): void {
    this.panel = panel;
    panel.iconPath = vscode.Uri.joinPath(this.extensionUri, "media/icon.png");
    panel.webview.options = { enableScripts: true, localResourceRoots: [] };
    panel.webview.onDidReceiveMessage((message) => this.backend.service.fromPanel(message));
    panel.onDidChangeViewState(() => {
      this.column = panel.viewColumn ?? this.column;
      // A hidden webview is destroyed, and says "ready" when it is back.
      if (!panel.visible) void this.backend.service.panelHidden();
    });
    panel.onDidDispose(() => {
      this.panel = undefined;
      if (this.backend.started) void this.backend.service.panelHidden();
    });
    void panelPage(this.extensionUri.fsPath).then((html) => this.panel === panel && (panel.webview.html = html));
  }
}
