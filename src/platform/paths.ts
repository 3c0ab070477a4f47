// What files on a disk and files that are reached by URI have in common.

/**
 * A file that is not on this machine's disk has its URI for a path, without the percent signs, so that the path ends in
 * the file's own name. A scheme of one letter would be a drive on Windows.
 */
export const uriPath = /^([a-z][a-z\d+.-]+):\/\/([^/]*)(.*)$/is;

export const isUriPath = (path: string): boolean => uriPath.test(path);

export const fileRefusals = {
  missing: "There is no such file. Paths are relative to the spec.",
  notFile: "This is not a file.",
  outside: "It lies outside the workspace, which is not trusted. Move it inside, or trust the workspace.",
};
