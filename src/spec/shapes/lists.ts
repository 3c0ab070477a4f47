import type { Node } from "jsonc-parser";
import { endOf, replacing } from "../edits";
import type { Reading } from "../reading";
import { chained, type Sweep } from "../sweep";
import { quoted } from "../wording";
import { defaultsAmong, type Offer, type Place } from "./offers";
import { keyOf, reportMismatch, type JsonShape } from "./shape";

export function list<T>(item: JsonShape<T>, takes: string, { mayBeEmpty = false } = {}): JsonShape<T[]> {
  return {
    takes,
    item,
    schema: { items: item.schema },
    offers: (place) => listOffers(item, place),
    read(node, reading) {
      if (node.type !== "array") {
        const meant = node.type === "null" ? undefined : `[${reading.textOf(node)}]`;
        return reportMismatch(node, reading, `${takes}, in square brackets`, meant);
      }
      if (node.children!.length === 0 && !mayBeEmpty) {
        return reading.report(node, `${keyOf(node)} is an empty list: add ${item.takes}.`, { unfinished: true });
      }
      if (hasThousandsCommas(node, reading)) return;
      return node.children!.map((child) => item.read(child, reading)).filter((value) => value !== undefined);
    },
  };
}

function listOffers(item: JsonShape<unknown>, place: Place): Offer[] {
  const items = defaultsAmong(item.offers({ ...place, parent: undefined }));
  return items.map(({ text }) => ({
    label: "list",
    text: `[${text}]`,
    isExample: true,
    group: "list",
  }));
}

/** One sweep, or a list of them that follow each other. */
export function oneOrMore<T>(
  item: JsonShape<Sweep<T>>,
  takes = `${item.takes}, or a list of them`,
): JsonShape<Sweep<T>> {
  const items = list(item, takes);
  return {
    ...item,
    takes,
    item,
    schema: { ...item.schema, items: item.schema },
    offers: (place) => [...item.offers(place), ...items.offers(place)],
    read(node, reading) {
      if (node.type !== "array") return item.read(node, reading);
      const sweeps = items.read(node, reading);
      return sweeps && chained(sweeps);
    },
  };
}

/** JSON reads [100, 1,500] as three numbers. A comma before three digits, where others have a space, is reported. */
function hasThousandsCommas({ children: items = [] }: Node, reading: Reading): boolean {
  const { text } = reading;
  if (!items.some((item, index) => index > 0 && /\s/.test(text[item.offset - 1]))) return false;
  const pattern = /[1-9]\d{0,2}(,\d{3})+(?![\d.e])/iy;
  const spans = items.flatMap(({ type, offset }, index) => {
    pattern.lastIndex = offset;
    const continues = index > 0 && endOf(items[index - 1]) + 1 === offset;
    const written = type === "number" && !continues && pattern.exec(text)?.[0];
    return written ? [{ offset, length: written.length, written }] : [];
  });
  if (spans.length === 0) return false;
  const edits = spans.map((span) => replacing(span, span.written.replaceAll(",", "")));
  const message =
    `${quoted(spans[0].written)} would be read as several numbers. Write ${edits[0].text}, ` +
    "or if they are several, put a space after each comma.";
  reading.report(spans[0], message, { fix: { title: "Remove the commas between thousands", edits } });
  return true;
}
