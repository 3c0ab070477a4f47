/** File systems allow 255 bytes. This leaves room for an ending, and for what is added while a file is written. */
const mostBytes = 200;

/** Says why a file cannot have this name on every system, if it cannot. */
export function fileNameFault(name: string): string | undefined {
  if (name === "") return "Type a name.";
  if (/[\\/:*?"<>|\p{Cc}]/u.test(name)) return 'Type a name with none of \\ / : * ? " < > |';
  if (new TextEncoder().encode(name).length > mostBytes) return "That name is too long for a file. Shorten it.";
  if (/^(\.+|(con|prn|aux|nul|com\d|lpt\d)(\..*)?)$/i.test(name))
    return "Some systems reserve that name. Type another.";
}
