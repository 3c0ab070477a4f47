import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import type { Backend } from "./backend";
import type { Target } from "./commands";
import { ask, currentTheme, followSpecs, isEnabled, rangeOf, sourceOf } from "./documents";
import type { ExperimentView } from "./service/contract";

interface Inset {
  /** Its buttons hand the thread to their commands, which look for `target`. */
  thread: vscode.CommentThread & { target?: Target };
  /** What the body was made from, to make it only once. */
  content?: string;
}

/** In milliseconds, enough for a new thread's properties to reach the window. */
const settlingTime = 300;

/** A result under each experiment. A comment thread is the one stable way to put a block between lines. */
export function registerInlineResults(backend: Backend): vscode.Disposable {
  const controller = vscode.comments.createCommentController("manyarms", "Many Arms");
  const insets = new Map<vscode.TextDocument, Map<number, Inset>>();

  async function refresh(document: vscode.TextDocument): Promise<void> {
    const views = isEnabled("inlineResults") ? await ask(document, (source) => backend.service.describe(source)) : [];
    if (!views) return;
    const before = insets.get(document) ?? new Map<number, Inset>();
    const after = new Map<number, Inset>();
    for (const view of views) {
      // The first result appears only when it is whole, so that the text does not jump under a Cancel.
      if (!view.last || (view.state === "running" && !before.has(view.last.id))) continue;
      const { end } = rangeOf(document, view.span);
      const range = new vscode.Range(end, end);
      const inset = before.get(view.last.id) ?? { thread: createThread(document.uri, range) };
      inset.thread.range = range;
      after.set(view.last.id, inset);
      void fill(inset, document.uri, view);
    }
    for (const [id, { thread }] of before) if (!after.has(id)) thread.dispose();
    insets.set(document, after);
  }

  function createThread(uri: vscode.Uri, range: vscode.Range): vscode.CommentThread {
    // The window hears of `canReply` a moment late. A reply box, however brief, would start VS Code's Markdown
    // extension, which blocks the host. No new thread is drawn while commenting ranges are awaited, so they dawdle.
    const noRanges = sleep(settlingTime, []);
    controller.commentingRangeProvider = { provideCommentingRanges: () => noRanges };
    const thread = controller.createCommentThread(uri, range, [comment("", "")]);
    thread.canReply = false;
    thread.collapsibleState = vscode.CommentThreadCollapsibleState.Expanded;
    return thread;
  }

  async function fill(inset: Inset, uri: vscode.Uri, { name, state, stale, last }: ExperimentView): Promise<void> {
    const { thread } = inset;
    const running = state === "running";
    thread.target = { uri, name };
    // The name goes in the body, as VS Code would show "<" in a label as "&lt;".
    thread.label = running ? "Running…" : stale ? "Stale: changed since this run" : "Result";
    thread.contextValue = running ? "running" : "idle";

    const content = `${last!.revision} ${currentTheme()} ${name}`;
    if (running || content === inset.content) return;
    inset.content = content;
    const markdown = await backend.service.inline(sourceOf(uri), name, currentTheme());
    if (content === inset.content) thread.comments = [comment(name, markdown)];
  }

  return vscode.Disposable.from(
    controller,
    followSpecs(backend, refresh),
    vscode.workspace.onDidCloseTextDocument((document) => {
      insets.get(document)?.forEach(({ thread }) => thread.dispose());
      insets.delete(document);
    }),
  );
}

function comment(name: string, markdown: string): vscode.Comment {
  return { author: { name }, body: new vscode.MarkdownString(markdown), mode: vscode.CommentMode.Preview };
}
