import * as vscode from "vscode";
import type { Draft } from "../spec/csv/draft";
import type { ColumnAnswer, ColumnQuestion, Step } from "../spec/csv/questions";
import type { Backend } from "./backend";
import { schemes, sourceOf, specSuffix } from "./documents";
import { createFile, folderOf, nameOf, relativePath } from "./files";
import { freeSpecName, isBlankSpec, showSpec } from "./new-spec";
import { withoutIcons } from "./wording";

const extensions = ["csv", "tsv", "txt", "jsonl", "ndjson"];
const mostFiles = 200;

/** From a file of measurements to the report on its arms: asks which column holds what, writes a spec beside it and runs it. */
export function registerNewFromCsv(backend: Backend): vscode.Disposable {
  return vscode.commands.registerCommand("manyarms.newExperimentFromCsv", async (clicked?: unknown) => {
    // An empty spec that is open is the place for it.
    const open = clicked instanceof vscode.Uri ? undefined : vscode.window.activeTextEditor?.document;
    const blank = open && isBlankSpec(open) ? open : undefined;
    const csv = clicked instanceof vscode.Uri ? clicked : await chooseFile();
    if (!csv) return;
    const [folder, base] = [folderOf(csv), nameOf(csv)];
    const stem = base.replace(/(?<=.)\.[^.]*$/, "");
    const spec = blank?.uri ?? vscode.Uri.joinPath(folder, (await freeSpecName(folder, stem)) + specSuffix);
    const source = sourceOf(spec);
    const file = relativePath(folderOf(spec), csv);
    const draft = await askForKeys(`New experiment from ${base}`, (step) =>
      backend.service.columnQuestion(source, file, step),
    );
    if (!draft) return;
    const text = await backend.service.specForData(source, file, draft);
    if (blank) await fill(blank, text);
    else await createFile(spec, text);
    await showSpec(spec);
    await vscode.commands.executeCommand("manyarms.runAll", { uri: spec, tab: "arms" });
  });
}

interface AnswerItem extends vscode.QuickPickItem {
  answer: ColumnAnswer;
}

/** One list serves all the questions, so that the keyboard's focus cannot stray between them. */
async function askForKeys(
  title: string,
  question: (step: Step) => Promise<ColumnQuestion | string>,
): Promise<Draft | undefined> {
  const list = Object.assign(vscode.window.createQuickPick<AnswerItem>(), { title, ignoreFocusOut: true });
  const steps: Step[] = [{ ask: "proposals", draft: { columns: {} } }];
  let isClosed: boolean;
  list.onDidHide(() => (isClosed = true));
  try {
    while (steps.at(-1)!.ask !== "nothing") {
      const buttons = steps.length > 1 ? [vscode.QuickInputButtons.Back] : [];
      Object.assign(list, { placeholder: "Reading the file…", value: "", items: [], busy: true, buttons }).show();
      isClosed = false;
      const asked = await question(steps.at(-1)!);
      if (isClosed) return;
      // A notification would make links of the file's own text, which a dialog does not.
      if (typeof asked === "string") return void vscode.window.showErrorMessage(title, { modal: true, detail: asked });
      const answer = await answerIn(list, asked);
      if (!answer) return;
      if (answer === "back") steps.pop();
      else if (!answer.next.typing) steps.push(answer.next);
      else {
        // Escape here goes back to the list.
        const typed = await askToType(title, answer.next);
        if (typed !== undefined) steps.push({ ...answer.next, typed });
      }
    }
    return steps.at(-1)!.draft;
  } finally {
    list.dispose();
  }
}

async function answerIn(
  list: vscode.QuickPick<AnswerItem>,
  { question, answers }: ColumnQuestion,
): Promise<ColumnAnswer | "back" | undefined> {
  const items = answers.map((answer) => ({
    label: withoutIcons(answer.label),
    description: withoutIcons(answer.description ?? ""),
    detail: answer.detail && withoutIcons(answer.detail),
    answer,
  }));
  Object.assign(list, { placeholder: question, busy: false, items, activeItems: [items[0]] });
  const listeners: vscode.Disposable[] = [];
  const answer = await new Promise<ColumnAnswer | "back" | undefined>((resolve) =>
    listeners.push(
      list.onDidAccept(() => list.selectedItems[0] && resolve(list.selectedItems[0].answer)),
      list.onDidTriggerButton(() => resolve("back")),
      list.onDidHide(() => resolve(undefined)),
    ),
  );
  vscode.Disposable.from(...listeners).dispose();
  return answer;
}

const isSaved = ({ scheme }: vscode.Uri): boolean => scheme !== "untitled" && schemes.has(scheme);

/** The file in the editor comes first, then the workspace's others. */
async function chooseFile(): Promise<vscode.Uri | undefined> {
  const active = vscode.window.activeTextEditor?.document.uri;
  const found = await vscode.workspace.findFiles("**/*.{[cCtT][sS][vV],jsonl,ndjson}", "**/node_modules", mostFiles);
  found.sort((a, b) => a.path.localeCompare(b.path));
  if (active && isSaved(active) && extensions.includes(active.path.split(".").at(-1)!.toLowerCase()))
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

function askToType(title: string, { typing, header }: Step): Thenable<string | undefined> {
  const bound = { pattern: /^\s*-?\d{1,15}(\.\d+)?\s*$/, advice: "Type a number, such as 300 or 0.5." };
  const { prompt, pattern, advice } = {
    trials: {
      prompt: "How many trials lie behind each line?",
      pattern: /^\s*[1-9]\d{0,14}\s*$/,
      advice: "Type a whole number, such as 100.",
    },
    value: { prompt: "Which value passes?", pattern: /^.{1,300}$/, advice: "Type it as the file has it." },
    below: { prompt: "Below which number does a line pass?", ...bound },
    atLeast: { prompt: "From which number up does a line pass?", ...bound },
  }[typing!];
  return vscode.window.showInputBox({
    title,
    prompt,
    placeHolder: header,
    ignoreFocusOut: true,
    validateInput: (text) => (pattern.test(text) ? undefined : advice),
  });
}

async function fill(document: vscode.TextDocument, text: string): Promise<void> {
  const edit = new vscode.WorkspaceEdit();
  edit.insert(document.uri, new vscode.Position(0, 0), text);
  await vscode.workspace.applyEdit(edit);
}
