import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { launchCodeServer } from "./code-server.mjs";
import { launchDesktop } from "./desktop.mjs";
import { Editor } from "./editor.mjs";
import { installEditor, packageExtension } from "./install.mjs";

const usualViewport = { width: 1500, height: 1000 };
const quietSettings = {
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.welcomePage.walkthroughs.openOnInstall": false,
  "chat.disableAIFeatures": true,
  "json.schemaDownload.enable": false,
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "window.restoreWindows": "preserve",
  // A file opens at its top, even if another of its name was open before.
  "workbench.editor.restoreViewState": false,
  "git.enabled": false,
  "comments.openView": "never",
  "files.autoSave": "off",
  // An editor or a webview that finishes loading takes the focus, which would close the palette.
  "workbench.quickOpen.closeOnFocusLost": false,
  // Dialogs and menus that are part of the page, where a test can reach them.
  "files.simpleDialog.enable": true,
  "window.dialogStyle": "custom",
  "window.menuStyle": "custom",
};

export const usualHost = process.env.MANYARMS_HOST ?? "node";
const hostSettings = { node: {}, web: { "remote.extensionKind": { "manyarms.manyarms": ["web"] } } };

/**
 * Starts a real VS Code on a new folder that holds `files`, with the packaged extension installed.
 * `workspace` and `open` are paths in that folder; a null `workspace` gives a window with no folder.
 * `probe` is the folder of a second extension to load; `suite` has `extensionDevelopmentPath` and `extensionTestsPath`.
 * `host` is "web" for the web worker host, in which a browser runs extensions.
 * `installed` and `vsix` save finding the editor and packing dist/ again.
 */
export async function launchEditor(options = {}) {
  const { files = {}, workspace = ".", open, settings, trusted = true, suite, probe, scale = 1 } = options;
  // Many users have a space in their paths, so every test has one.
  const home = realpathSync(mkdtempSync(join(tmpdir(), "manyarms test-")));
  const folder = join(home, "bandits");
  mkdirSync(folder);
  furnish({ home, folder }, { files, settings, host: options.host });

  const installed = options.installed ?? (await installEditor());
  const application = await (installed.desktop ? launchDesktop : launchCodeServer)(installed, {
    home,
    flags: [
      `--user-data-dir=${join(home, "user")}`,
      `--extensions-dir=${join(home, "extensions")}`,
      "--disable-telemetry",
      ...(trusted ? ["--disable-workspace-trust"] : []),
    ],
    vsix: suite ? undefined : (options.vsix ?? packageExtension(home)),
    workspace: workspace && join(folder, workspace),
    file: open && join(folder, open),
    viewport: options.viewport ?? usualViewport,
    scale,
    suite,
    probe,
  });
  async function close() {
    await application.close();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
  if (suite) return { folder, suiteStatus: application.suiteStatus, close };

  const editor = new Editor({ application, home, folder, close });
  await editor.attach(application.page);
  if (open) await editor.page.locator(".monaco-editor .view-line").first().waitFor();
  return editor;
}

/** Clears a window that has been used, and gives it these options of `launchEditor`. Stored results stay. */
export async function reuseEditor(editor, { files = {}, open, settings, viewport = usualViewport }) {
  await editor.page.setViewportSize(viewport);
  // VS Code keeps its theme when the setting is only taken away.
  await editor.setTheme(settings?.["workbench.colorTheme"] ?? "Light Modern");
  await editor.tidy();
  for (const name of readdirSync(editor.folder)) rmSync(join(editor.folder, name), { recursive: true, maxRetries: 5 });
  furnish(editor, { files, settings });
  if (open) await editor.open(open);
}

function furnish({ home, folder }, { files, settings, host = usualHost }) {
  for (const [name, text] of Object.entries(files)) write(join(folder, name), text);
  write(
    join(home, "user/User/settings.json"),
    JSON.stringify({ ...quietSettings, ...hostSettings[host], ...settings }),
  );
}

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}
