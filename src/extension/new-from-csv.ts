import { writeFile } from "node:fs/promises";
import { dirname, join, parse, relative, sep } from "node:path";
import * as vscode from "vscode";
import type { Columns } from "../spec/csv/columns";
import type { ColumnAnswer, ColumnQuestion, ColumnTopic } from "../spec/csv/questions";
import type { Backend } from "./backend";
import { sourceOf, specSuffix } from "./documents";
import { freeSpecName, isBlankSpec, showSpec } from "./new-spec";
import { withoutIcons } from "./wording";

const extensions = ["csv", "tsv", "txt"];
const mostFiles = 200;

/** From a file of measurements to a first result: asks which column holds what, writes a spec beside it and runs it. */
export function registerNewFromCsv(backend: Backend): vscode.Disposable {
  return vscode.commands.registerCommand("manyarms.newExperimentFromCsv", async (clicked?: unknown) => {
    // An empty spec that is open is the place for it.
    const open = clicked instanceof vscode.Uri ? undefined : vscode.window.activeTextEditor?.document;
    const blank = open && isBlankSpec(open) ? open : undefined;
    const csv = clicked instanceof vscode.Uri ? clicked : await chooseFile();
    if (!csv) return;
    const { dir, name, base } = parse(csv.fsPath);
    const spec = blank?.uri ?? vscode.Uri.file(join(dir, freeSpecName(dir, name) + specSuffix));
    const source = { ...sourceOf(spec), text: "" };
    const file = relative(dirname(spec.fsPath), csv.fsPath).replaceAll(sep, "/");
    const columns = await askForColumns(`New experiment from ${base}`, (topic, settled) =>
      backend.service.columnQuestion(source, file, topic, settled),
    );
    if (!columns) return;
    const text = await backend.service.specForData(source, file, columns);
    if (blank) await fill(blank, text);
    else await writeFile(spec.fsPath, text, { flag: "wx" });
    await showSpec(spec);
    await vscode.commands.executeCommand("manyarms.runAll", spec);
  });
}

interface AnswerItem extends vscode.QuickPickItem {
  answer: ColumnAnswer;
}

/** One list serves all the questions, so that the keyboard's focus cannot stray between them. */
async function askForColumns(
  title: string,
  question: (topic: ColumnTopic, settled: Columns) => Promise<ColumnQuestion | string>,
): Promise<Columns | undefined> {
  const list = Object.assign(vscode.window.createQuickPick<AnswerItem>(), { title, ignoreFocusOut: true });
  let settled: Pick<ColumnAnswer, "columns" | "next"> = { columns: {}, next: "outcome" };
  try {
    while (settled.next) {
      const asked = await question(settled.next, settled.columns);
      // A notification would make links of the file's own text, which a dialog does not.
      if (typeof asked === "string") return void vscode.window.showErrorMessage(title, { modal: true, detail: asked });
      const answer = await answerIn(list, asked);
      if (!answer) return;
      if (answer.asksForTrials && !(answer.columns.trials = await askForTrials(title))) return;
      settled = answer;
    }
    return settled.columns;
  } finally {
    list.dispose();
  }
}

function answerIn(
  list: vscode.QuickPick<AnswerItem>,
  { question, answers }: ColumnQuestion,
): Promise<ColumnAnswer | undefined> {
  const items = answers.map((answer) => ({
    label: withoutIcons(answer.label),
    description: withoutIcons(answer.description ?? ""),
    answer,
  }));
  Object.assign(list, { placeholder: question, value: "", items, activeItems: [items[0]] }).show();
  return new Promise((resolve) => {
    list.onDidAccept(() => list.selectedItems[0] && resolve(list.selectedItems[0].answer));
    list.onDidHide(() => resolve(undefined));
  });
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

async function fill(document: vscode.TextDocument, text: string): Promise<void> {
  const edit = new vscode.WorkspaceEdit();
  edit.insert(document.uri, new vscode.Position(0, 0), text);
  await vscode.workspace.applyEdit(edit);
}
