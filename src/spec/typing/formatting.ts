import { format } from "jsonc-parser";
import { replacing } from "../edits";
import type { TextEdit } from "../experiment";
import { parseJson } from "../json";

export interface Indentation {
  tabSize: number;
  insertSpaces: boolean;
}

/** Indents and spaces a spec, and keeps its line breaks. Broken JSON is left alone, as its layout shows what was meant. */
export function formattingEdits(text: string, indentation: Indentation): TextEdit[] {
  const { faults, refusal } = parseJson(text);
  if (refusal || faults.length > 0) return [];
  return format(text, undefined, { ...indentation, keepLines: true }).map((edit) => replacing(edit, edit.content));
}
