/* eslint-disable @typescript-eslint/no-require-imports -- VS Code loads test suites with require(). */
// VS Code calls run() inside the extension host, where tests can use its API.
const { join } = require("node:path");
const { Mocha } = require("mocha");
const vscode = require("vscode");

exports.run = async () => {
  const output = join(vscode.workspace.workspaceFolders[0].uri.fsPath, "report.json");
  const mocha = new Mocha({ reporter: "json", reporterOption: { output }, timeout: 60_000 });
  mocha.addFile(join(__dirname, "suite.cjs"));
  const failures = await new Promise((resolve) => mocha.run(resolve));
  if (failures > 0) throw new Error(`${failures} tests failed.`);
};
