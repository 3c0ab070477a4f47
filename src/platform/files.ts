import { existsSync, lstatSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import type { Files } from "../spec/experiment";
import { limits, pastLimit } from "../spec/limits";
import { fileRefusals } from "./paths";

export interface DiskFiles extends Files {
  /** Something that changes whenever the file does. It is undefined if the file is not there, or may not be looked at. */
  version(path: string): string | undefined;
  /** Something that no other file has, and that this one keeps when it is moved. */
  identity(path: string): string | undefined;
}

/** The files that a spec names, relative to it. With `allowedRoots`, none outside those folders is touched. */
export function filesBeside(specPath: string, allowedRoots?: string[]): DiskFiles {
  /** Throws if the path may not be looked at, or leads nowhere. */
  function check(path: string): void {
    // The name is checked first, so that nothing is learnt of a path outside, and then where links really lead.
    if (allowedRoots) refuseOutside(path, allowedRoots);
    if (!existsSync(path)) throw new Error(fileRefusals.missing);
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
      if (!stats.isFile()) throw new Error(fileRefusals.notFile);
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
    identity(path) {
      try {
        check(path);
        const { dev, ino, nlink, birthtimeNs, mtimeNs } = lstatSync(path, { bigint: true });
        // A deleted file's number is soon used again, and a file with several names is in several places at once.
        return ino > 0 && nlink === 1n ? `${dev} ${ino} ${birthtimeNs || mtimeNs}` : undefined;
      } catch {
        return undefined;
      }
    },
  };
}

function refuseOutside(path: string, roots: string[]): void {
  const inside = (route: string): boolean => route.split(sep)[0] !== ".." && !isAbsolute(route);
  if (roots.some((root) => inside(relative(root, path)))) return;
  throw new Error(fileRefusals.outside);
}
