import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const briefly = { timeout: 8_000 };

/** What a user can do and see in a VS Code window. What is seen is a Playwright locator, which waits. */
export class Editor {
  /** Errors in the console that come from the extension or its panel. */
  errors = [];

  constructor(page, { home, folder, close }) {
    Object.assign(this, { page, home, folder, close });
    page.setDefaultTimeout(40_000);
    page.on("console", (message) => {
      const report = `${message.text()} ${message.location().url}`;
      if (message.type() === "error" && isOurs(report)) this.errors.push(report);
    });
    page.on("pageerror", (error) => isOurs(error.stack ?? "") && this.errors.push(error.stack));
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
    await this.#persist(async () => {
      await this.statusBar.hover(briefly);
      await this.word(word).hover(briefly);
      await this.hover.getByText(something).first().waitFor(briefly);
    });
  }

  async quickFix(word, title) {
    await this.#persist(async () => {
      await this.select(word);
      await this.#tryCommand("Quick Fix...");
      await this.page.locator(".action-widget .focused").getByText(title).waitFor(briefly);
    });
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
    await this.#persist(async () => {
      await this.#tryCommand(title);
      if (answer) await this.choice(answer).click(briefly);
    });
  }

  async pick(label) {
    await this.choice(label).click();
  }

  async open(name) {
    await this.#persist(async () => {
      await this.#tryCommand("View: Focus First Editor Group");
      await this.#tryCommand("Go to File...");
      await this.page.getByPlaceholder(/^Search files by name/).fill(name, briefly);
      await this.choice(name).click(briefly);
      await this.page.locator(`.monaco-editor[data-uri$='${name}'] .view-line`).first().waitFor(briefly);
    });
  }

  /** Selects the first place in the spec that holds this text. */
  async select(text) {
    const { keyboard } = this.page;
    await this.#persist(async () => {
      await this.#tryCommand("View: Focus First Editor Group");
      await this.text.and(this.page.locator(".focused")).waitFor(briefly);
      await keyboard.press(process.platform === "darwin" ? "Meta+ArrowUp" : "Control+Home");
      await this.statusBar.getByText(/^Ln 1, Col 1$/).waitFor(briefly);
      await keyboard.press("ControlOrMeta+f");
      // Find moves the selection only when its text changes.
      const find = this.text.getByRole("textbox", { name: "Find", exact: true });
      await find.clear(briefly);
      await find.fill(text, briefly);
      await this.statusBar.getByText(`(${text.length} selected)`).waitFor(briefly);
      // A notification would take an Escape.
      await this.text.locator(".find-widget .codicon-widget-close").click(briefly);
      await this.text.locator(".find-widget.visible").waitFor({ state: "detached", ...briefly });
    });
  }

  async replace(text, replacement) {
    await this.select(text);
    await this.page.keyboard.press("Delete");
    await this.page.keyboard.insertText(replacement);
  }

  /** Answers the dialog that asks where to save. */
  async saveAs(name) {
    const input = this.page.locator(".quick-input-widget input");
    await this.choice("..").waitFor();
    await input.fill(join(this.folder, name));
    await input.press("Enter");
  }

  async setTheme(name) {
    await this.#persist(async () => {
      await this.#tryCommand("Preferences: Color Theme");
      await this.page.getByPlaceholder(/Select Color Theme/).fill(name, briefly);
      await this.choice(name).click(briefly);
    });
  }

  /** Opens one of the panel's menus, and picks from it. */
  async choose(menu, option) {
    await this.panel.getByRole("combobox", { name: menu, exact: true }).click();
    await this.panel.getByRole("option", { name: option, exact: true }).click();
  }

  async restart() {
    const reloaded = this.page.waitForEvent("load");
    await this.command("Developer: Reload Window");
    await reloaded;
    await this.statusBar.waitFor();
  }

  read(name) {
    return readFileSync(join(this.folder, name), "utf8");
  }

  write(name, text) {
    writeFileSync(join(this.folder, name), text);
  }

  async #tryCommand(title) {
    await this.page.keyboard.press("F1");
    await this.page.locator(".quick-input-widget input").fill(`>${title}`, briefly);
    await this.choice(title).click(briefly);
  }

  /** A part of VS Code that loads late can close the palette, or miss a key or the mouse. Like a user, this then starts again. */
  async #persist(steps, attempts = 5) {
    try {
      await steps();
    } catch (error) {
      if (attempts === 1) throw error;
      console.warn(`Starting again after ${error.message}`);
      await this.page.keyboard.press("Escape");
      await this.#persist(steps, attempts - 1);
    }
  }
}

function isOurs(report) {
  return /manyarms[.:]|Many Arms|birpc|Content Security Policy.*nonce-/.test(report);
}
