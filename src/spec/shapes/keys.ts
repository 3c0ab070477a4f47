// The keys that an object lacks or should not have, with their fixes.
import type { Node } from "jsonc-parser";
import { addKeys, replacing } from "../edits";
import { keyMeantBy } from "../other-names";
import type { Reading } from "../reading";
import { fileToName } from "../trial-files";
import { joined, likeliest, oneOf, quoted } from "../wording";
import { hasKey, headOf } from "./objects";
import { blank, defaultsAmong, type Offer, type Place, withoutBlanks } from "./offers";
import type { Field } from "./shape";

type AnyFields = Record<string, Field<unknown>>;

export function reportUnknownKeys(
  keys: Node[],
  noun: string,
  names: string[],
  absent: string[],
  reading: Reading,
): void {
  const renamed = new Map<string, Node>();
  for (const key of keys) {
    const meant = reading.isFull ? undefined : (likeliest(key.value, names) ?? keyMeantBy(key.value, names));
    if (meant !== undefined && absent.includes(meant) && !renamed.has(meant)) renamed.set(meant, key);
    else {
      const advice = meant === undefined ? `use ${oneOf(names)}.` : `${quoted(meant)} is, and is here already.`;
      reading.report(key, `${quoted(key.value)} is not a key of ${noun}: ${advice}`);
    }
  }
  if (renamed.size === 0) return;
  const [meant, wrong] = [[...renamed.keys()], [...renamed.values()]];
  const subject = `${oneOf(
    wrong.map(({ value }) => value),
    "and",
  )} ${wrong.length > 1 ? "are not keys" : "is not a key"}`;
  const texts = meant.map((name) => JSON.stringify(name));
  const fix = {
    title: `Change to ${joined(texts, "and")}`,
    edits: wrong.map((key, index) => replacing(key, texts[index])),
  };
  reading.report(wrong[0], `${subject} of ${noun}: did you mean ${oneOf(meant, "and")}?`, { fix });
}

export function reportMissingKeys(
  node: Node,
  noun: string,
  fields: AnyFields,
  absent: string[],
  reading: Reading,
): void {
  const missing = absent.filter((name) => fields[name].required);
  if (missing.length === 0) return;
  const [example] = requiredKeys(fields, reading.placeIn(node));
  const message =
    missing.length === 1
      ? `${quoted(missing[0])} is missing from ${noun}: add ${fields[missing[0]].shape.takes}.`
      : `${oneOf(missing, "and")} are missing from ${noun}.`;
  const fix = example && addKeys(reading.text, node, withoutBlanks(example.text).replaceAll("\t", "  "));
  reading.report(headOf(node), message, { fix, unfinished: true });
}

/** Keys and values as JSON, without the brackets. */
type Pairs = Omit<Offer, "label">;

const mostFiles = 8;

/**
 * The required keys that an object lacks, with values to type over: one way, or one for each file that could be
 * named.
 */
export function requiredKeys(fields: AnyFields, place: Place): Pairs[] {
  const missing = Object.keys(fields).filter((name) => fields[name].required && !hasKey(place.parent, name));
  const write = (file?: string): string =>
    missing
      .map((name) => `"${name}": ${name === "file" ? file : defaultsAmong(fields[name].shape.offers(place))[0].text}`)
      .join(", ");
  if (!missing.includes("file")) return [{ text: write() }];
  const files = fields.file.shape
    .offers(place)
    .slice(0, mostFiles)
    .flatMap((offer) => defaultsAmong([offer]));
  return [
    ...files.map(({ label, text }) => ({ text: write(text), detail: label })),
    { text: write(blank(fileToName)), isLastResort: true },
  ];
}
