import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** What VS Code marks once its editors are back, and once it knows the extensions' commands, keys and views. */
const startUpMarks = ["code/LifecyclePhase/Restored", "code/didLoadExtensions"];

/**
 * What a user can do and see in a VS Code window. What is seen is a Playwright locator, which waits.
 * Each step waits for what it needs and is then taken once: a second try could hide a fault.
 */
export class Editor {
  #application;

  /** `errors` gathers those in the console that come from the extension or its panel. */
  constructor({ application, home, folder, close, errors = [] }) {
    Object.assign(this, { home, folder, close, errors });
    this.#application = application;
  }

  /** Takes `page` as its window, once that has started up. */
  async attach(page) {
    this.page = page;
    page.setDefaultTimeout(60_000);
    page.on("console", (message) => {
      const report = `${message.text()} ${message.location().url}`;
      if (message.type() === "error" && isOurs(report)) this.errors.push(report);
    });
    page.on("pageerror", (error) => isOurs(error.stack ?? "") && this.errors.push(error.stack));
    await this.#startedUp();
  }

  get text() {
    return this.page.locator(".editor-instance .monaco-editor[data-uri$='.bandit.json']").first();
  }

  /** The side panel's page. */
  get panel() {
    return this.page.frameLocator("iframe.webview.ready[src*='manyarms']").frameLocator("#active-frame");
  }

  get inlineResults() {
    return this.page.locator(".review-widget").filter({ visible: true });
  }

  get hover() {
    return this.page.locator(".monaco-hover").filter({ visible: true });
  }

  get dialog() {
    return this.page.locator(".monaco-dialog-box");
  }

  get statusBar() {
    return this.page.locator(".statusbar");
  }

  lens(title) {
    return this.lenses(title).first();
  }

  lenses(title) {
    return this.text.locator(".codelens-decoration a").filter({ hasText: title }).filter({ visible: true });
  }

  sidebarRow(text) {
    return this.page.locator(".sidebar .monaco-list-row").filter({ hasText: text }).first();
  }

  choice(label) {
    return this.page.locator(".quick-input-list .monaco-list-row").filter({ hasText: label }).first();
  }

  word(text) {
    return this.text.locator(".view-line").getByText(text).first();
  }

  /** The text that is drawn after the ends of lines, from the top. */
  lineRates() {
    return this.text.locator(".view-line span[class*='ced-']").evaluateAll((spans) =>
      spans
        .sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
        .map((span) => span.ownerDocument.defaultView.getComputedStyle(span, "::after").content)
        .filter((content) => content !== "none")
        .map((content) => content.slice(1, -1)),
    );
  }

  async clickLens(title) {
    await this.lens(title).click();
  }

  /** Rests the mouse on a word of the spec, until a hover says `something`. */
  async hoverOver(word, something) {
    // Lenses show that the extension is there to answer, and they move the lines down.
    await this.lens(/./).waitFor();
    // Until a line is coloured it is one element, and the mouse would go to its middle.
    await this.text.locator(".view-line [class^='mtk']:not(.mtk1)").first().waitFor();
    await this.statusBar.hover();
    await this.word(word).hover();
    await this.hover.getByText(something).first().waitFor();
  }

  async quickFix(word, title) {
    await this.select(word);
    // The menu lists what there is as it opens. The light bulb shows that there is something, but only after the
    // cursor has moved while the text has the focus.
    await this.page.keyboard.press("ArrowRight");
    const bulbs = this.text.locator("[class*='codicon-'][class*='lightbulb'], .lightBulbWidget");
    await bulbs.filter({ visible: true }).first().waitFor();
    await this.command("Quick Fix...");
    await this.page.locator(".action-widget .focused").getByText(title).waitFor();
    await this.page.keyboard.press("Enter");
  }

  async showSidebar() {
    await this.page.locator(".activitybar").getByRole("tab", { name: "Many Arms" }).click();
  }

  async runFromSidebar(text) {
    await this.sidebarRow(text).hover();
    await this.sidebarRow(text).getByRole("button", { name: "Run Experiment" }).click();
  }

  /** Runs a command from the palette, and picks the `answer` if it asks for one. */
  async command(title, answer) {
    // A webview passes keys on late, and not at all while it loads.
    if (await this.page.evaluate(() => globalThis.document.activeElement.matches("iframe")))
      await this.statusBar.focus();
    await this.page.keyboard.press("F1");
    await this.#search(/^Type the name of a command/, `>${title}`, title);
    if (answer) await this.pick(answer);
  }

  async pick(label) {
    await this.choice(label).click();
    await this.#focusSettled();
  }

  async open(name) {
    await this.command("View: Focus First Editor Group");
    await this.command("Go to File...");
    // Until VS Code has listed the folder anew, it searches its last list, which lacks newer files.
    const box = this.page.locator(".quick-input-widget").getByPlaceholder(/^Search files by name/);
    for (let tries = 0; tries < 30; tries++) {
      await box.fill(name);
      const found = this.#match(name);
      if (
        await found.waitFor({ timeout: 2000 }).then(
          () => true,
          () => false,
        )
      )
        break;
      await this.page.keyboard.press("Escape");
      await this.command("Go to File...");
    }
    await this.#search(/^Search files by name/, name);
    await this.page.locator(`.monaco-editor.focused[data-uri$='${name}'] .view-line`).first().waitFor();
  }

