import { accessSync, constants, realpathSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { getSystemErrorMap } from "node:util";
import writeFileAtomic from "write-file-atomic";

export type Output = (contents: string | Uint8Array) => Promise<void>;

export const standardOutput: Output = async (contents) => void process.stdout.write(contents);

/** Throws now, before a long run, if the path cannot be written or is one of the inputs. */
export function outputTo(path: string, inputs: string[]): Output {
  const cannotWrite = (error: NodeJS.ErrnoException, ending = ""): Error => {
    const cause =
      error.code === "ENOENT" ? "its folder does not exist" : getSystemErrorMap().get(error.errno ?? 0)?.[1];
    return new Error(`Cannot write ${path}: ${cause ?? error.message}.${ending}`);
  };
  let write: (path: string, contents: string | Buffer) => Promise<void>;
  try {
    write = isReplaceable(path, inputs) ? writeFileAtomic : writeFile;
  } catch (error) {
    throw cannotWrite(error as Error);
  }
  return async (contents) => {
    try {
      await write(path, typeof contents === "string" ? contents : Buffer.from(contents));
    } catch (error) {
      // A terminal would show a PDF as rubbish.
      if (typeof contents !== "string" && process.stdout.isTTY) throw cannotWrite(error as Error);
      await standardOutput(contents);
      throw cannotWrite(error as Error, " The results went to standard output instead.");
    }
  };
}

/** False for a device or a pipe, which can only be written in place. */
function isReplaceable(path: string, inputs: string[]): boolean {
  const existing = statSync(path, { bigint: true, throwIfNoEntry: false });
  if (existing?.isDirectory() || /(^|[\\/])$/.test(path)) throw new Error("it is a folder, so add a file's name");
  if (existing) accessSync(path, constants.W_OK);
  if (existing && !existing.isFile()) return false;
  const inputFiles = inputs.map((input) => statSync(input, { bigint: true }));
  if (inputFiles.some(({ dev, ino }) => dev === existing?.dev && ino === existing.ino)) {
    throw new Error("it is the spec, or a file that the spec reads");
  }
  const folder = dirname(existing ? realpathSync(path) : path);
  accessSync(`${folder}/`, constants.W_OK);
  return true;
}
