// Changes to a spec's text that leave its layout and comments alone.
import { findNodeAtLocation, type Node } from "jsonc-parser";
import type { Fix, Span, TextEdit } from "./experiment";
import { shortened } from "./wording";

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

/** Adds keys, given as JSON, to an object: on a line of their own if their neighbour has one. */
export function addKeys(text: string, object: Node, pairs: string, where: "first" | "last" = "last"): Fix {
  const title = `Add ${shortened(pairs.replace(/\s+/g, " "), 100)}`;
  const neighbour = object.children!.at(where === "first" ? 0 : -1);
  if (!neighbour)
    return { title, edits: [inserting(object.offset + 1, object.length > 2 ? ` ${pairs}` : ` ${pairs} `)] };
  const gap = /\r?\n[ \t]*$/.exec(text.slice(Math.max(0, neighbour.offset - 200), neighbour.offset))?.[0] ?? " ";
  const edit =
    where === "first" ? inserting(neighbour.offset, `${pairs},${gap}`) : inserting(endOf(neighbour), `,${gap}${pairs}`);
  return { title, edits: [edit] };
}

/** Gives a key of an object this value, whether or not it has the key. */
export function setKey(text: string, object: Node, name: string, json: string): Fix {
  const pair = `${JSON.stringify(name)}: ${json}`;
  const value = findNodeAtLocation(object, [name]);
  return value
    ? { title: `Change to ${shortened(pair, 100)}`, edits: [replacing(value, json)] }
    : addKeys(text, object, pair);
}

export function applyEdits(text: string, edits: TextEdit[]): string {
  let [result, done] = ["", 0];
  for (const { span, text: inserted } of edits.toSorted((a, b) => a.span.offset - b.span.offset)) {
    result += text.slice(done, span.offset) + inserted;
    done = endOf(span);
  }
  return result + text.slice(done);
}
