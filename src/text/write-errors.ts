/** Windows refuses to replace a file that a program such as Excel has open, and says only that it is not permitted. */
const inUse = "another program has the file open, or it is read-only. Close it there, or choose another name";

const causes: Record<string, string | undefined> = {
  EPERM: inUse,
  EBUSY: inUse,
  EACCES: "permission denied",
  ENOENT: "its folder does not exist",
  ENOSPC: "the disk is full",
  ENAMETOOLONG: "its name is too long",
};

/** A clause that says why a file could not be written, if the error is one of the usual ones. */
export const whyNotWritten = ({ code = "" }: Error & { code?: string }): string | undefined => causes[code];
