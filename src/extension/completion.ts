import * as vscode from "vscode";
import type { Backend } from "./backend";
import { rangeOf, sourceOf, specSelector } from "./documents";
import { nearbyFiles } from "./files";

const openList = { command: "editor.action.triggerSuggest", title: "Show the choices" };

export function registerCompletion(backend: Backend): vscode.Disposable {
  const provider: vscode.CompletionItemProvider = {
    async provideCompletionItems(document, position) {
      // All that depends on the text is taken now: the editor shifts the answer by whatever is typed meanwhile.
      const [source, text, cursor] = [sourceOf(document.uri), document.getText(), document.offsetAt(position)];
      const completions = await backend.service.completions(source, text, cursor, await nearbyFiles(document.uri));
      if (!completions) return;
      const { span, edits, items } = completions;
      const range = new vscode.Range(
        position.translate(0, span.offset - cursor),
        position.translate(0, span.offset + span.length - cursor),
      );
      const typed = text.slice(span.offset, cursor);
      // At the end of a word that is whole already, such as a placeholder, every choice is shown.
      const isWhole = items.some(({ label }) => label === typed.replace(/^"|"$/g, ""));
      const list = items.map(({ label, detail, help, isKey, snippet, opensList }, index) => {
        const kind = isKey ? vscode.CompletionItemKind.Property : vscode.CompletionItemKind.Value;
        const item = new vscode.CompletionItem({ label, description: detail }, kind);
        item.documentation = help && new vscode.MarkdownString(help);
        item.insertText = new vscode.SnippetString(snippet);
        item.range = range;
        item.additionalTextEdits = edits.map(({ span, text }) =>
          vscode.TextEdit.replace(rangeOf(document, span), text),
        );
        item.filterText = isWhole ? typed : typed.startsWith('"') ? `"${label}"` : label;
        item.sortText = String(index).padStart(5, "0");
        item.preselect = isWhole && typed.replace(/^"|"$/g, "") === label;
        item.command = opensList ? openList : undefined;
        return item;
      });
      return new vscode.CompletionList(list, isWhole);
    },
  };
  return vscode.languages.registerCompletionItemProvider(specSelector, provider, '"');
}
