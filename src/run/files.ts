import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import type { Files } from "../spec/experiment";
import { limits, pastLimit } from "../spec/limits";

/** The files that a spec names, relative to it. With `allowedRoots`, none outside those folders is touched. */
export function filesBeside(specPath: string, allowedRoots?: string[]): Files {
  return {
    // A backslash is taken for a separator everywhere, so that a spec written on Windows travels.
    resolve: (name) => resolve(dirname(specPath), name.replaceAll("\\", "/")),
    read(path, maxBytes, limit = limits.fileBytes) {
      // By its name first, so that nothing is learnt of a path outside, then by where links really lead.
      if (allowedRoots) refuseOutside(path, allowedRoots);
      if (!existsSync(path)) throw new Error("There is no such file. Paths are relative to the spec.");
      if (allowedRoots)
        refuseOutside(
          realpathSync(path),
          allowedRoots.map((root) => realpathSync(root)),
        );
      const stats = statSync(path);
      if (!stats.isFile()) throw new Error("This is not a file.");
      if (stats.size > maxBytes) throw new Error(pastLimit(limit, "It"));
      return readFileSync(path);
    },
  };
}

function refuseOutside(path: string, roots: string[]): void {
  const inside = (route: string): boolean => route.split(sep)[0] !== ".." && !isAbsolute(route);
  if (roots.some((root) => inside(relative(root, path)))) return;
  throw new Error("It lies outside the workspace, which is not trusted. Move it inside, or trust the workspace.");
}
