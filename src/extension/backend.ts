import { Worker } from "node:worker_threads";
import { type BirpcReturn, createBirpc } from "birpc";
import * as vscode from "vscode";
import type { ExtensionHost } from "./service/contract";
import type { Service } from "./service/create-service";

export type Connection = BirpcReturn<Service, ExtensionHost>;

/** What the service says, and what happens to its thread. */
interface Events extends ExtensionHost {
  /** A new thread knows nothing yet. */
  started(service: Connection): void;
  /** It is about to be told or asked something, so it must have any edits that are being held back. */
  beforeUse(service: Connection): void;
  died(): void;
}

/** The host's end of the service thread, which is started on first use, and again if it dies. */
export class Backend {
  private readonly said = new vscode.EventEmitter<[name: keyof Events, ...args: unknown[]]>();
  private readonly output = vscode.window.createOutputChannel("Many Arms");
  private thread?: { worker: Worker; connection: Connection };

  constructor(private readonly context: vscode.ExtensionContext) {
    context.subscriptions.push(
      this.output,
      this.on("log", (text) => this.output.append(text)),
      this.on("tell", (message) => void vscode.window.showInformationMessage(message)),
    );
  }

  get started(): boolean {
    return this.thread !== undefined;
  }

  get service(): Connection {
    if (!this.thread) {
      this.thread = this.start();
      this.said.fire(["started", this.thread.connection]);
    }
    this.said.fire(["beforeUse", this.thread.connection]);
    return this.thread.connection;
  }

  on<Name extends keyof Events>(wanted: Name, listener: Events[Name]): vscode.Disposable {
    return this.said.event(([name, ...args]) => name === wanted && (listener as (...args: unknown[]) => void)(...args));
  }

  async close(): Promise<void> {
    await this.thread?.connection.close();
    await this.thread?.worker.terminate();
  }

  private start(): { worker: Worker; connection: Connection } {
    const storage = vscode.Uri.joinPath(this.context.globalStorageUri, "results").fsPath;
    const worker = new Worker(this.context.asAbsolutePath("dist/service.js"), { workerData: { storage } });
    const connection = createBirpc<Service, ExtensionHost>({} as ExtensionHost, {
      resolver:
        (name) =>
        (...args) =>
          this.said.fire([name as keyof Events, ...args]),
      post: (message) => worker.postMessage(message),
      on: (receive) => worker.on("message", receive),
      timeout: -1,
    });
    let answered = false;
    worker.once("message", () => (answered = true));
    worker.on("error", (error) => {
      this.thread = undefined;
      connection.$close(new vscode.CancellationError());
      this.output.appendLine(error.stack ?? String(error));
      this.said.fire(["progress", []]);
      // Features ask again when they hear of this, so a thread that cannot start would be started for ever.
      if (answered) this.said.fire(["died"]);
      void vscode.window.showErrorMessage("Many Arms stopped unexpectedly; its log says why. Run again to carry on.");
    });
    return { worker, connection };
  }
}
