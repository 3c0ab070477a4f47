// The extension's entry in a browser. It only hands in the platform.
import * as vscode from "vscode";
import { scriptUrl, startWebWorker } from "../platform/browser/workers";
import { activateOn, type HostPlatform } from "./activate";

export { deactivate } from "./activate";

const browser: HostPlatform = {
  startService({ storage, bundles }, events) {
    const folders = JSON.stringify({ storage: storage.toString(), bundles: bundles.toString() });
    const code = Promise.resolve(vscode.workspace.fs.readFile(vscode.Uri.joinPath(bundles, "service-browser.js")));
    return startWebWorker(
      code.then((code) => scriptUrl(`"use strict"; const folders = ${folders};`, code)),
      events,
    );
  },
  writeExport: (uri, bytes) => vscode.workspace.fs.writeFile(uri, bytes),
  async hostsStarted() {
    // No event tells of the remote host. But VS Code asks every host for a command before it calls that unknown.
    if (vscode.env.remoteName) await vscode.commands.executeCommand("_manyarms.unknown").then(undefined, () => {});
  },
};

export const activate = (context: vscode.ExtensionContext): void => activateOn(browser, context);
