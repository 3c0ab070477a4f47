import { accessSync, constants, realpathSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { getSystemErrorMap } from "node:util";
import writeFileAtomic from "write-file-atomic";
import type { Pieces } from "../report/writers/pieces";
import { whyNotWritten } from "../text/write-errors";

export type Output = (contents: Pieces | Uint8Array) => Promise<void>;

const piecesOf = (contents: Pieces | Uint8Array): Iterable<string | Uint8Array> =>
  typeof contents === "function" ? contents() : [contents];

/** Each piece waits for the last, which a slow reader would otherwise leave in memory. Errors go to the stream's listener. */
export const standardOutput: Output = async (contents) => {
  for (const piece of piecesOf(contents)) {
    if (await new Promise((written) => process.stdout.write(piece, written))) return;
  }
};

/** Throws now, before a long run, if the path cannot be written or is one of the inputs. */
export function outputTo(path: string, inputs: string[]): Output {
  const cannotWrite = (error: NodeJS.ErrnoException, ending = ""): Error => {
    const cause = whyNotWritten(error) ?? getSystemErrorMap().get(error.errno ?? 0)?.[1];
    return new Error(`Cannot write ${path}: ${cause ?? error.message}.${ending}`);
  };
  let replaces: boolean;
  try {
    replaces = isReplaceable(path, inputs);
  } catch (error) {
    throw cannotWrite(error as Error);
  }
  return async (contents) => {
    const fill = (file: string): Promise<void> => writeFile(file, piecesOf(contents));
    try {
      // It takes no pieces, but it waits while we fill its temporary file.
      await (replaces ? writeFileAtomic(path, "", { tmpfileCreated: fill }) : fill(path));
    } catch (error) {
      // A terminal would show a PDF as rubbish.
      if (contents instanceof Uint8Array && process.stdout.isTTY) throw cannotWrite(error as Error);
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
