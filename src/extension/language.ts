// A spec has a language of its own, since VS Code's JSON mode would add its own errors and offers to ours.
// These stand in for what that mode gives besides.
import * as vscode from "vscode";
import type { Backend } from "./backend";
import { ask, rangeOf, specSelector } from "./documents";

const language = specSelector.map((filter) => ({ ...filter, language: "manyarms" }));

export function registerLanguage(backend: Backend): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.languages.registerHoverProvider(language, {
      async provideHover(document, position) {
        const help = await ask(document, (source) => backend.service.keyHelp(source, document.offsetAt(position)));
        return help && new vscode.Hover(new vscode.MarkdownString(help.text), rangeOf(document, help.span));
      },
    }),
    vscode.languages.registerDocumentFormattingEditProvider(language, {
      async provideDocumentFormattingEdits(document, { tabSize, insertSpaces }) {
        const edits = await ask(document, (source) => backend.service.formatting(source, { tabSize, insertSpaces }));
        return edits?.map(({ span, text }) => vscode.TextEdit.replace(rangeOf(document, span), text));
      },
    }),
    vscode.languages.registerDocumentSymbolProvider(language, {
      async provideDocumentSymbols(document) {
        const experiments = await ask(document, (source) => backend.service.symbols(source));
        return experiments?.map(({ name, span }) => {
          const range = rangeOf(document, span);
          return new vscode.DocumentSymbol(name, "", vscode.SymbolKind.Object, range, range.with({ end: range.start }));
        });
      },
    }),
  );
}
