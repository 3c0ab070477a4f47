import { Worker } from "node:worker_threads";
import { type BirpcReturn, createBirpc } from "birpc";
import * as vscode from "vscode";
import type { Host, Running, Service } from "./service/contract";

type Connection = BirpcReturn<Service, Host>;

/** The host's end of the service thread, which is started on first use, and again if it dies. */
export class Backend {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  private readonly gainedRates = new vscode.EventEmitter<vscode.Uri>();
  private readonly progress = new vscode.EventEmitter<Running[]>();
  private readonly watch = new vscode.EventEmitter<string>();
  private readonly died = new vscode.EventEmitter<void>();
  private readonly output = vscode.window.createOutputChannel("Many Arms");
  private thread?: { worker: Worker; connection: Connection };

  /** Where the service's messages for the side panel go. */
  webview?: vscode.Webview;

  readonly onDidChange = this.changed.event;
  readonly onDidGainRates = this.gainedRates.event;
  readonly onProgress = this.progress.event;
  readonly onWatch = this.watch.event;
  readonly onDidDie = this.died.event;

  constructor(private readonly context: vscode.ExtensionContext) {}

  get service(): Connection {
    this.thread ??= this.start();
    return this.thread.connection;
  }

  async close(): Promise<void> {
    await this.thread?.connection.close();
    await this.thread?.worker.terminate();
  }

  private start(): { worker: Worker; connection: Connection } {
    const { globalStorageUri, extension } = this.context;
    const worker = new Worker(this.context.asAbsolutePath("dist/service.js"), {
      workerData: {
        storage: vscode.Uri.joinPath(globalStorageUri, "results").fsPath,
        version: extension.packageJSON.version,
      },
    });
    const touched = new Set<string>();
    const host: Host = {
      changed: (uri) => {
        touched.add(uri);
        this.changed.fire(vscode.Uri.parse(uri));
      },
      gainedRates: (uri) => this.gainedRates.fire(vscode.Uri.parse(uri)),
      progress: (running) => this.progress.fire(running),
      watch: (path) => this.watch.fire(path),
      post: async (message) => void (await this.webview?.postMessage(message)),
      log: (text) => this.output.append(text),
    };
    const connection = createBirpc<Service, Host>(host, {
      post: (data) => worker.postMessage(data),
      on: (receive) => worker.on("message", receive),
      timeout: -1,
    });
    worker.on("error", (error) => {
      this.thread = undefined;
      connection.$close(new vscode.CancellationError());
      this.output.appendLine(error.stack ?? String(error));
      this.progress.fire([]);
      this.died.fire();
      // Its runs died with it. Only these specs are looked at again, so a thread that cannot start is not started for ever.
      for (const uri of touched) this.changed.fire(vscode.Uri.parse(uri));
      void vscode.window.showErrorMessage("Many Arms stopped unexpectedly; its log says why. Run again to carry on.");
    });
    return { worker, connection };
  }
}
