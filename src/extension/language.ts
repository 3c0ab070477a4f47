// A spec has a language of its own, since VS Code's JSON mode would add its own errors and offers to ours.
// These stand in for what that mode gives besides.
import * as vscode from "vscode";
import type { SpecSymbol } from "../spec/typing/symbols";
import type { Backend } from "./backend";
import { ask, rangeOf, spanIn, specSelector } from "./documents";

const language = specSelector.filter((filter) => "language" in filter);

const symbolKinds: Record<SpecSymbol["kind"], vscode.SymbolKind> = {
  object: vscode.SymbolKind.Object,
  array: vscode.SymbolKind.Array,
  property: vscode.SymbolKind.Property,
  string: vscode.SymbolKind.String,
  number: vscode.SymbolKind.Number,
  boolean: vscode.SymbolKind.Boolean,
  null: vscode.SymbolKind.Null,
};

export function registerLanguage(backend: Backend): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.languages.registerHoverProvider(language, {
      async provideHover(document, position) {
        const help = await ask(document, (source) => backend.service.keyHelp(source, document.offsetAt(position)));
        return help && new vscode.Hover(new vscode.MarkdownString(help.text), rangeOf(document, help.span));
      },
    }),
    // The editor also uses this one for a whole document.
    vscode.languages.registerDocumentRangeFormattingEditProvider(language, {
      async provideDocumentRangeFormattingEdits(document, range, { tabSize, insertSpaces }) {
        const lines = spanIn(document, range.with({ start: range.start.with({ character: 0 }) }));
        const edits = await ask(document, (source) =>
          backend.service.formatting(source, { tabSize, insertSpaces }, lines),
        );
        return edits?.map(({ span, text }) => vscode.TextEdit.replace(rangeOf(document, span), text));
      },
    }),
    vscode.languages.registerDocumentSymbolProvider(language, {
      async provideDocumentSymbols(document) {
        const symbols = await ask(document, (source) => backend.service.symbols(source));
        return symbols?.map((symbol) => documentSymbol(document, symbol));
      },
    }),
  );
}

function documentSymbol(document: vscode.TextDocument, symbol: SpecSymbol): vscode.DocumentSymbol {
  const { name, detail, kind, span, children } = symbol;
  const range = rangeOf(document, span);
  const result = new vscode.DocumentSymbol(name, detail, symbolKinds[kind], range, range.with({ end: range.start }));
  result.children = children.map((child) => documentSymbol(document, child));
  return result;
}
