// Desktop VS Code, as downloaded by @vscode/test-electron.
import { resolveCliPathFromVSCodeExecutablePath, runTests } from "@vscode/test-electron";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { _electron as electron } from "playwright-core";

export async function launchDesktop({ desktop }, { flags, vsix, workspace, file, viewport, suite, probe }) {
  const places = [workspace, file].filter(Boolean);
  if (suite) {
    const suiteStatus = runTests({ vscodeExecutablePath: desktop, launchArgs: [...flags, ...places], ...suite });
    return { suiteStatus: suiteStatus.catch(() => 1), close: async () => {} };
  }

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
      args: [...flags, "--no-sandbox", "--disable-updates", "--skip-release-notes", ...places],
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
    async kill() {
      const exited = once(application.process(), "exit");
      application.process().kill("SIGKILL");
      await exited;
    },
    reopen: start,
    close: () => application.close(),
  };
}
