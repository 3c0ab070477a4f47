import { type BirpcReturn, createBirpc } from "birpc";
import * as vscode from "vscode";
import type { WorkerEvents } from "../run/worker-link";
import { hostFiles } from "./files";
import type { ExtensionHost, HostFiles } from "./service/contract";
import type { Service } from "./service/create-service";

export type Connection = BirpcReturn<Service, ExtensionHost & HostFiles>;

/** Starts the service's thread. `storage` is the folder of its store, and `bundles` that of our scripts. */
export type StartService = (
  folders: { storage: vscode.Uri; bundles: vscode.Uri },
  events: Omit<WorkerEvents, "onLog">,
) => { post(message: unknown): void; end(): unknown };

interface Thread {
  worker: ReturnType<StartService>;
  connection: Connection;
}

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
  private thread?: Thread;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly startService: StartService,
  ) {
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
    await this.thread?.worker.end();
  }

  private start(): Thread {
    const folders = {
      storage: vscode.Uri.joinPath(this.context.globalStorageUri, "results"),
      bundles: vscode.Uri.joinPath(this.context.extensionUri, "dist"),
    };
    let receive: (message: unknown) => void;
    let answered = false;
    const worker = this.startService(folders, {
      onMessage(message) {
        answered = true;
        receive(message);
      },
      onExit: (cause) => {
        this.thread = undefined;
        connection.$close(new vscode.CancellationError());
        this.output.appendLine(cause);
        this.said.fire(["progress", []]);
        // Features ask again when they hear of this, so a thread that cannot start would be started for ever.
        if (answered) this.said.fire(["died"]);
        void vscode.window.showErrorMessage("Many Arms stopped unexpectedly; its log says why. Run again to carry on.");
      },
    });
    const connection: Connection = createBirpc(hostFiles as ExtensionHost & HostFiles, {
      resolver: (name, known) => known ?? ((...args) => this.said.fire([name as keyof Events, ...args])),
      post: worker.post,
      on: (listener) => void (receive = listener),
      timeout: -1,
    });
    return { worker, connection };
  }
}
