// What a result says of how its file was read.
import { counted, grouped } from "../../text/numbers";
import { shortened } from "../wording";

export interface NamedLine {
  line: number;
  name: string;
}

const mostNames = 8;

export const inQuotes = (text: string): string => `“${shortened(text).replace(/\s/g, " ")}”`;

/** A sentence on some lines, which it lists: "(line 8, “Total”; line 9)". It shows each name once. */
export function noteOn(lines: NamedLine[], sentence: (lines: string) => string): string[] {
  if (lines.length === 0) return [];
  const firsts = new Map<string | number, NamedLine>();
  for (const each of lines.toSorted((a, b) => a.line - b.line)) {
    if (firsts.size < mostNames && !firsts.has(each.name || each.line)) firsts.set(each.name || each.line, each);
  }
  const shown = [...firsts.values()].map(({ line, name }) => `line ${line}${name && `, ${inQuotes(name)}`}`);
  if (lines.length > shown.length) shown.push(`and ${grouped(lines.length - shown.length)} more`);
  return [`${sentence(counted(lines.length, "line"))} (${shown.join("; ")}).`];
}
