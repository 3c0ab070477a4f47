import * as vscode from "vscode";
import type { Backend } from "./backend";
import { ask, currentTheme, followSpecs, isEnabled, isSpec, rangeOf, specSelector } from "./documents";

/** Exact rates at the ends of lines, and the detail on hover. */
export function registerHints(backend: Backend): vscode.Disposable {
  const decoration = vscode.window.createTextEditorDecorationType({
    after: { color: new vscode.ThemeColor("manyarms.rateForeground"), fontStyle: "italic", margin: "0 0 0 1.5em" },
  });

  async function decorate(document: vscode.TextDocument): Promise<void> {
    const editors = (): vscode.TextEditor[] =>
      vscode.window.visibleTextEditors.filter((editor) => editor.document === document);
    if (editors().length === 0) return;
    const rates = isEnabled("ratesAsYouType") ? await ask(document, (source) => backend.service.rates(source)) : [];
    if (!rates) return;
    const options = rates.map(({ span, text }) => {
      const { end } = document.lineAt(document.positionAt(span.offset)).range;
      return { range: new vscode.Range(end, end), renderOptions: { after: { contentText: text } } };
    });
    for (const editor of editors()) editor.setDecorations(decoration, options);
  }

  return vscode.Disposable.from(
    decoration,
    followSpecs(backend, decorate),
    vscode.window.onDidChangeVisibleTextEditors((editors) =>
      editors.forEach(({ document }) => isSpec(document) && decorate(document)),
    ),
    vscode.languages.registerHoverProvider(specSelector, {
      async provideHover(document, position) {
        const offset = document.offsetAt(position);
        const hover = await ask(document, (source) => backend.service.hover(source, offset, currentTheme()));
        return hover && new vscode.Hover(new vscode.MarkdownString(hover.text), rangeOf(document, hover.span));
      },
    }),
  );
}
