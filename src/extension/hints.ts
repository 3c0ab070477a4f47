import * as vscode from "vscode";
import type { Backend } from "./backend";
import { ask, currentTheme, followSpecs, isEnabled, isSpec, rangeOf, specSelector } from "./documents";
import type { PlacedText } from "./service/contract";

/** Exact rates at the ends of lines, and the detail on hover. */
export function registerHints(backend: Backend): vscode.Disposable {
  const decoration = vscode.window.createTextEditorDecorationType({
    after: { fontStyle: "italic", margin: "0 0 0 1.5em" },
  });
  const shown = new WeakMap<vscode.TextDocument, PlacedText[]>();
  const editorsOf = (document: vscode.TextDocument): vscode.TextEditor[] =>
    vscode.window.visibleTextEditors.filter((editor) => editor.document === document);

  function draw(document: vscode.TextDocument, rates: PlacedText[], colour = "manyarms.rateForeground"): void {
    shown.set(document, rates);
    const color = new vscode.ThemeColor(colour);
    const options = rates.map(({ span, text }) => {
      const { end } = document.lineAt(document.positionAt(span.offset)).range;
      return { range: new vscode.Range(end, end), renderOptions: { after: { contentText: text, color } } };
    });
    for (const editor of editorsOf(document)) editor.setDecorations(decoration, options);
  }

  /** New rates may take seconds, and until then the old ones must not pass for them. */
  function dim(document: vscode.TextDocument, changes: readonly vscode.TextDocumentContentChangeEvent[] = []): void {
    const rates = shown.get(document);
    if (rates?.length) draw(document, changes.reduce(movedBy, rates), "disabledForeground");
  }

  async function decorate(document: vscode.TextDocument): Promise<void> {
    if (editorsOf(document).length === 0) return;
    dim(document);
    const rates = isEnabled("ratesAsYouType") ? await ask(document, (source) => backend.service.rates(source)) : [];
    if (rates && isSpec(document)) draw(document, rates);
  }

  return vscode.Disposable.from(
    decoration,
    followSpecs(backend, decorate),
    vscode.workspace.onDidChangeTextDocument(
      ({ document, contentChanges }) => contentChanges.length > 0 && dim(document, contentChanges),
    ),
    // A document that changes its language is closed, though its editor stays.
    vscode.workspace.onDidCloseTextDocument((document) => shown.has(document) && draw(document, [])),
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

/** A rate follows the start of its strategy, and goes when that is replaced. */
function movedBy(rates: PlacedText[], change: vscode.TextDocumentContentChangeEvent): PlacedText[] {
  const { rangeOffset, rangeLength, text } = change;
  return rates.flatMap((rate) => {
    const { offset } = rate.span;
    if (offset < rangeOffset) return rate;
    if (offset < rangeOffset + rangeLength) return [];
    return { ...rate, span: { ...rate.span, offset: offset + text.length - rangeLength } };
  });
}
