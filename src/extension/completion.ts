import { posix } from "node:path";
import * as vscode from "vscode";
import type { Backend } from "./backend";
import { mayLookAt, rangeOf, specSelector } from "./documents";

const maxNames = 200;

/** Completes `file` with the files beside and below the spec. The schema completes everything else. */
export function registerCompletion(backend: Backend): vscode.Disposable {
  const provider: vscode.CompletionItemProvider = {
    async provideCompletionItems(document, position, token) {
      if (!mayLookAt(document.uri)) return;
      const slot = await backend.service.fileSlotAt(document.getText(), document.offsetAt(position));
      if (!slot) return;

      const folder = vscode.Uri.joinPath(document.uri, "..");
      const pattern = new vscode.RelativePattern(folder, `**/*.{${slot.extensions.join(",")}}`);
      const files = await vscode.workspace.findFiles(pattern, "**/node_modules", maxNames, token);
      return files.map((file) => {
        const name = posix.relative(folder.path, file.path);
        const item = new vscode.CompletionItem(name, vscode.CompletionItemKind.File);
        item.insertText = item.filterText = JSON.stringify(name);
        item.range = rangeOf(document, slot.span);
        return item;
      });
    },
  };
  return vscode.languages.registerCompletionItemProvider(specSelector, provider, '"', "/");
}
