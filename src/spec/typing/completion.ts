import { findNodeAtOffset, type Node } from "jsonc-parser";
import { applyEdits, endOf, replacing } from "../edits";
import type { Files, Span, TextEdit } from "../experiment";
import { trialFiles } from "../trial-files";
import { parseJson } from "../json";
import { asSnippet, defaultsAmong, isWord, type Offer, type Place } from "../shapes/offers";
import { hasKey } from "../shapes/objects";
import { helpOn } from "../shapes/record";
import { fieldsIn, holderOf, shapeAt } from "./shape-at";
import { type Slot, slotAt } from "./slot";
import { acceptedAmong } from "./trials";

export interface Completion {
  label: string;
  detail?: string;
  /** Markdown. */
  help?: string;
  isKey: boolean;
  snippet: string;
  /** Whether its first placeholder is one choice of several, so that the list should open again there. */
  opensList: boolean;
}

export interface Completions {
  /** What each replaces. */
  span: Span;
  /** What each needs besides. */
  edits: TextEdit[];
  items: Completion[];
}

type Candidate = Offer & { opensList?: boolean };

/** Stands at the cursor while the text is parsed. */
const probe = '"\\u2038"';

/** `nearby` has the files beside and below the spec, as paths from its folder. */
export function completionsAt(
  text: string,
  cursor: number,
  allFiles: Files,
  nearby: string[],
): Completions | undefined {
  const slot = slotAt(text, cursor);
  if (!slot) return;
  const { span, before, after, edits, kind } = slot;
  const stand = kind === "property" ? `${probe}: 0` : probe;
  const probed = applyEdits(text, [...edits, replacing(span, before + stand + after)]);
  const start = span.offset + edits.length + before.length;
  const { root } = parseJson(probed);
  const node = root && findNodeAtOffset(root, start);
  if (node?.offset !== start) return;

  const files = trialFiles(allFiles, text, nearby);
  const place = { parent: holderOf(node), files, nearby };
  const typed = text.slice(span.offset, endOf(span));
  const candidates = kind === "value" ? valueCandidates(node, place, typed) : keyCandidates(place, kind);
  const accepted = acceptedAmong(candidates, probed, { offset: start, length: stand.length }, node, files);
  const items = accepted.map(({ label, detail, help, text, opensList = false }) => ({
    label,
    detail,
    help,
    isKey: kind !== "value",
    snippet: asSnippet(before + text + after),
    opensList,
  }));
  return { span, edits, items };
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
