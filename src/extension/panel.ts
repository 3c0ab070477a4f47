import * as vscode from "vscode";
import { pack, type SavedState, type ToHost } from "../report/protocol";
import type { Backend } from "./backend";
import type { Target } from "./commands";
import { reveal, sourceOf } from "./documents";
import { panelPage } from "./panel-page";
import { saveExport } from "./save-export";

const viewType = "manyarms.results";

/** The one side panel. The service decides what it is sent; this passes messages each way. */
export class ResultsPanel implements vscode.Disposable {
  private panel?: vscode.WebviewPanel;
  private column = vscode.ViewColumn.Beside;
  private listening = false;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly backend: Backend,
    private readonly extensionUri: vscode.Uri,
  ) {
    this.subscriptions = vscode.Disposable.from(
      backend.onDidDie(() => this.panel?.dispose()),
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

  async shown(): Promise<Required<Target> | undefined> {
    const shown = await this.backend.service.shown();
    return shown && { uri: vscode.Uri.parse(shown.uri), name: shown.name };
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private adopt(panel: vscode.WebviewPanel): void {
    this.panel = panel;
    this.backend.webview = panel.webview;
    panel.iconPath = vscode.Uri.joinPath(this.extensionUri, "media/icon.png");
    panel.webview.options = { enableScripts: true, localResourceRoots: [] };
    panel.webview.onDidReceiveMessage((message: ToHost) => this.receive(message));
    panel.onDidChangeViewState(() => {
      this.column = panel.viewColumn ?? this.column;
      // A hidden webview is destroyed, and says "ready" when it is back.
      if (!panel.visible) this.stopListening();
    });
    panel.onDidDispose(() => {
      this.panel = this.backend.webview = undefined;
      this.stopListening();
    });
    void panelPage(this.extensionUri.fsPath).then((html) => this.panel === panel && (panel.webview.html = html));
  }

  private stopListening(): void {
    if (this.listening) void this.backend.service.setPanelListening(false);
    this.listening = false;
  }

  private async receive(message: ToHost): Promise<unknown> {
    const { service } = this.backend;
    if (message.type === "ready") {
      this.listening = true;
      return service.setPanelListening(true);
    }
    const shown = await this.shown();
    if (!shown) return;
    switch (message.type) {
      case "choose":
        return service.show(sourceOf(shown.uri), message.experiment);
      case "run":
      case "rerun":
      case "rerunWithNewSeed":
      case "cancel":
        return vscode.commands.executeCommand(`manyarms.${message.type}`, shown);
      case "reveal":
        return reveal(shown.uri, await service.sourceOfRow(sourceOf(shown.uri), shown.name, message.row, message.part));
      case "chartData": {
        const chartData = await service.chartData(message.row, message.kind);
        return this.panel?.webview.postMessage(pack({ type: "chartData", request: message.request, chartData }));
      }
      case "save":
        return saveExport(this.backend, shown.uri, message);
      default:
        return message satisfies never;
    }
  }
}
