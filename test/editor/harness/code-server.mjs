// VS Code as code-server, shown in a headless Chromium.
import { execFileSync, spawn } from "node:child_process";
import { createHash, randomUUID } from "node:crypto";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";
import { adopt, asTreeRoot } from "./process-tree.mjs";

const browserFlags = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];
const serverFlags = ["--disable-update-check", "--disable-getting-started-override", "--disable-proxy"];

/** Opens a window on `workspace` and `file`, or runs the `suite` of an extension under development in one. */
export async function launchCodeServer(
  installed,
  { home, flags, vsix, workspace, file, viewport, scale, suite, probe },
) {
  const { node, entry } = installed.server;
  // Without a password, anyone on this machine could open a shell through it.
  const password = randomUUID();
  const env = {
    ...process.env,
    // Given a plain PASSWORD, it would spend an Argon2 hash on every request.
    HASHED_PASSWORD: createHash("sha256").update(password).digest("hex"),
    EXTENSIONS_GALLERY: "{}",
    XDG_CONFIG_HOME: join(home, "config"),
    XDG_DATA_HOME: join(home, "data"),
  };
  if (vsix) execFileSync(node, [entry, ...flags, "--install-extension", vsix], { env });

  const serve = (address) => startServer(node, [entry, ...flags, ...serverFlags, "--bind-addr", address], env);
  let server = await serve("127.0.0.1:0");
  const { host } = server;

  const browser = await chromium.launch({
    executablePath: installed.chromium,
    args: browserFlags,
    // Users have scroll bars, and they take up room.
    ignoreDefaultArgs: ["--hide-scrollbars"],
  });
  const context = await browser.newContext({ viewport, deviceScaleFactor: scale });
  await context.request.post(`http://${host}/login`, { form: { password }, maxRedirects: 0 });
  const { promise: suiteStatus, report } = deferredStatus();
  if (suite) await context.exposeFunction("codeAutomationExit", report);

  const paths = { openFile: file, extensionDevelopmentPath: probe, ...suite };
  const payload = Object.entries(paths).flatMap(([key, path]) =>
    path ? [[key, `vscode-remote://${host}${path}`]] : [],
  );
  const place = !workspace
    ? { ew: true }
    : workspace.endsWith(".code-workspace")
      ? { workspace }
      : { folder: workspace };

  async function openWindow() {
    const page = await context.newPage();
    const query = new URLSearchParams({ ...place, payload: JSON.stringify(payload) });
    await page.goto(`http://${host}/?${query}`, { timeout: 120_000 });
    return page;
  }
  return {
    page: await openWindow(),
    suiteStatus,
    openWindow,
    async kill() {
      await server.kill();
      await Promise.all(context.pages().map((page) => page.close()));
    },
    async reopen() {
      // The browser keeps a window's state by its address.
      server = await serve(host);
      return openWindow();
    },
    async close() {
      await browser.close();
      await server.kill();
    },
  };
}

async function startServer(program, words, env) {
  const server = spawn(program, words, { ...asTreeRoot, env, stdio: ["ignore", "pipe", "ignore"] });
  const kill = adopt(server);
  return { host: await addressOf(server), kill };
}

function deferredStatus() {
  let report;
  const promise = new Promise((resolve) => (report = resolve));
  return { promise, report };
}

async function addressOf(server) {
  for await (const line of createInterface(server.stdout)) {
    const address = /listening on http:\/\/(127\.0\.0\.1:\d+)/.exec(line)?.[1];
    if (!address) continue;
    // It would stall once the pipe was full.
    setImmediate(() => server.stdout.resume());
    return address;
  }
  throw new Error("code-server ended before it was listening.");
}
