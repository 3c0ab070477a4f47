import * as vscode from "vscode";
import { mainCommand } from "../report/protocol";
import type { Backend } from "./backend";
import { ask, currentTheme, followSpecs, isEnabled, rangeOf } from "./documents";
import type { InlineResult } from "./service/contract";
import { delays } from "./service/pacing";
import type { Target } from "./targets";
import { inlineLabel } from "./wording";

interface Thread extends vscode.CommentThread {
  /** Its buttons hand the thread to their commands, which look for this. */
  target?: Target;
  renderKey?: string;
  /** The offset of its experiment's last character, until the lines around that are replaced. */
  anchor?: number;
}

/** A result under each experiment. A comment thread is the one stable way to put a block between lines. */
export function registerInlineResults(
  backend: Backend,
  memory: vscode.Memento,
  hostsStarted: Promise<void>,
): vscode.Disposable {
  let controller: vscode.CommentController;
  const threads = new Map<vscode.TextDocument, Map<number, Thread>>();
  const due = new Set<vscode.TextDocument>();
  let settled = Promise.resolve<vscode.Range[]>([]);
  // VS Code forgets every comment controller when an extension host starts.
  let turn: Promise<void> = hostsStarted.then(
    () => void (controller = vscode.comments.createCommentController("manyarms", "Many Arms")),
  );

  /** Documents are refreshed one at a time, so that new threads are left alone until they have settled. */
  function refreshInTurn(document: vscode.TextDocument): void {
    if (due.has(document)) return;
    due.add(document);
    const next = (): Promise<void> | undefined =>
      due.delete(document) && !document.isClosed ? refresh(document) : undefined;
    turn = turn.then(next, next);
  }

  async function refresh(document: vscode.TextDocument): Promise<void> {
    const all = [...(threads.get(document) ?? [])];
    // The window moves a thread only if its mark in the margin is on the wrong line, and an edit that replaces its
    // line can part the two. Such a thread is made anew.
    const before = new Map(all.filter(([, { anchor }]) => anchor !== undefined));
    const drawn = new Map([...before].map(([id, { renderKey }]) => [id, renderKey!]));
    const results = isEnabled("inlineResults")
      ? await ask(document, (source) => backend.service.inlineResults(source, currentTheme(), drawn))
      : [];
    if (!results) return;

    const kept = new Set(results.map(({ id }) => before.get(id)));
    for (const [, thread] of all) if (!kept.has(thread)) thread.dispose();
    const adds = kept.has(undefined);
    if (adds && before.size === 0) holdDrawing();
    threads.set(
      document,
      new Map(results.map((result) => [result.id, place(document, result, before.get(result.id))])),
    );
    if (!adds) return;
    await (settled = new Promise((resolve) => setTimeout(resolve, delays.commentThread, [])));
    void offerToKeepCommentsViewShut(memory);
  }

  /**
   * The window hears of `canReply` late. A reply box, however brief, would start VS Code's Markdown extension, which
   * blocks the host. No new thread is drawn while commenting ranges are awaited, so they are made to wait for it.
   * That also draws afresh the threads that a document has, and VS Code draws twice any that is added meanwhile.
   * So it is done only for a document's first threads, and once for them all.
   */
  function holdDrawing(): void {
    controller.commentingRangeProvider = { provideCommentingRanges: () => settled };
  }

  function place(document: vscode.TextDocument, result: InlineResult, existing?: Thread): Thread {
    const { name, span, parts, renderKey } = result;
    const { end } = rangeOf(document, span);
    const range = new vscode.Range(end, end);
    const thread: Thread = existing ?? controller.createCommentThread(document.uri, range, []);
    if (!existing)
      Object.assign(thread, { canReply: false, collapsibleState: vscode.CommentThreadCollapsibleState.Expanded });
    // The window moves a thread with its line and does not say so, and a range that seems unchanged is not sent.
    thread.range = undefined;
    thread.range = range;
    // The name goes in the body, as VS Code would show "<" in a label as "&lt;".
    thread.label = inlineLabel(result);
    thread.contextValue = mainCommand(result);
    if (parts) thread.comments = parts.map(comment);
    return Object.assign(thread, {
      target: { uri: document.uri, name },
      renderKey,
      anchor: span.offset + span.length - 1,
    });
  }

  function follow({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    for (const thread of threads.get(document)?.values() ?? []) {
      thread.anchor = contentChanges.reduce(anchorAfter, thread.anchor);
      if (thread.anchor === undefined) refreshInTurn(document);
    }
  }

  function remove(document: vscode.TextDocument): void {
    threads.get(document)?.forEach((thread) => thread.dispose());
    threads.delete(document);
  }

  return vscode.Disposable.from(
    { dispose: () => controller?.dispose() },
    // Ids and render keys mean nothing to the next service.
    backend.on("died", () => [...threads.keys()].forEach(remove)),
    followSpecs(backend, refreshInTurn, "resultsChanged"),
    vscode.workspace.onDidChangeTextDocument(follow),
    vscode.workspace.onDidCloseTextDocument(remove),
  );
}

function anchorAfter(anchor: number | undefined, change: vscode.TextDocumentContentChangeEvent): number | undefined {
  const { range, rangeOffset, rangeLength, text } = change;
  if (anchor === undefined || anchor < rangeOffset) return anchor;
  if (anchor >= rangeOffset + rangeLength) return anchor + text.length - rangeLength;
  return range.isSingleLine ? rangeOffset : undefined;
}

function comment({ title, markdown }: NonNullable<InlineResult["parts"]>[number]): vscode.Comment {
  const body = new vscode.MarkdownString(markdown);
  body.isTrusted = { enabledCommands: ["manyarms.copyAsCode"] };
  return { author: { name: title }, body, mode: vscode.CommentMode.Preview };
}

const offered = "offeredToKeepCommentsViewShut";

/** VS Code opens its Comments view for any comment thread. That setting is every extension's, so it is the user's to change. */
async function offerToKeepCommentsViewShut(memory: vscode.Memento): Promise<void> {
  const settings = vscode.workspace.getConfiguration("comments");
  const { globalValue, workspaceValue } = settings.inspect("openView") ?? {};
  const chosenByUser = (globalValue ?? workspaceValue) !== undefined;
  if (memory.get(offered) || chosenByUser || !["file", "firstFile"].includes(settings.get("openView", ""))) return;
  await memory.update(offered, true);
  const chosen = await vscode.window.showInformationMessage(
    "Inline results are comments to VS Code, so it opens its Comments view for them. Stop it opening by itself? " +
      "That sets comments.openView to never, for code review too.",
    "Stop it",
    "Leave it",
  );
  if (chosen === "Stop it") await settings.update("openView", "never", vscode.ConfigurationTarget.Global);
}
