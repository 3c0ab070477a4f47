/* eslint-disable @typescript-eslint/no-require-imports -- VS Code loads test suites with require(). */
const assert = require("node:assert/strict");
const { existsSync, readFileSync, rmSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const { afterEach, it } = require("mocha");
const vscode = require("vscode");

const { executeCommand } = vscode.commands;
const extension = vscode.extensions.getExtension("manyarms.manyarms");
const pathOf = (name) => join(vscode.workspace.workspaceFolders[0].uri.fsPath, name);
const quick = { name: "Quick", prior: { type: "uniform" }, horizon: 50, strategies: ["m-run"], replicates: 100 };
const slow = { ...quick, name: "Slow", horizon: 100_000, strategies: ["k-failure"], replicates: 2_000_000 };

async function open(name, text) {
  writeFileSync(pathOf(name), text);
  return (await vscode.window.showTextDocument(vscode.Uri.file(pathOf(name)), { viewColumn: 1 })).document;
}

const openSpec = (name, ...experiments) => open(`${name}.bandit.json`, JSON.stringify({ experiments }, null, 2));

async function replace(document, text, replacement) {
  const offset = document.getText().indexOf(text);
  assert.ok(offset >= 0, `${text} is in the spec`);
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, new vscode.Range(...[offset, offset + text.length].map(document.positionAt)), replacement);
  await vscode.workspace.applyEdit(edit);
}

async function lensesOf({ uri }) {
  const lenses = await executeCommand("vscode.executeCodeLensProvider", uri);
  return lenses.map(({ command }) => command.title.replace(/^\$\(.*?\)\s/, "")).join(" | ");
}

