// JSON Lines, read as a table whose headers are the keys. A key within an object is written "tags.status".
import { eachTextLine } from "./lines";

const mostKeys = 1000;
const deepest = 8;

export const isJsonLines = (text: string): boolean => /^\s*\{\s*"/.test(text);

/** A JSON document is one value over many lines, or a list of records. */
export const isJsonDocument = (text: string): boolean => /^\s*(\[\s*\{\s*"|\{[ \t]*\n)/.test(text);

/** The keys come in the order of their first use. Any line may bring a new one, such as "error". */
export function keysOfLines(text: string): string[] {
  const keys = new Set<string>();
  eachTextLine(text, (line) => {
    eachValue(recordIn(line) ?? {}, (key) => keys.add(key));
    return keys.size < mostKeys;
  });
  return [...keys];
}

/** A key that a line lacks gives an empty cell. Returns the first line that is no JSON object, and stops there. */
export function splitJsonLines(
  text: string,
  keys: string[],
  visit: (number: number, cells: string[]) => void,
): number | undefined {
  const indices = new Map(keys.map((key, index) => [key, index]));
  return eachTextLine(text, (line, number) => {
    const record = recordIn(line);
    if (!record) return !line.trim();
    const cells = keys.map(() => "");
    eachValue(record, (key, value) => indices.has(key) && (cells[indices.get(key)!] = cellOf(value)));
    visit(number, cells);
    return true;
  });
}

function recordIn(line: string): object | undefined {
  if (!/^\s*\{/.test(line)) return;
  // As numbers, two long ids could round to the same one, and their arms would merge.
  const quoteLong = (token: string): string => (/^-?\d{16,}$/.test(token) ? `"${token}"` : token);
  try {
    return JSON.parse(/\d{16}/.test(line) ? line.replace(/"(?:\\.|[^"\\])*"?|[-\d][\d.e+-]*/gi, quoteLong) : line);
  } catch {
    return undefined;
  }
}

function eachValue(record: object, visit: (key: string, value: unknown) => unknown, prefix = "", depth = 1): void {
  for (const [key, value] of Object.entries(record)) {
    if (typeof value !== "object" || value === null) visit(prefix + key, value);
    else if (depth < deepest) eachValue(value, visit, `${prefix}${key}.`, depth + 1);
  }
}

const cellOf = (value: unknown): string => String(value ?? "").trim();
