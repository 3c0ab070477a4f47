import { findNodeAtOffset, type Node } from "jsonc-parser";
import { applyEdits, endOf, replacing } from "../edits";
import type { Files, Span, TextEdit } from "../experiment";
import { trialFiles } from "../trial-files";
import { parseJson } from "../json";
import { asSnippet, defaultsAmong, isWord, type Offer, type Place } from "../shapes/offers";
import { hasKey } from "../shapes/objects";
import { helpOn } from "../shapes/record";
import { type Token, tokensOf } from "../syntax/tokens";
import { joined, shortened } from "../wording";
import { fieldsIn, holderOf, shapeAt } from "./shape-at";
import { type Slot, slotAt } from "./slot";
import { acceptedAmong } from "./trials";

export interface Completion extends Insertion {
  label: string;
  detail?: string;
  /** The help is Markdown. */
  help?: string;
  isKey: boolean;
  /** Whether the snippet's first placeholder is one choice of several, so that the list should open again there. */
  opensList: boolean;
}

interface Insertion {
  /**
   * The span that the snippet replaces holds the cursor, and starts at the same offset for all the completions of a
   * list.
   */
  span: Span;
  snippet: string;
  /** The snippet needs these edits besides, such as a comma. */
  edits: TextEdit[];
}

type Candidate = Offer & { opensList?: boolean; edits?: TextEdit[] };

/** This text stands at the cursor while the text is parsed. */
const probe = '"\\u2038"';

/** `nearby` has the files beside and below the spec, as paths from its folder. */
export function completionsAt(text: string, cursor: number, allFiles: Files, nearby: string[]): Completion[] {
  const slot = slotAt(text, cursor);
  if (!slot) return [];
  const { span, before, after, edits, kind } = slot;
  const stand = kind === "property" ? `${probe}: 0` : probe;
  const probed = applyEdits(text, [...edits, replacing(span, before + stand + after)]);
  const start = span.offset + edits.length + before.length;
  const { root } = parseJson(probed);
  const node = root && findNodeAtOffset(root, start);
  if (node?.offset !== start) return [];

  const files = trialFiles(allFiles, text, nearby);
  const place = { parent: holderOf(node), files, nearby };
  const typed = text.slice(span.offset, endOf(span));
  const offers = kind === "value" ? valueCandidates(node, place, typed) : keyCandidates(place, kind);
  // A comma that is yet to be written cannot be removed.
  const candidates = offers.map((offer) => (after ? offer : withRemovals(offer, probed, place)));
  const accepted = acceptedAmong(candidates, probed, { offset: start, length: stand.length }, node, files);
  const inText = ({ span: { offset, length }, text }: TextEdit): TextEdit =>
    replacing({ offset: offset > start ? offset - stand.length + span.length : offset, length }, text);
  return accepted.map(({ label, detail, help, text, opensList = false, edits: removals = [] }) => {
    const insertion = { span, snippet: asSnippet(before + text + after), edits: [...edits, ...removals.map(inText)] };
    return { label, detail, help, isKey: kind !== "value", opensList, ...forEditor(insertion, typed, cursor) };
  });
}

/**
 * Gives the same change in a form that an editor takes well. Quotes that are there already are left alone where they can be,
 * as a placeholder lies between them, and an edit that reaches outside it ends its snippet.
 */
function forEditor({ span, snippet, edits }: Insertion, typed: string, cursor: number): Insertion {
  let [start, end] = [span.offset, endOf(span)];
  // An edit that starts at the cursor is not moved along by what is typed next, so the snippet takes it over.
  const adjacent = edits.find(({ span }) => span.offset === end && end === cursor && span.length > 0);
  const others = edits.filter((edit) => edit !== adjacent);
  if (typed.startsWith('"') && cursor > start) {
    if (snippet.startsWith('"')) snippet = snippet.slice(1);
    else others.push(replacing({ offset: start, length: 1 }, ""));
    start++;
  }
  if (adjacent) end = endOf(adjacent.span);
  else if (typed.endsWith('"') && cursor < end && snippet.endsWith('"'))
    [snippet, end] = [snippet.slice(0, -1), end - 1];
  return { span: { offset: start, length: end - start }, snippet, edits: others };
}

function withRemovals(offer: Candidate, text: string, { parent }: Place): Candidate {
  const { removesKeys = [], detail } = offer;
  if (removesKeys.length === 0) return offer;
  return {
    ...offer,
    detail: [detail, `removes ${shortened(joined(removesKeys, "and"))}`].filter(Boolean).join(", "),
    edits: removeKeys(text, parent!, removesKeys),
  };
}

/** Takes keys out of an object that keeps at least one. Each comma is an edit of its own, and comments stay. */
function removeKeys(text: string, object: Node, names: string[]): TextEdit[] {
  const properties = object.children!;
  const goes = ({ children }: Node): boolean => names.includes(children![0].value);
  const tokensBetween = (start: number, end: number): Token[] =>
    tokensOf(text.slice(start, end)).map((token) => ({ ...token, offset: start + token.offset }));
  const gaps = [{ offset: object.offset, length: 1 }, ...properties].map((span, index) =>
    tokensBetween(endOf(span), properties[index]?.offset ?? endOf(object)),
  );
  const commas = gaps.slice(1).map((gap) => gap.find(({ kind }) => kind === ","));
  const lastKept = properties.findLastIndex((property) => !goes(property));
  return properties.flatMap((property, index) => {
    const spans: (Span | undefined)[] = [];
    if (goes(property)) {
      // The line break that ends a comment has to stay.
      const isAfterComment = gaps[index].some(({ offset }) => text[offset] === "/");
      const offset = isAfterComment ? property.offset : text.slice(0, property.offset).trimEnd().length;
      spans.push({ offset, length: endOf(property) - offset });
    }
    if (goes(property) || (index === lastKept && !commas.at(-1))) spans.push(commas[index]);
    return spans.flatMap((span) => (span ? replacing(span, "") : []));
  });
}

function valueCandidates(node: Node, place: Place, typed: string): Candidate[] {
  // Tab or Enter after a number must not swap it for something else.
  if (/^[-\d.]/.test(typed)) return [];
  const isInTheWay = ({ isExample, text }: Offer): boolean =>
    !!isExample && typed !== "" && !(/^""?$/.test(typed) && text.startsWith('"'));
  return (shapeAt(node)?.offers(place) ?? []).filter((offer) => !isInTheWay(offer));
}

/** A new key comes with a value to type over: the first of its values that is accepted. */
function keyCandidates(place: Place, kind: Slot["kind"]): Candidate[] {
  const fields = Object.entries(fieldsIn(place.parent!, place)).filter(([name]) => !hasKey(place.parent, name));
  fields.sort(([, a], [, b]) => Number(!!b.required) - Number(!!a.required));
  return fields.flatMap(([name, field]) => {
    const key = { label: name, help: helpOn(field), group: name };
    if (kind === "key") return [{ ...key, text: JSON.stringify(name) }];
    const offers = field.shape.offers(place);
    const opensList = offers.some(isWord) || field.shape.item?.offers(place).some(isWord);
    return defaultsAmong(offers).map(({ text }) => ({
      ...key,
      text: `${JSON.stringify(name)}: ${text}`,
      opensList: opensList && /^\[?"/.test(text),
    }));
  });
}
