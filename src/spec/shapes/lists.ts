import { chained, type Sweep } from "../sweep";
import { defaultsAmong, type Offer, type Place } from "./offers";
import { keyOf, reportMismatch, type Shape } from "./shape";
import { hasThousandsCommas } from "./thousands";

export function list<T>(item: Shape<T>, takes: string, { mayBeEmpty = false } = {}): Shape<T[]> {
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

function listOffers(item: Shape<unknown>, place: Place): Offer[] {
  const items = defaultsAmong(item.offers({ ...place, parent: undefined }));
  return items.map(({ text }) => ({
    label: "list",
    text: `[${text}]`,
    isExample: true,
    group: "list",
  }));
}

/** One sweep, or a list of them that follow each other. */
export function oneOrMore<T>(item: Shape<Sweep<T>>, takes = `${item.takes}, or a list of them`): Shape<Sweep<T>> {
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
