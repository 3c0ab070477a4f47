import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import type { Backend } from "./backend";
import type { Target } from "./commands";
import { ask, currentTheme, followSpecs, isEnabled, openDocument, rangeOf, sourceOf } from "./documents";
import type { Edition, InlineResult } from "./service/contract";

/** Its buttons hand the thread to their commands, which look for `target`. */
type Thread = vscode.CommentThread & { target?: Target };

/** In milliseconds. VS Code sends a thread's properties to the window this long after the last of them was set. */
const settlingTime = 100;

/** A result under each experiment. A comment thread is the one stable way to put a block between lines. */
export function registerInlineResults(backend: Backend): vscode.Disposable {
  const controller = vscode.comments.createCommentController("manyarms", "Many Arms");
  const insets = new Map<vscode.TextDocument, Map<number, { thread: Thread; edition: Edition }>>();
  let settled = Promise.resolve<vscode.Range[]>([]);
  let turn = Promise.resolve();

  /** One at a time, so that a new thread is left alone until it has settled. */
  function refreshInTurn(document: vscode.TextDocument | undefined): void {
    const next = (): Promise<void> | undefined => document && refresh(document);
    turn = turn.then(next, next);
  }

  async function refresh(document: vscode.TextDocument): Promise<void> {
    const before = insets.get(document);
    const shown = new Map([...(before ?? [])].map(([id, { edition }]) => [id, edition]));
    const results = isEnabled("inlineResults")
      ? await ask(document, (source) => backend.service.inlineResults(source, currentTheme(), shown))
      : [];
    if (!results) return;

    const after = new Map(
      results.map((result) => {
        const thread = place(document, result, before?.get(result.id)?.thread);
        return [result.id, { thread, edition: result.edition }];
      }),
    );
    before?.forEach(({ thread }, id) => after.has(id) || thread.dispose());
    insets.set(document, after);
    if (results.some(({ id }) => !shown.has(id))) await (settled = sleep(settlingTime, []));
  }

  function place(document: vscode.TextDocument, result: InlineResult, existing?: Thread): Thread {
    const { name, span, state, stale, markdown } = result;
    const { end } = rangeOf(document, span);
    const range = new vscode.Range(end, end);
    const thread = existing ?? createThread(document.uri, range);
    const running = state === "running";
    thread.range = range;
    thread.target = { uri: document.uri, name };
    // The name goes in the body, as VS Code would show "<" in a label as "&lt;".
    thread.label = running ? "Running…" : stale ? "Stale: changed since this run" : "Result";
    thread.contextValue = running ? "running" : "idle";
    if (markdown !== undefined) thread.comments = [comment(name, markdown)];
    return thread;
  }

  function createThread(uri: vscode.Uri, range: vscode.Range): Thread {
    // The window hears of `canReply` late. A reply box, however brief, would start VS Code's Markdown extension,
    // which blocks the host. No new thread is drawn while commenting ranges are awaited, so they wait for it.
    controller.commentingRangeProvider = { provideCommentingRanges: () => settled };
    const thread = controller.createCommentThread(uri, range, [comment("", "Loading…")]);
    thread.canReply = false;
    thread.collapsibleState = vscode.CommentThreadCollapsibleState.Expanded;
    return thread;
  }

  function remove(document: vscode.TextDocument): void {
    insets.get(document)?.forEach(({ thread }) => thread.dispose());
    insets.delete(document);
  }

  return vscode.Disposable.from(
    controller,
    followSpecs(backend, refreshInTurn),
    backend.onDidGainRates((uri) => refreshInTurn(openDocument(uri))),
    vscode.workspace.onDidCloseTextDocument(remove),
    // Ids and editions mean nothing to the next thread.
    backend.onDidDie(() => [...insets.keys()].forEach(remove)),
  );
}

/** Whether running this would add an inline result where the user is looking. It asks the service at once. */
export async function willAppearInSight(backend: Backend, { uri, name }: Target): Promise<boolean> {
  const editor = vscode.window.visibleTextEditors.find(({ document }) => document === openDocument(uri));
  if (!editor || !isEnabled("inlineResults")) return false;
  const first = (await backend.service.describe(sourceOf(uri))).find((view) => (name ?? view.name) === view.name);
  if (first?.state !== "new") return false;
  const { end } = rangeOf(editor.document, first.span);
  return editor.visibleRanges.some((range) => range.contains(end));
}

function comment(name: string, markdown: string): vscode.Comment {
  return { author: { name }, body: new vscode.MarkdownString(markdown), mode: vscode.CommentMode.Preview };
}