  /** Selects the first place in the spec that holds this text. */
  async select(text) {
    const { keyboard } = this.page;
    const cursorInText = this.text.locator(".native-edit-context:focus, .inputarea:focus").first();
    await this.command("View: Focus First Editor Group");
    await cursorInText.waitFor({ state: "attached" });
    await keyboard.press(process.platform === "darwin" ? "Meta+ArrowUp" : "Control+Home");
    await this.statusBar.getByText(/^Ln 1, Col 1$/).waitFor();
    await keyboard.press("ControlOrMeta+f");
    // Find moves the selection only when its text changes.
    const find = this.text.getByRole("textbox", { name: "Find", exact: true });
    await find.clear();
    await find.fill(text);
    await this.statusBar.getByText(`(${text.length} selected)`).waitFor();
    // A notification would take an Escape.
    await this.text.locator(".find-widget .codicon-widget-close").click();
    await this.text.locator(".find-widget.visible").waitFor({ state: "detached" });
    await cursorInText.waitFor({ state: "attached" });
    await this.#focusSettled();
  }

  async replace(text, replacement) {
    await this.select(text);
    await this.page.keyboard.press("Delete");
    await this.page.keyboard.insertText(replacement);
  }

  /** VS Code overlooks a change to a file that it is still saving. */
  async saveAll() {
    await this.command("File: Save All Files");
    await this.page.locator(".tab.dirty").first().waitFor({ state: "detached" });
  }

  /** Renames an open file in the Explorer. */
  async rename(name, newName) {
    await this.sidebarRow(name).click({ button: "right" });
    await this.page.getByRole("menuitem", { name: "Rename..." }).hover();
    await this.page.keyboard.press("Enter");
    await this.page.locator(".sidebar .monaco-inputbox input").fill(newName);
    await this.page.keyboard.press("Enter");
    await this.page.getByRole("tab", { name: newName }).waitFor();
  }

  /** Answers the dialog that asks where to save. */
  async saveAs(name) {
    const input = this.page.locator(".quick-input-widget input");
    await this.choice("..").waitFor();
    await input.fill(join(this.folder, name));
    await input.press("Enter");
  }

  async setTheme(name) {
    await this.command("Preferences: Color Theme");
    await this.#search(/Select Color Theme/, name);
  }

  /** Opens one of the panel's menus, and picks from it. */
  async choose(menu, option) {
    await this.panel.getByRole("combobox", { name: menu, exact: true }).click();
    await this.panel.getByRole("option", { name: option, exact: true }).click();
  }

  /** Closes every editor without saving it, and leaves only the Explorer in view. */
  async tidy() {
    const tabs = this.page.locator(".tabs-container .tab");
    for (let count = await tabs.count(); count > 0; count--) {
      await tabs.last().click();
      await this.command("View: Revert and Close Editor");
      await tabs.nth(count - 1).waitFor({ state: "detached" });
    }
    if (await this.page.locator(".part.panel").isVisible()) await this.command("View: Toggle Panel Visibility");
    await this.command("Notifications: Clear All Notifications");
    await this.command("File: Focus on Files Explorer");
  }

  async restart() {
    const reloaded = this.page.waitForEvent("load");
    await this.command("Developer: Reload Window");
    await reloaded;
    await this.#startedUp();
  }

  /** Ends the editor and all its windows outright, as a crash would. Nothing gets the chance to save. */
  async kill() {
    await this.#application.kill();
  }

  /** Starts the editor again after `kill`, with the same home and folder. Locators made before then are dead. */
  async reopen() {
    await this.attach(await this.#application.reopen());
  }

  /** Another window on the same folder, with its own extension host. Closing it leaves this one open. */
  async secondWindow() {
    const page = await this.#application.openWindow(this);
    const second = new Editor({ ...this, application: this.#application, close: () => page.close() });
    await second.attach(page);
    return second;
  }

  read(name) {
    return readFileSync(join(this.folder, name), "utf8");
  }

  write(name, text) {
    writeFileSync(join(this.folder, name), text);
  }

  /** The palette lists the commands that are known as it opens, so it must not open before this. */
  async #startedUp() {
    const reached = (marks) => marks.every((mark) => performance.getEntriesByName(mark).length > 0);
    await this.page.waitForFunction(reached, startUpMarks, { polling: 100, timeout: 120_000 });
  }

  /** The line of a quick pick that has just this label, and not one that only ends with it. */
  #match(label) {
    const matches = this.page.locator(".quick-input-list .monaco-list-row:has(.highlight)");
    return matches.locator(".label-name", { hasText: new RegExp(`^${label.replace(/\W/g, "\\$&")}…?$`) }).first();
  }

  /** Types in the box that shows `placeholder`, and picks what has just this `label`, but for a last “…”. */
  async #search(placeholder, typed, label = typed) {
    await this.page.locator(".quick-input-widget").getByPlaceholder(placeholder).fill(typed);
    // Until the list is filtered, which marks the matches, a row can turn into another under the mouse.
    await this.#match(label).click();
    await this.#focusSettled();
  }

  /**
   * VS Code notes that a widget has lost the focus on a timer, which a key can overtake: Ctrl+Home would then go to
   * the palette that has just closed. Timers fire in order, so its own is done when this one is.
   */
  async #focusSettled() {
    // Unlike `evaluate`, this outlasts a command that reloads the window.
    await this.page.waitForFunction(() => new Promise((resolve) => setTimeout(resolve, 0, true)));
  }
}

function isOurs(report) {
  return /manyarms[.:]|Many Arms|birpc|Content Security Policy.*nonce-/.test(report);
}