async function eventually(check) {
  for (const deadline = Date.now() + 30_000; ; await sleep(50)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

const lensesBecome = (document, pattern) => eventually(async () => assert.match(await lensesOf(document), pattern));

async function completionsAfter(document, text) {
  const position = document.positionAt(document.getText().indexOf(text) + text.length);
  const { items } = await executeCommand("vscode.executeCompletionItemProvider", document.uri, position);
  return items.map(({ label }) => label.label ?? label);
}

afterEach(() => extension.isActive && executeCommand("manyarms.cancelAll"));

it("sleeps through other JSON files, and wakes for a spec that was not there at the start", async () => {
  const other = await open("other.json", "{ oops }");
  await eventually(() => assert.ok(vscode.languages.getDiagnostics(other.uri).length > 0));
  assert.equal(extension.isActive, false);

  const document = await open(".bandit.json", JSON.stringify({ experiments: [quick] }));
  await lensesBecome(document, /^Run all \| Run$/);
});

it("registers the commands of its manifest, and no other", async () => {
  const registered = (await vscode.commands.getCommands()).filter((command) => /^manyarms\.\w+$/.test(command));
  const declared = extension.packageJSON.contributes.commands.map(({ command }) => command);
  assert.deepEqual(registered.sort(), declared.sort());
});

it("keeps its lenses in half-typed JSON", async () => {
  const document = await open("half.bandit.json", '{ "experiments": [\n{ "name": "A" },\n{ "name": "B", "hori');
  await lensesBecome(document, /^Run all \| Run \| Run$/);
});

it("shows each fault once, and takes comments and trailing commas for none", async () => {
  const text = `{ // Fine.\n"experiments": [{ "prior": { "type": "uniform" }, "horizon": 5, "horizon": 5,\n"strategies": ["m-rum",] }] }`;
  const { uri } = await open("faults.bandit.json", text);
  await eventually(() => {
    const faults = vscode.languages.getDiagnostics(uri).map(({ source, range }) => `${range.start.line} ${source}`);
    assert.deepEqual(faults.sort(), ["1 Many Arms", "2 Many Arms"]);
  });
});

it("completes strategies, and file names from the folder", async () => {
  writeFileSync(pathOf("links.csv"), "rate\n0.5\n0.9\n");
  const document = await openSpec("complete", { ...quick, prior: { type: "data", file: "" }, strategies: [""] });
  await eventually(async () => assert.ok((await completionsAfter(document, '"file": "')).includes("links.csv")));
  assert.ok(
    (await completionsAfter(document, '"strategies": [\n        "')).some((label) => label.includes("two-target")),
  );
});

it("marks a result stale when a file that it reads changes, and fresh when that is undone", async () => {
  writeFileSync(pathOf("rates.csv"), "rate\n0.5\n0.9\n");
  const document = await openSpec("data", { ...quick, prior: { type: "data", file: "rates.csv" } });
  await executeCommand("manyarms.runAll");
  assert.match(await lensesOf(document), /Rerun \| rate/);
  writeFileSync(pathOf("rates.csv"), "rate\n0.5\n0.8\n");
  await lensesBecome(document, /Stale/);
  writeFileSync(pathOf("rates.csv"), "rate\n0.5\n0.9\n");
  await lensesBecome(document, /Rerun \| rate/);
});

it("runs a module when asked to, and never because a spec was opened, edited or hovered over", async () => {
  const mark = pathOf("ran.txt");
  const player = "module.exports = () => ({ choose: () => 0, observe() {} });";
  writeFileSync(pathOf("mine.js"), `require("fs").writeFileSync(${JSON.stringify(mark)}, "");\n${player}`);
  const document = await openSpec("module", { ...quick, strategies: [{ type: "module", file: "mine.js" }] });
  await replace(document, "50", "60");
  const position = document.positionAt(document.getText().indexOf("mine.js"));
  await executeCommand("vscode.executeHoverProvider", document.uri, position);
  assert.equal(existsSync(mark), false);

  await executeCommand("manyarms.run");
  assert.equal(existsSync(mark), true);
  assert.match(await lensesOf(document), /Rerun \| rate/);
  rmSync(mark);
});

it("writes a new seed into the text, unsaved, and runs that", async () => {
  const document = await openSpec("seed", quick);
  await executeCommand("manyarms.rerunWithNewSeed");
  assert.equal(JSON.parse(document.getText()).experiments[0].seed, 2);
  assert.doesNotMatch(readFileSync(document.fileName, "utf8"), /seed/);
  assert.match(await lensesOf(document), /Rerun \| rate/);
});

it("runs one experiment while another is busy, and cancels only the one asked", async () => {
  const document = await openSpec("two", slow, quick, { ...slow, name: "Slower", seed: 2 });
  const target = (name) => ({ uri: document.uri, name });
  const first = executeCommand("manyarms.run", target("Slow"));
  executeCommand("manyarms.run", target("Slower"));
  await executeCommand("manyarms.run", target("Quick"));
  await executeCommand("manyarms.cancel", target("Slow"));
  await first;
  assert.match(await lensesOf(document), /Run \| Unfinished.* \| Rerun \| rate.* \| Cancel \| Running…$/);
});

it("settles after clicks in quick succession", async () => {
  const document = await openSpec("clicks", quick);
  const clicks = ["run", "run", "cancel", "rerun", "runAll", "cancel", "cancel", "rerun", "run"];
  await Promise.all(clicks.map((click) => executeCommand(`manyarms.${click}`, { uri: document.uri, name: "Quick" })));
  await lensesBecome(document, /^Run all \| Rerun \| rate [\d.]+$/);
  const tabs = vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs);
  assert.equal(tabs.filter(({ input }) => input instanceof vscode.TabInputWebview).length, 1);
});

it("keeps a run through an edit, a closing and a renaming of its spec, and ends it on a deletion", async () => {
  // With a seed of its own, as the same experiment in another spec would share the run and keep it going.
  const document = await openSpec("restless", { ...slow, seed: 3 });
  const running = executeCommand("manyarms.run");
  await lensesBecome(document, /Running/);
  await replace(document, '"Slow"', '"Renamed"');
  assert.match(await lensesOf(document), /Running/);
  await executeCommand("workbench.action.revertAndCloseActiveEditor");

  const uri = vscode.Uri.file(pathOf("moved.bandit.json"));
  const renaming = new vscode.WorkspaceEdit();
  renaming.renameFile(document.uri, uri);
  await vscode.workspace.applyEdit(renaming);
  await lensesBecome(await vscode.workspace.openTextDocument(uri), /Running/);

  rmSync(uri.fsPath);
  await running;
});
