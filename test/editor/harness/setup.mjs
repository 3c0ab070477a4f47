// Runs once before the editor tests.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { installEditor, packageExtension } from "./install.mjs";

export default async function setUp(project) {
  const folder = mkdtempSync(join(tmpdir(), "manyarms-package-"));
  project.provide("editor", { installed: await installEditor(), vsix: packageExtension(folder) });
  return () => rmSync(folder, { recursive: true });
}
