import * as vscode from "vscode";
import { fileNameFault } from "../text/file-names";
import type { Backend } from "./backend";
import { sourceOf, specSelector, specSuffix } from "./documents";
import { createFile, readText, relativePath, statOf } from "./files";
import { freeSpecName, isBlankSpec, isTaken, showSpec } from "./new-spec";

interface Start extends vscode.QuickPickItem {
  example?: vscode.Uri;
}

/** A file that an example reads, and what has its name in the folder that the example is going to. */
interface Companion {
  name: string;
  bytes: Uint8Array;
  there: "nothing" | "the same" | "another";
}

/** The build lists the examples, as the folder of an extension that is served on the web cannot be listed. */
declare const EXAMPLE_FILES: string[];

const firstExample = "first-experiment";
const blank: Start = { label: "Blank", detail: "One prior, three horizons and two strategies, to type over." };
const ownData: Start = { label: "From a CSV file…", detail: "Compare strategies on arms that you measured." };

/** The ways to start: a command that makes a spec, and lenses in a spec that is empty. */
export function registerNewExperiment(backend: Backend, extensionUri: vscode.Uri): vscode.Disposable {
  const examples = vscode.Uri.joinPath(extensionUri, "examples");

  async function newExperiment(): Promise<void> {
    const start = await vscode.window.showQuickPick(listStarts(examples), {
      title: "New experiment",
      placeHolder: "Choose what to start from",
      matchOnDetail: true,
    });
    if (start === ownData) return vscode.commands.executeCommand("manyarms.newExperimentFromCsv");
    const folder = start && (await chooseFolder());
    if (!folder) return;

    const { example } = start;
    const text = example ? await readText(example) : await backend.service.blankSpec();
    const read = example ? await backend.service.filesRead(sourceOf(example), text) : [];
    const companions = await Promise.all([...new Set(read)].map((uri) => companionOf(vscode.Uri.parse(uri), folder)));
    const taken = companions.find(({ there }) => there === "another")?.name;
    const name = await askForName(folder, example ? start.label : "experiment", taken);
    if (!name) return;

    const destination = taken ? vscode.Uri.joinPath(folder, name) : folder;
    for (const { name, bytes, there } of companions)
      if (taken || there === "nothing") await createFile(vscode.Uri.joinPath(destination, name), bytes);
    const spec = vscode.Uri.joinPath(destination, name + specSuffix);
    await createFile(spec, text);
    await showSpec(spec);
  }

  async function companionOf(original: vscode.Uri, folder: vscode.Uri): Promise<Companion> {
    const [name, bytes] = [relativePath(examples, original), await vscode.workspace.fs.readFile(original)];
    const copy = vscode.Uri.joinPath(folder, name);
    if (!(await statOf(copy))) return { name, bytes, there: "nothing" };
    const isSame = (await readText(copy).catch(() => undefined)) === new TextDecoder().decode(bytes);
    return { name, bytes, there: isSame ? "the same" : "another" };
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

async function listStarts(folder: vscode.Uri): Promise<Start[]> {
  const examples = await Promise.all(
    EXAMPLE_FILES.map(async (name) => {
      const example = vscode.Uri.joinPath(folder, name);
      const firstComment = /\/\/ *(.*)/.exec(await readText(example))?.[1];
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

/** `taken` is a file that the example brings and that the folder has another of, so that it needs a folder of its own. */
async function askForName(folder: vscode.Uri, stem: string, taken?: string): Promise<string | undefined> {
  const nameIn = (typed: string): string => typed.trim().replace(/(\.bandit)?(\.json)?$/, "");
  const endings = taken ? ["", specSuffix] : [specSuffix];
  const typed = await vscode.window.showInputBox({
    title: "New experiment",
    value: await freeSpecName(folder, stem, endings),
    prompt: taken
      ? `Name it. It goes in a new folder of that name, as it brings its own ${taken}.`
      : `Name it. Its file will end in ${specSuffix}.`,
    async validateInput(typed) {
      const name = nameIn(typed);
      const fault = fileNameFault(name);
      if (fault) return fault;
      return (await isTaken(folder, name, endings)) ? "That name is taken here." : undefined;
    },
  });
  return typed && nameIn(typed);
}
