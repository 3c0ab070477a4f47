import { constants, existsSync } from "node:fs";
import { copyFile, mkdir, readdir, readFile } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import * as vscode from "vscode";
import type { Backend } from "./backend";
import { specSuffix } from "./documents";

interface Example extends vscode.QuickPickItem {
  path: string;
}

const firstExample = "first-experiment";

export function registerNewExperiment(backend: Backend, extensionUri: vscode.Uri): vscode.Disposable {
  const examples = vscode.Uri.joinPath(extensionUri, "examples").fsPath;
  return vscode.commands.registerCommand("manyarms.newExperiment", async () => {
    const example = await vscode.window.showQuickPick(listExamples(examples), {
      title: "New experiment",
      placeHolder: "Choose an example to start from",
      matchOnDetail: true,
    });
    const folder = example && (await chooseFolder());
    if (!folder) return;

    const { path, label } = example;
    const read = await backend.service.filesRead({ uri: vscode.Uri.file(path).toString(), path });
    const names = [...new Set([path, ...read])].map((path) => relative(examples, path));
    const destination = freeFolder(folder.fsPath, label, names);
    for (const name of names) {
      await mkdir(dirname(join(destination, name)), { recursive: true });
      await copyFile(join(examples, name), join(destination, name), constants.COPYFILE_EXCL);
    }
    const spec = vscode.Uri.file(join(destination, names[0]));
    await vscode.window.showTextDocument(spec, { viewColumn: vscode.ViewColumn.One, preview: false });
  });
}

async function listExamples(folder: string): Promise<Example[]> {
  const names = (await readdir(folder)).filter((name) => name.endsWith(specSuffix));
  const examples = await Promise.all(
    names.map(async (name) => {
      const path = join(folder, name);
      const firstComment = /\/\/ *(.*)/.exec(await readFile(path, "utf8"))?.[1];
      return { path, label: name.slice(0, -specSuffix.length), detail: firstComment };
    }),
  );
  return examples.sort((a, b) => Number(b.label === firstExample) - Number(a.label === firstExample));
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

/** The folder itself if none of the names is taken there, and else a new folder in it. */
function freeFolder(folder: string, stem: string, names: string[]): string {
  if (!names.some((name) => existsSync(join(folder, name)))) return folder;
  let number = 2;
  while (existsSync(join(folder, `${stem}-${number}`))) number++;
  return join(folder, `${stem}-${number}`);
}
