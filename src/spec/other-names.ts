// The names that people bring from papers and other programs. They are never accepted, but give quick fixes.
import { folded, likeliest } from "./wording";

const otherKeys: Record<string, string[]> = {
  horizon: ["n", "t", "trials", "steps", "rounds"],
  prior: ["distribution", "f"],
  strategies: ["algorithms", "policies"],
  replicates: ["runs", "reps", "replications", "repetitions", "simulations"],
  arms: ["k", "pool"],
  delay: ["lag", "latency"],
  failureDelay: ["timeout"],
  batch: ["batchsize"],
  a: ["alpha", "α", "shape1"],
  b: ["beta", "β", "shape2"],
  min: ["low", "lower", "minimum"],
  max: ["high", "upper", "maximum"],
  rate: ["beta", "β"],
  target: ["zeta", "ζ"],
  label: ["name"],
  file: ["path", "csv"],
  where: ["filter"],
  runningTotals: ["cumulative"],
  pdf: ["density"],
  from: ["start"],
  to: ["end", "stop"],
  step: ["by"],
};

const otherTypes = new Map(
  Object.entries({
    recallingmrun: "m-run",
    staywithawinner: "1-failure",
    onefailure: "1-failure",
    confidenceboundtarget: "cbt",
    csv: "data",
  }),
);

export function keyMeantBy(written: string, keys: string[]): string | undefined {
  return keys.find((key) => Object.hasOwn(otherKeys, key) && otherKeys[key].includes(folded(written)));
}

/** A misspelt type, or one with its numbers in its name: "2-failure" has k = 2, and "beta(2, 3)" has a = 2 and b = 3. */
export function typeMeantBy(
  written: string,
  keysByType: Map<string, string[]>,
): { type: string; values: Record<string, number> } | undefined {
  const types = [...keysByType.keys()];
  const name =
    otherTypes.get(folded(written)) ?? written.replace(/[\s_-](sampling|strategy|algorithm|policy|distribution)$/i, "");
  const [call, called, list] = /^([^()]+)\(([\d.,\s]+)\)\s*$/.exec(name) ?? [];
  const type = likeliestType(called ?? name, types);
  if (type && !call) return { type, values: {} };
  if (type) {
    const [keys, numbers] = [keysByType.get(type)!, list.split(",").map(Number)];
    if (numbers.length > keys.length || numbers.some(Number.isNaN)) return;
    return { type, values: Object.fromEntries(numbers.map((number, index) => [keys[index], number])) };
  }
  const [digits] = /\d+/.exec(name) ?? [];
  for (const [type, keys] of digits ? keysByType : []) {
    const key = keys.find((key) => folded(name.replace(digits!, key)) === folded(type));
    if (key) return { type, values: { [key]: Number(digits) } };
  }
}

/** A word of a name may be cut short, as in "e-greedy". To drop a word is no slip: `greedy` is another strategy. */
function likeliestType(written: string, types: string[]): string | undefined {
  const name = written.replace(/[εϵ]/, "epsilon").replace("β", "beta");
  const [inFull, another] = types.filter((type) => abbreviates(folded(name), type.split("-")));
  if (inFull && !another) return inFull;
  const type = likeliest(name, types);
  const [first, ...rest] = name.split(/[\s_\p{Pd}]+/u);
  return first && type && folded(rest.join("")) === folded(type) ? undefined : type;
}

/** Whether the text is the start of each word in turn, and then all of the last. */
function abbreviates(text: string, [word, ...rest]: string[]): boolean {
  if (rest.length === 0) return text === word;
  return [...word].some(
    (_, last) => text.startsWith(word.slice(0, last + 1)) && abbreviates(text.slice(last + 1), rest),
  );
}

/** The one file nearby that has this name in another folder or letter case, or else a name much like it. */
export function fileMeantBy(written: string, nearby: string[]): string | undefined {
  if (nearby.includes(written)) return;
  const baseOf = (path: string): string => path.toLowerCase().split(/[/\\]/).at(-1)!;
  const stemOf = (path: string): string => baseOf(path).replace(/\.\w+$/, "");
  for (const partOf of [baseOf, stemOf]) {
    const meant = likeliest(partOf(written), [...new Set(nearby.map(partOf))]);
    const paths = nearby.filter((path) => partOf(path) === meant);
    if (paths.length > 0) return paths.length === 1 ? paths[0] : undefined;
  }
}
