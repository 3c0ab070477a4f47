import * as vscode from "vscode";
import type { SavedState } from "../report/protocol";
import type { Backend } from "./backend";
import { reveal, sourceOf } from "./documents";
import { readText } from "./files";

const viewType = "manyarms.results";

/** The one side panel. Its page and the service talk to each other; this passes their messages, and does what needs VS Code. */
export class ResultsPanel implements vscode.Disposable {
  private panel?: vscode.WebviewPanel;
  private page?: Promise<string>;
  private column = vscode.ViewColumn.Beside;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly backend: Backend,
    private readonly extensionUri: vscode.Uri,
  ) {
    this.subscriptions = vscode.Disposable.from(
      backend.on("started", () => void this.html()),
      backend.on("died", () => this.panel?.dispose()),
      backend.on("openPanel", () => this.open()),
      backend.on("postToPanel", (message) => void this.panel?.webview.postMessage(message)),
      backend.on("runCommand", (command, { uri, name }) =>
        vscode.commands.executeCommand(`manyarms.${command}`, { uri: vscode.Uri.parse(uri), name }),
      ),
      backend.on("reveal", (place, takeFocus) =>
        "line" in place
          ? reveal(vscode.Uri.parse(place.uri), new vscode.Position(place.line - 1, place.column - 1), takeFocus)
          : reveal(vscode.Uri.parse(place.uri), place.span, takeFocus),
      ),
      vscode.window.registerWebviewPanelSerializer(viewType, {
        deserializeWebviewPanel: async (panel, state?: SavedState) => {
          const html = await this.html();
          if (!state || this.panel) return panel.dispose();
          this.adopt(panel, html);
          await backend.service.show(sourceOf(vscode.Uri.parse(state.uri)), state.experiment, state.tab);
        },
      }),
    );
  }

  get visible(): boolean {
    return this.panel?.visible ?? false;
  }

  /** Brings the panel into view where the user last had it, unless that would cover the text. The focus is left alone. */
  async open(): Promise<void> {
    // VS Code can fail on a page that comes while it is still setting up an empty one, so a panel starts with its page.
    const html = await this.html();
    if (this.visible) return;
    const last = this.panel?.viewColumn ?? this.column;
    const viewColumn = last === vscode.window.activeTextEditor?.viewColumn ? vscode.ViewColumn.Beside : last;
    if (this.panel) return this.panel.reveal(viewColumn, true);
    this.adopt(vscode.window.createWebviewPanel(viewType, "Many Arms", { viewColumn, preserveFocus: true }), html);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private html(): Promise<string> {
    this.page ??= panelPage(this.extensionUri);
    // In a browser it comes over the network, and may come next time.
    this.page.catch(() => (this.page = undefined));
    return this.page;
  }

  private adopt(panel: vscode.WebviewPanel, html: string): void {
    this.panel = panel;
    panel.iconPath = vscode.Uri.joinPath(this.extensionUri, "media/icon.png");
    panel.webview.options = { enableScripts: true, localResourceRoots: [] };
    panel.webview.html = html;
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
  }
}

/** The script and the styles are in the page, as a webview takes long to fetch a file. */
async function panelPage(extensionUri: vscode.Uri): Promise<string> {
  const [styles, script] = await Promise.all(
    ["media/panel.css", "dist/webview.js"].map((path) => readText(vscode.Uri.joinPath(extensionUri, path))),
  );
  const nonce = crypto.randomUUID();
  const policy = `default-src 'none'; img-src data:; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'`;
  // The toolkit puts "csp-nonce" on the styles that it adds, and "sourceURL" names the script in stack traces.
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta property="csp-nonce" content="${nonce}">
    <title>Many Arms</title>
    <style nonce="${nonce}">${styles}</style>
  </head>
  <body><script nonce="${nonce}">${script}\n//# sourceURL=manyarms.panel.js\n</script></body>
</html>`;
}
