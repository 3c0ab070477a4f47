import { hasThousandsCommas } from "./thousands";
import { chained, type Sweep } from "../sweep";
import { keyOf, reportMismatch, type Shape } from "./shape";

export function list<T>(item: Shape<T>, takes: string, { mayBeEmpty = false } = {}): Shape<T[]> {
  return {
    takes,
    hints: { items: item.hints, defaultSnippets: [{ label: "[ ]", bodyText: "[$1]" }] },
    read(node, reading) {
      if (node.type !== "array") return reportMismatch(node, reading, `${takes}, in square brackets`);
      if (node.children!.length === 0 && !mayBeEmpty) {
        return reading.report(node, `${keyOf(node)} is an empty list: add ${item.takes}.`);
      }
      if (hasThousandsCommas(node, reading)) return;
      return node.children!.map((child) => item.read(child, reading)).filter((value) => value !== undefined);
    },
  };
}

/** One sweep, or a list of them that follow each other. */
export function oneOrMore<T>(item: Shape<Sweep<T>>, takes = `${item.takes}, or a list of them`): Shape<Sweep<T>> {
  const items = list(item, takes);
  return {
    takes,
    hints: { ...item.hints, items: item.hints },
    read(node, reading) {
      if (node.type !== "array") return item.read(node, reading);
      const sweeps = items.read(node, reading);
      return sweeps && chained(sweeps);
    },
  };
}
