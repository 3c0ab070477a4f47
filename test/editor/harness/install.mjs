// Finds a real VS Code to test in, and installs one if need be.
import { downloadAndUnzipVSCode } from "@vscode/test-electron";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

const cache = join(homedir(), ".cache", "manyarms");
const desktopVersion = "1.114.0";
const serverVersion = "4.114.0";

/** Desktop VS Code if there is a screen and it can be downloaded, and else code-server with a Chromium to show it. */
export async function installEditor() {
  const hasScreen = process.platform !== "linux" || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
  if (hasScreen && process.env.MANYARMS_EDITOR !== "code-server") {
    try {
      return { desktop: await downloadAndUnzipVSCode({ version: desktopVersion, cachePath: cache, timeout: 5_000 }) };
    } catch (error) {
      console.warn(`Desktop VS Code could not be downloaded (${error.message}), so the tests use code-server.`);
    }
  }
  if (process.platform === "win32") throw new Error("On Windows the editor tests need desktop VS Code.");
  return { server: installCodeServer(), chromium: installChromium() };
}

/** Packs what is in dist/, and returns the path of the package. */
export function packageExtension(folder) {
  const vsix = join(folder, "manyarms.vsix");
  execFileSync(process.execPath, ["scripts/package.mjs", vsix], { stdio: ["ignore", "ignore", "inherit"] });
  return vsix;
}

function installCodeServer() {
  const prefix = join(cache, `code-server-${serverVersion}`);
  const server = { node: join(prefix, "bin/node"), entry: join(prefix, "share/code-server/out/node/entry.js") };
  if (existsSync(server.entry)) return server;

  const conda = onPath("micromamba", "mamba", "conda");
  if (!conda) {
    throw new Error(
      "The editor tests need a VS Code. Either run them with a screen (xvfb-run will do) and access to the internet, " +
        "or put micromamba or conda on the PATH, so that they can install code-server from conda-forge.",
    );
  }
  mkdirSync(cache, { recursive: true });
  run(
    conda,
    "create",
    "-y",
    "-q",
    "-p",
    prefix,
    "--override-channels",
    "-c",
    "conda-forge",
    `code-server=${serverVersion}`,
  );
  return server;
}

function installChromium() {
  const find = () => process.env.MANYARMS_CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome");
  if (!find() && onPath("apt-get") && process.getuid() === 0) {
    run("apt-get", "update", "-qq");
    run("apt-get", "install", "-y", "-qq", "--no-install-recommends", "chromium", "fonts-dejavu-core");
  }
  if (find()) return find();
  throw new Error(
    "The editor tests need a browser to show code-server. Install Chromium (on Debian: sudo apt-get install chromium), " +
      "or set MANYARMS_CHROMIUM to the path of Chrome or Chromium.",
  );
}

function onPath(...programs) {
  const folders = process.env.PATH.split(delimiter);
  return programs.flatMap((program) => folders.map((folder) => join(folder, program))).find(existsSync);
}

function run(program, ...words) {
  execFileSync(program, words, { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
}
