import { afterAll, afterEach, beforeAll, expect, inject } from "vitest";
import { launchEditor } from "./launch.mjs";

/** Gives the tests that follow one window, in turn. Each fails if the extension puts an error in the console. */
export function useEditor(options, receive) {
  let editor;
  beforeAll(async () => {
    editor = await launchEditor({ ...inject("editor"), ...options });
    receive(editor);
  });
  afterEach(async ({ task }) => {
    if (task.result.state === "fail") await editor.page.screenshot({ path: `.vscode-test/${task.name}.png` });
    expect(editor.errors.splice(0)).toEqual([]);
  });
  afterAll(() => editor?.close());
}

/** Waits for what a locator shows: `await textOf(locator).toContain("…")`. */
export function textOf(locator) {
  return expect.poll(async () => (await locator.allInnerTexts()).join("\n").replaceAll("\u00a0", " "));
}

export function specOf(...experiments) {
  return JSON.stringify({ experiments }, null, 2);
}
