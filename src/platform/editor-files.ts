import { URI } from "vscode-uri";
import type { FileSystem } from "../extension/service/file-cache";
import { filesBeside } from "./files";
import { isUriPath } from "./paths";

const isOnDisk = (uri: string): boolean => /^(file|untitled):/.test(uri);
const diskPath = (uri: string): string => URI.parse(uri).fsPath;

/** The editor's files under Node. Those on the disk are read directly, and those of a virtual workspace `elsewhere`. */
export function diskOr(elsewhere: FileSystem): FileSystem {
  return {
    pathOf: (uri) => (isOnDisk(uri) ? diskPath(uri) : elsewhere.pathOf(uri)),
    uriOf: (path) => (isUriPath(path) ? elsewhere.uriOf(path) : URI.file(path).toString()),
    beside: (spec, roots) =>
      isOnDisk(spec)
        ? filesBeside(diskPath(spec), roots?.filter(isOnDisk).map(diskPath))
        : elsewhere.beside(spec, roots),
  };
}
