import * as vscode from "vscode";
import type { Span } from "../spec/experiment";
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
      if (completions.length === 0) return;
      const rangeAround = ({ offset, length }: Span): vscode.Range =>
        new vscode.Range(position.translate(0, offset - cursor), position.translate(0, offset + length - cursor));
      const typed = text.slice(completions[0].span.offset, cursor);
      const word = typed.replace(/"$/, "");
      // At the end of a word that is whole already, such as a placeholder, every choice is shown.
      const isWhole = completions.some(({ label }) => label === word);
      const list = completions.map(({ label, detail, help, isKey, span, snippet, edits, opensList }, index) => {
        const kind = isKey ? vscode.CompletionItemKind.Property : vscode.CompletionItemKind.Value;
        const item = new vscode.CompletionItem({ label, description: detail }, kind);
        item.documentation = help && new vscode.MarkdownString(help);
        item.insertText = new vscode.SnippetString(snippet);
        item.range = rangeAround(span);
        item.additionalTextEdits = edits.map(({ span, text }) =>
          vscode.TextEdit.replace(rangeOf(document, span), text),
        );
        item.filterText = isWhole ? typed : label + typed.slice(word.length);
        item.sortText = String(index).padStart(5, "0");
        item.preselect = label === word;
        item.command = opensList ? openList : undefined;
        return item;
      });
      return new vscode.CompletionList(list, isWhole);
    },
  };
  return vscode.languages.registerCompletionItemProvider(specSelector, provider, '"');
}
