// Completion of a `data` prior's file, headers and tests, from what the file holds.
import { sort } from "d3-array";
import { findNodeAtLocation, type Node } from "jsonc-parser";
import { oneLineJson } from "../../text/json";
import { limits } from "../limits";
import { hasKey } from "../shapes/objects";
import { blank, examples, type Offer, type Place, withBlanks, wordOffer } from "../shapes/offers";
import { isCutShort } from "../trial-files";
import { describeArms } from "./arms";
import { type Attempt, inFull } from "./attempts";
import { type Role, writtenKeys } from "./columns";
import { guessKnownTests } from "./guesses";
import { likeliestLayout } from "./layout";
import { isNumber } from "./numbers";
import { type ColumnProfile, holdsNumbersFor, profileOf, profilesOf, valuesIn } from "./profiles";
import { readableWays } from "./proposals";
import { rankFor } from "./vocabulary";

const mostValues = 20;

function bytesNamed(name: unknown, { files }: Place): Uint8Array | undefined {
  try {
    return typeof name === "string" ? files.read(files.resolve(name), limits.fileBytes.most) : undefined;
  } catch {
    return undefined;
  }
}

/** The file of the prior that this place is in. */
function bytesAround(place: Place): Uint8Array | undefined {
  const isPrior = (node: Node): boolean => hasKey(node, "file") && findNodeAtLocation(node, ["type"])?.value === "data";
  let prior = place.parent;
  while (prior && !isPrior(prior)) prior = prior.parent;
  return prior && bytesNamed(findNodeAtLocation(prior, ["file"])?.value, place);
}

export function profilesAround(place: Place): ColumnProfile[] {
  const bytes = bytesAround(place);
  return bytes ? profilesOf(bytes) : [];
}

const totalsOf = ({ arms }: Attempt, bytes: Uint8Array): string =>
  `${describeArms(arms!)}${isCutShort(bytes) ? ", in its first lines" : ""}`;

/** A file's name, and after it the keys that the file needs, unless it could be read in several ways. */
export function dataFileOffer(name: string, place: Place): Offer {
  const bytes = hasKey(place.parent, "columns") ? undefined : bytesNamed(name, place);
  const layout = bytes && likeliestLayout(bytes);
  const ways = layout && !inFull({ columns: {} }, layout) ? readableWays(bytes) : [];
  if (ways.length !== 1 || Object.keys(ways[0].query).some((key) => hasKey(place.parent, key))) return wordOffer(name);
  return {
    label: name,
    text: [blank(name), ...writtenKeys(ways[0].query)].join(", "),
    detail: totalsOf(ways[0], bytes!),
  };
}

export function columnsOffers(place: Place): Offer[] {
  const bytes = bytesAround(place);
  return (bytes ? readableWays(bytes) : []).map((way) => {
    const { columns, ...others } = way.query;
    const more = writtenKeys(Object.fromEntries(Object.entries(others).filter(([key]) => !hasKey(place.parent, key))));
    return {
      label: [oneLineJson(columns), ...more].join(", "),
      text: [withBlanks(columns), ...more].join(", "),
      detail: totalsOf(way, bytes!),
    };
  });
}

/** The headers above values that could have this role, with the likeliest first. */
export function headerOffers(role: Role, place: Place): Offer[] {
  const possible = profilesAround(place).filter((column) =>
    role === "arm" ? column.kind !== "rates" : holdsNumbersFor(role, column),
  );
  return sort(possible, ({ header, kind }) => Math.min(rankFor(role, header), kind === "text" ? 100 : 200)).map(
    (column) => ({ ...wordOffer(column.header), detail: valuesIn(column) }),
  );
}

/** The tests that the file's words and codes suggest for a count. */
export function outcomeTestOffers(role: Role, place: Place): Offer[] {
  const guesses = profilesAround(place).flatMap((column) => guessKnownTests(column));
  const tests = new Set(guesses.flatMap(({ columns }) => (columns[role] ? JSON.stringify(columns[role]) : [])));
  return [...tests]
    .map((json) => JSON.parse(json))
    .map((test) => ({ label: oneLineJson(test), text: withBlanks(test), isExample: true }));
}

/** A test of each column, with the columns of words first. */
export function lineTestOffers(place: Place): Offer[] {
  return sort(profilesAround(place), ({ kind }) => Number(kind !== "text"))
    .slice(0, mostValues)
    .map((column) => {
      const test = { [column.header]: holdsWords(column) ? (column.distinct[0] ?? "") : { atLeast: 0 } };
      return { label: oneLineJson(test), text: withBlanks(test), isExample: true };
    });
}

const holdsWords = ({ cells }: ColumnProfile): boolean => !cells.some(isNumber);

/** Bounds that some of a column's numbers pass and some fail, as far as there are such. */
export function boundOffers(header: string, place: Place): Offer[] {
  const values = profileOf(profilesAround(place), header)?.values.filter((value) => !Number.isNaN(value)) ?? [];
  const sorted = sort(new Set(values));
  return examples("number", [sorted[Math.floor(sorted.length / 2)] ?? 1, sorted[0] ?? 0, (sorted.at(-1) ?? 0) + 1]);
}

/** The commonest words under a header, or for numbers, bounds. */
export function cellTestOffers(header: string, place: Place): Offer[] {
  const column = profileOf(profilesAround(place), header);
  if (!column) return [];
  const rule = (key: string, value: string): Offer => ({
    label: key,
    text: `{ "${key}": ${value} }`,
    isExample: true,
    group: key,
  });
  const bounds = ["below", "atLeast"].flatMap((key) => boundOffers(header, place).map(({ text }) => rule(key, text)));
  const words = column.distinct.slice(0, mostValues).map((cell) => wordOffer(cell));
  return [...(holdsWords(column) ? words : bounds), rule("not", blank(""))];
}
