import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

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

  async showSidebar() {
    await this.page.locator(".activitybar").getByRole("tab", { name: "Many Arms" }).click();
  }

  async runFromSidebar(text) {
    await this.sidebarRow(text).hover();
    await this.sidebarRow(text).getByRole("button", { name: "Run Experiment" }).click();
  }

  /** A webview that takes the focus late closes the palette, and then it is opened again. */
  async command(title, attempts = 5) {
    const timeout = 8_000;
    try {
      await this.page.keyboard.press("F1");
      await this.page.locator(".quick-input-widget input").fill(`>${title}`, { timeout });
      await this.choice(title).waitFor({ timeout });
    } catch (error) {
      if (attempts === 1) throw error;
      return this.command(title, attempts - 1);
    }
    await this.pick(title);
  }

  async pick(label) {
    await this.choice(label).click();
  }

  async open(name) {
    await this.page.keyboard.press("ControlOrMeta+1");
    await this.command("Go to File...");
    await this.page.locator(".quick-input-widget input").fill(name);
    await this.pick(name);
    await this.page.locator(`.monaco-editor[data-uri$='${name}'] .view-line`).first().waitFor();
  }

  /** Selects the first place in the spec that holds this text. */
  async select(text) {
    const { keyboard } = this.page;
    await this.command("View: Focus First Editor Group");
    await keyboard.press(process.platform === "darwin" ? "Meta+ArrowUp" : "Control+Home");
    await keyboard.press("ControlOrMeta+f");
    await this.text.getByRole("textbox", { name: "Find", exact: true }).fill(text);
    await this.text.locator(".currentFindMatch").first().waitFor();
    await keyboard.press("Escape");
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
    await this.command("Preferences: Color Theme");
    await this.page.getByPlaceholder(/Select Color Theme/).fill(name);
    await this.pick(name);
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
}

function isOurs(report) {
  return /manyarms[.:]|Many Arms|birpc|Content Security Policy.*nonce-/.test(report);
}
