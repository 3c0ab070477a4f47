import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import type { VersionedFiles } from "../extension/service/file-cache";
import { limits, pastLimit } from "../spec/limits";

/** The files that a spec names, relative to it. With `allowedRoots`, none outside those folders is touched. */
export function filesBeside(specPath: string, allowedRoots?: string[]): VersionedFiles {
  /** Throws if the path may not be looked at, or leads nowhere. */
  function check(path: string): void {
    // By its name first, so that nothing is learnt of a path outside, then by where links really lead.
    if (allowedRoots) refuseOutside(path, allowedRoots);
    if (!existsSync(path)) throw new Error("There is no such file. Paths are relative to the spec.");
    if (allowedRoots)
      refuseOutside(
        realpathSync(path),
        allowedRoots.filter(existsSync).map((root) => realpathSync(root)),
      );
  }
  return {
    // A backslash is taken for a separator everywhere, so that a spec written on Windows travels.
    resolve: (name) => resolve(dirname(specPath), name.replaceAll("\\", "/")),
    read(path, maxBytes, limit = limits.fileBytes) {
      check(path);
      const stats = statSync(path);
      if (!stats.isFile()) throw new Error("This is not a file.");
      if (stats.size > maxBytes) throw new Error(pastLimit(limit, "It"));
      return readFileSync(path);
    },
    version(path) {
      try {
        check(path);
        const { ino, size, mtimeNs, ctimeNs } = statSync(path, { bigint: true });
        return `${ino} ${size} ${mtimeNs} ${ctimeNs}`;
      } catch {
        return undefined;
      }
    },
  };
}

function refuseOutside(path: string, roots: string[]): void {
  const inside = (route: string): boolean => route.split(sep)[0] !== ".." && !isAbsolute(route);
  if (roots.some((root) => inside(relative(root, path)))) return;
  throw new Error("It lies outside the workspace, which is not trusted. Move it inside, or trust the workspace.");
}
