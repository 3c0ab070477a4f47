// The extension's entry under Node. It only hands in the platform.
import { Worker } from "node:worker_threads";
import * as vscode from "vscode";
import writeFileAtomic from "write-file-atomic";
import { activateOn, type HostPlatform } from "./activate";

export { deactivate } from "./activate";

const node: HostPlatform = {
  startService({ storage, bundles }, { onMessage, onExit }) {
    const script = vscode.Uri.joinPath(bundles, "service.js").fsPath;
    const worker = new Worker(script, { workerData: { storage: storage.fsPath } });
    worker.on("message", onMessage).on("error", (error) => onExit(error.stack ?? String(error)));
    return { post: (message) => worker.postMessage(message), end: () => worker.terminate() };
  },
  writeExport: (uri, bytes) =>
    uri.scheme === "file" ? writeFileAtomic(uri.fsPath, Buffer.from(bytes)) : vscode.workspace.fs.writeFile(uri, bytes),
  hostsStarted: async () => {},
};

export const activate = (context: vscode.ExtensionContext): void => activateOn(node, context);
