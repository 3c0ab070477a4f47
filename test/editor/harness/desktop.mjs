// Desktop VS Code, as downloaded by @vscode/test-electron.
import { resolveCliPathFromVSCodeExecutablePath, runTests } from "@vscode/test-electron";
import { execFileSync } from "node:child_process";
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
  const application = await electron.launch({
    executablePath: desktop,
    args: [...flags, "--no-sandbox", "--disable-updates", "--skip-release-notes", ...places],
  });
  const page = await application.firstWindow();
  await page.setViewportSize(viewport);
  return { page, close: () => application.close() };
}
