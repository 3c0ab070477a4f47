// Desktop VS Code, as downloaded by @vscode/test-electron.
import { resolveCliPathFromVSCodeExecutablePath } from "@vscode/test-electron";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { _electron as electron } from "playwright-core";
import { adopt, asTreeRoot, killTree } from "./process-tree.mjs";

const startFlags = ["--no-sandbox", "--disable-updates", "--skip-release-notes"];

export async function launchDesktop({ desktop }, { flags, vsix, workspace, file, viewport, suite, probe }) {
  const places = [workspace, file].filter(Boolean);
  if (suite) {
    // The package's own `runTests` hands these to a shell on Windows, which splits a path at each space.
    const paths = Object.entries(suite).map(([flag, path]) => `--${flag}=${path}`);
    const words = [...flags, ...startFlags, "--disable-gpu-sandbox", "--skip-welcome", ...paths, ...places];
    const editor = spawn(desktop, words, { ...asTreeRoot, stdio: "inherit" });
    return { suiteStatus: once(editor, "exit").then(([status]) => status ?? 1), close: adopt(editor) };
  }

  // On Windows the command is a batch file, which only a shell can run.
  const shell = process.platform === "win32";
  const command = resolveCliPathFromVSCodeExecutablePath(desktop);
  const [program, ...words] = [command, ...flags, "--install-extension", vsix].map((word) =>
    shell ? `"${word}"` : word,
  );
  execFileSync(program, words, { shell });

  if (probe) flags.push(`--extensionDevelopmentPath=${probe}`);
  let application;
  async function start() {
    application = await electron.launch({
      executablePath: desktop,
      args: [...flags, ...startFlags, ...places],
    });
    return sized(application.firstWindow());
  }
  async function sized(opening) {
    const page = await opening;
    await page.setViewportSize(viewport);
    return page;
  }
  return {
    page: await start(),
    async openWindow(editor) {
      // Asked for a folder that is open, it would only bring that window to the front.
      const opening = application.waitForEvent("window");
      await editor.command("Workspaces: Duplicate As Workspace in New Window");
      return sized(opening);
    },
    // Playwright starts it as the root of a tree, which on Windows is a shell.
    kill: () => killTree(application.process()),
    reopen: start,
    close: () => application.close(),
  };
}
