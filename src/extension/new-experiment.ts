import { existsSync, readFileSync } from "node:fs";
import { copyFile, mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import * as vscode from "vscode";
import type { Backend } from "./backend";
import { specSelector, specSuffix } from "./documents";
import { freeSpecName, isBlankSpec, showSpec } from "./new-spec";

interface Start extends vscode.QuickPickItem {
  /** The path of an example. */
  example?: string;
}

const firstExample = "first-experiment";
const blank: Start = { label: "Blank", detail: "One prior, three horizons and two strategies, to type over." };
const ownData: Start = { label: "From a CSV file…", detail: "Compare strategies on arms that you measured." };

/** The ways to start: a command that makes a spec, and lenses in a spec that is empty. */
export function registerNewExperiment(backend: Backend, extensionUri: vscode.Uri): vscode.Disposable {
  const examples = vscode.Uri.joinPath(extensionUri, "examples").fsPath;

  async function newExperiment(): Promise<void> {
    const start = await vscode.window.showQuickPick(listStarts(examples), {
      title: "New experiment",
      placeHolder: "Choose what to start from",
      matchOnDetail: true,
    });
    if (start === ownData) return vscode.commands.executeCommand("manyarms.newExperimentFromCsv");
    const folder = start && (await chooseFolder())?.fsPath;
    if (!folder) return;

    const { example } = start;
    const text = example ? await readFile(example, "utf8") : await backend.service.blankSpec();
    const read = example
      ? await backend.service.filesRead({ uri: vscode.Uri.file(example).toString(), path: example })
      : [];
    const companions = [...new Set(read)].map((path) => relative(examples, path));
    const taken = companions.find((name) => differs(join(folder, name), join(examples, name)));
    const name = await askForName(folder, example ? start.label : "experiment", taken);
    if (!name) return;

    const destination = taken ? join(folder, name) : folder;
    for (const companion of companions.filter((companion) => !existsSync(join(destination, companion)))) {
      await mkdir(dirname(join(destination, companion)), { recursive: true });
      await copyFile(join(examples, companion), join(destination, companion));
    }
    await writeFile(join(destination, name + specSuffix), text, { flag: "wx" });
    await showSpec(vscode.Uri.file(join(destination, name + specSuffix)));
  }

  return vscode.Disposable.from(
    vscode.commands.registerCommand("manyarms.newExperiment", newExperiment),
    vscode.languages.registerCodeLensProvider(specSelector, { provideCodeLenses: lensesOnBlank }),
  );

  async function lensesOnBlank(document: vscode.TextDocument): Promise<vscode.CodeLens[]> {
    if (!isBlankSpec(document)) return [];
    const snippet = await backend.service.blankSpec();
    return [
      { title: "$(add)\u00a0Start an experiment", command: "editor.action.insertSnippet", arguments: [{ snippet }] },
      { title: "$(table)\u00a0Start from a CSV file", command: "manyarms.newExperimentFromCsv" },
      { title: "$(book)\u00a0Open an example", command: "manyarms.newExperiment" },
    ].map((command) => new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), command));
  }
}

async function listStarts(folder: string): Promise<Start[]> {
  const names = (await readdir(folder)).filter((name) => name.endsWith(specSuffix));
  const examples = await Promise.all(
    names.map(async (name) => {
      const example = join(folder, name);
      const firstComment = /\/\/ *(.*)/.exec(await readFile(example, "utf8"))?.[1];
      return { example, label: name.slice(0, -specSuffix.length), detail: firstComment };
    }),
  );
  const [first, ...others] = examples.sort(
    (a, b) => Number(b.label === firstExample) - Number(a.label === firstExample),
  );
  return [first, blank, ownData, { label: "More examples", kind: vscode.QuickPickItemKind.Separator }, ...others];
}

async function chooseFolder(): Promise<vscode.Uri | undefined> {
  const { workspaceFolders = [] } = vscode.workspace;
  if (workspaceFolders.length === 1) return workspaceFolders[0].uri;
  if (workspaceFolders.length > 1) return (await vscode.window.showWorkspaceFolderPick())?.uri;
  const chosen = await vscode.window.showOpenDialog({
    title: "Choose a folder for the experiment",
    canSelectFiles: false,
    canSelectFolders: true,
  });
  return chosen?.[0];
}

function differs(path: string, original: string): boolean {
  return existsSync(path) && !readFileSync(path).equals(readFileSync(original));
}

/** `taken` is a file that the example brings and that the folder has another of, so that it needs a folder of its own. */
async function askForName(folder: string, stem: string, taken?: string): Promise<string | undefined> {
  const nameIn = (typed: string): string => typed.trim().replace(/(\.bandit)?(\.json)?$/, "");
  const endings = taken ? ["", specSuffix] : [specSuffix];
  const typed = await vscode.window.showInputBox({
    title: "New experiment",
    value: freeSpecName(folder, stem, endings),
    prompt: taken
      ? `Name it. It goes in a new folder of that name, as it brings its own ${taken}.`
      : `Name it. Its file will end in ${specSuffix}.`,
    validateInput(typed) {
      const name = nameIn(typed);
      if (!/^[^\\/:*?"<>|]+$/.test(name)) return 'Type a name with none of \\ / : * ? " < > |';
      return endings.some((ending) => existsSync(join(folder, name + ending))) ? "That name is taken here." : undefined;
    },
  });
  return typed && nameIn(typed);
}
