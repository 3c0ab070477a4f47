// Changes to a spec's text that leave its layout and comments alone.
import { findNodeAtLocation, type Node } from "jsonc-parser";
import type { Fix, Span, TextEdit } from "./experiment";
import { shortened } from "./wording";

/** JSON as people write it: `{ "a": [1, 2] }`. */
export function oneLineJson(value: unknown): string {
  return JSON.stringify(value, null, 1)
    .replace(/(?<=\[)\n *|\n *(?=\])/g, "")
    .replace(/\n */g, " ");
}

export function endOf({ offset, length }: Span): number {
  return offset + length;
}

export function replacing({ offset, length }: Span, text: string): TextEdit {
  return { span: { offset, length }, text };
}

export function inserting(offset: number, text: string): TextEdit {
  return { span: { offset, length: 0 }, text };
}

export function changeTo(span: Span, text: string): Fix {
  return { title: `Change to ${shortened(text)}`, edits: [replacing(span, text)] };
}

/** Gives a key of an object this value. A new key goes last, on a line of its own if the last one has one. */
export function setKey(text: string, object: Node, name: string, json: string): Fix {
  const property = `${JSON.stringify(name)}: ${json}`;
  const title = (verb: string): string => `${verb} ${shortened(property, 100)}`;
  const value = findNodeAtLocation(object, [name]);
  if (value) return { title: title("Change to"), edits: [replacing(value, json)] };
  const last = object.children!.at(-1);
  if (!last) return { title: title("Add"), edits: [inserting(object.offset + 1, ` ${property} `)] };
  const gap = /\r?\n[ \t]*$/.exec(text.slice(Math.max(0, last.offset - 200), last.offset))?.[0] ?? " ";
  return { title: title("Add"), edits: [inserting(endOf(last), `,${gap}${property}`)] };
}
