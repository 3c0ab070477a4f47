// What completion may insert. Shapes offer freely: `completion.ts` tries each offer, and drops those that are refused.
import type { Node } from "jsonc-parser";
import type { Files } from "../experiment";

export interface Offer {
  label: string;
  /** The text is JSON, in which `blank` marks what to type over. After a key's value, it may go on with further keys. */
  text: string;
  /** These few words stand beside the label. */
  detail?: string;
  /** The help is Markdown. */
  help?: string;
  /** Whether the offer only stands for any value of its kind, and so would be in the way once something is typed. */
  isExample?: boolean;
  /** Of the offers in one group, only the first that is accepted is shown. */
  group?: string;
  /** Whether the offer is shown only if no other offer of its label is accepted. */
  isLastResort?: boolean;
  /** These keys beside the value have to go, as those of another type do. */
  removesKeys?: string[];
}

/** Where a value is wanted. */
export interface Place {
  /** The value goes in this object or list, unless that is yet to be written. */
  parent?: Node;
  files: Files;
  /** The files beside and below the spec, as paths from its folder. */
  nearby: string[];
}

// JSON escapes control characters, so no user's text can hold these.
const [blankStart, blankEnd] = ["\u0001", "\u0002"];
const blanks = new RegExp(`${blankStart}(.*?)${blankEnd}`, "gs");

/** A value to type over. A text's quotes stay outside the blank. */
export function blank(value: unknown): string {
  const json = JSON.stringify(value);
  return typeof value === "string" ? `"${blankStart}${json.slice(1, -1)}${blankEnd}"` : blankStart + json + blankEnd;
}

/** Writes JSON on one line, with a blank for each value but a `type`. */
export function withBlanks(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(withBlanks).join(", ")}]`;
  if (typeof value !== "object") return blank(value);
  const pairs = Object.entries(value!).map(
    ([key, item]) => `${JSON.stringify(key)}: ${key === "type" ? JSON.stringify(item) : withBlanks(item)}`,
  );
  return `{ ${pairs.join(", ")} }`;
}

export function withoutBlanks(text: string): string {
  return text.replace(blanks, "$1");
}

/** Writes the blanks as placeholders, in the syntax of VS Code and the language server protocol. */
export function asSnippet(text: string): string {
  let count = 0;
  return text.replace(/[$}\\]/g, "\\$&").replace(blanks, (_, inside) => `\${${++count}:${inside}}`);
}

export function wordOffer(word: string | boolean, help?: string): Offer {
  return { label: String(word), text: JSON.stringify(word), help };
}

export function isWord({ text }: Offer): boolean {
  return /^("[^"]*"|true|false)$/.test(text) && withoutBlanks(text) === text;
}

/** The examples are alternatives, of which the first that is accepted is shown. */
export function examples(group: string, values: unknown[]): Offer[] {
  return values.map((value) => {
    const text = withBlanks(value);
    const isScalar = typeof value !== "object";
    return { label: isScalar ? String(value) : group, text, isExample: true, group };
  });
}

/** Where a value has to be chosen for the user, single values come first, as they are the easiest to type over. */
export function defaultsAmong(offers: Offer[]): Offer[] {
  const rank = (offer: Offer): number => (offer.group === "number" ? 0 : isWord(offer) ? 1 : 2);
  return offers
    .toSorted((a, b) => rank(a) - rank(b))
    .map((offer) => (isWord(offer) ? { ...offer, text: blank(JSON.parse(offer.text)) } : offer));
}
