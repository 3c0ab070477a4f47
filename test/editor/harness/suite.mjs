import { afterAll, afterEach, beforeAll, expect, inject, test } from "vitest";
import { launchEditor, reuseEditor } from "./launch.mjs";

/** Gives the tests that follow a new window, in turn. Each fails if the extension puts an error in the console. */
export function useEditor(options, receive) {
  let editor;
  beforeAll(async () => {
    editor = await launchEditor({ ...inject("editor"), ...options });
    receive(editor);
  });
  afterEach(({ task }) => checkUp(editor, task));
  afterAll(() => editor?.close());
}

// eslint-disable-next-line no-empty-pattern -- Vitest reads from this pattern which other fixtures are needed.
async function keepUntilTheLastFile({}, use) {
  const kept = {};
  await use(kept);
  await kept.editor?.close();
}
const withKeptWindow = test.extend({ kept: [keepUntilTheLastFile, { scope: "worker" }] });

/**
 * Like `useEditor`, in a window that passes from file to file, as starting one takes longer than most files' tests.
 * It takes `files`, `open`, `viewport`, and `settings` that need no restart. Results that other files stored are
 * still there, so give this file's experiments a meaning of their own.
 */
export function useSharedEditor(options, receive) {
  let editor, failed;
  withKeptWindow.beforeAll(async ({ kept }) => {
    // Sharing only saves time, so a window that cannot be passed on is replaced.
    const isReused =
      kept.usable &&
      (await reuseEditor(kept.editor, options).then(
        () => true,
        (error) => console.warn(`The last file's window could not be reused. ${error.message}`),
      ));
    if (!isReused) {
      await kept.editor?.close();
      // A file that the editor is started on would open again at each restart, long after it is gone.
      kept.editor = await launchEditor({ ...inject("editor"), ...options, open: undefined });
      if (options.open) await kept.editor.open(options.open);
    }
    receive((editor = kept.editor));
  });
  afterEach(({ task }) => {
    failed ||= task.result.state === "fail";
    return checkUp(editor, task);
  });
  // A test that fails may leave anything behind, and the next file should not fail for it.
  withKeptWindow.afterAll(({ kept }) => void (kept.usable = editor && !failed));
}

async function checkUp(editor, task) {
  if (task.result.state === "fail") await editor.page.screenshot({ path: `.vscode-test/${task.name}.png` });
  expect(editor.errors.splice(0)).toEqual([]);
}

/** Waits for what a locator shows: `await textOf(locator).toContain("…")`. */
export function textOf(locator) {
  return expect.poll(async () => (await locator.allInnerTexts()).join("\n").replaceAll("\u00a0", " "));
}

export function specOf(...experiments) {
  return JSON.stringify({ experiments }, null, 2);
}
