import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { basename, join, parse } from "node:path";
import * as vscode from "vscode";
import type { Columns } from "../spec/csv/columns";
import type { ColumnQuestion, ColumnTopic } from "../spec/csv/questions";
import type { Backend } from "./backend";
import { sourceOf, specSuffix } from "./documents";
import { withoutIcons } from "./wording";

const extensions = ["csv", "tsv", "txt"];
const mostFiles = 200;

/** From a file of measurements to a first result: asks which column holds what, writes a spec beside it and runs it. */
export function registerNewFromCsv(backend: Backend): vscode.Disposable {
  return vscode.commands.registerCommand("manyarms.newExperimentFromCsv", async (clicked?: unknown) => {
    const csv = clicked instanceof vscode.Uri ? clicked : await chooseFile();
    if (!csv) return;
    const spec = vscode.Uri.file(freeSpecPath(csv.fsPath));
    const source = { ...sourceOf(spec), text: "" };
    const file = basename(csv.fsPath);
    const columns = await askForColumns(`New experiment from ${file}`, (topic, settled) =>
      backend.service.columnQuestion(source, file, topic, settled),
    );
    if (!columns) return;
    await writeFile(spec.fsPath, await backend.service.specForData(source, file, columns), { flag: "wx" });
    await vscode.window.showTextDocument(spec, { viewColumn: vscode.ViewColumn.One, preview: false });
    await vscode.commands.executeCommand("manyarms.runAll", spec);
  });
}

async function askForColumns(
  title: string,
  question: (topic: ColumnTopic, settled: Columns) => Promise<ColumnQuestion | string>,
  topic: ColumnTopic = "outcome",
  settled: Columns = {},
): Promise<Columns | undefined> {
  const asked = await question(topic, settled);
  // A notification would make links of the file's own text, which a dialog does not.
  if (typeof asked === "string") return void vscode.window.showErrorMessage(title, { modal: true, detail: asked });
  const items = asked.answers.map((answer) => ({
    label: withoutIcons(answer.label),
    description: withoutIcons(answer.description ?? ""),
    answer,
  }));
  const chosen = await vscode.window.showQuickPick(items, { title, placeHolder: asked.question, ignoreFocusOut: true });
  if (!chosen) return;
  const { columns, asksForTrials, next } = chosen.answer;
  if (asksForTrials && !(columns.trials = await askForTrials(title))) return;
  return next ? askForColumns(title, question, next, columns) : columns;
}

/** The file in the editor comes first, then the workspace's others. */
async function chooseFile(): Promise<vscode.Uri | undefined> {
  const active = vscode.window.activeTextEditor?.document.uri;
  const found = await vscode.workspace.findFiles("**/*.{[cC],[tT]}[sS][vV]", "**/node_modules", mostFiles);
  found.sort((a, b) => a.path.localeCompare(b.path));
  if (active?.scheme === "file" && extensions.includes(parse(active.path).ext.slice(1).toLowerCase()))
    found.unshift(active);
  const items = [...new Map(found.map((uri) => [uri.path, uri])).values()].map((uri): FileItem => ({
    label: withoutIcons(vscode.workspace.asRelativePath(uri)),
    uri,
  }));
  const title = "Choose your measurements";
  const browse: FileItem = { label: "$(folder-opened) Another file…", alwaysShow: true };
  const chosen = items.length > 0 ? await vscode.window.showQuickPick([...items, browse], { title }) : browse;
  if (chosen !== browse) return chosen?.uri;
  return (
    await vscode.window.showOpenDialog({ title, filters: { Measurements: extensions, "All files": ["*"] } })
  )?.[0];
}

interface FileItem extends vscode.QuickPickItem {
  uri?: vscode.Uri;
}

async function askForTrials(title: string): Promise<number | undefined> {
  const typed = await vscode.window.showInputBox({
    title,
    prompt: "How many trials lie behind each line?",
    ignoreFocusOut: true,
    validateInput: (text) => (/^\s*[1-9]\d{0,14}\s*$/.test(text) ? undefined : "Type a whole number, such as 100."),
  });
  return typed === undefined ? undefined : Number(typed);
}

function freeSpecPath(csv: string): string {
  const { dir, name } = parse(csv);
  for (let number = 1; ; number++) {
    const path = join(dir, `${name}${number > 1 ? `-${number}` : ""}${specSuffix}`);
    if (!existsSync(path)) return path;
  }
}
