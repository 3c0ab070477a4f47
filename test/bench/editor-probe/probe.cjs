/* eslint-disable @typescript-eslint/no-require-imports -- VS Code loads extensions with require(). */
const { appendFileSync } = require("node:fs");
const { join } = require("node:path");
const vscode = require("vscode");

const interval = 4;

// Whenever a timer fires late, this writes the time and the wait since it last fired, both in milliseconds.
exports.activate = () => {
  const log = join(vscode.workspace.workspaceFolders[0].uri.fsPath, "..", "waits.txt");
  let last = Date.now();
  setInterval(() => {
    const now = Date.now();
    if (now - last > interval + 1) appendFileSync(log, `${now} ${now - last}\n`);
    last = now;
  }, interval);
};
