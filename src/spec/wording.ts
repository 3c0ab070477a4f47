import { distance } from "fastest-levenshtein";

export function shortened(text: string, length = 60): string {
  return text.length > length ? `${text.slice(0, length - 1).replace(/\p{Surrogate}$/u, "")}…` : text;
}

/** A user's text, on one line and marked off from the sentence around it. */
export function quoted(text: string): string {
  return `\`${shortened(text).replace(/\s/g, " ")}\``;
}

/** Writes a list as "a, b or c". */
export function joined(items: readonly string[], conjunction = "or"): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

export function oneOf(options: readonly string[], conjunction = "or"): string {
  const most = 25;
  return joined([...options.slice(0, most).map(quoted), ...(options.length > most ? ["others"] : [])], conjunction);
}

/** What is left of a name when letter case, spaces and the marks between words do not count. */
export function folded(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_\p{Pd}\p{Cf}]/gu, "");
}

/** Swapping two neighbours is one slip, and so is a plural. */
function slipsBetween(word: string, name: string): number {
  const edits = distance(word, name);
  const singular = (text: string): string => text.replace(/ies$/, "y");
  const first = [...word].findIndex((letter, index) => letter !== name[index]);
  const swapped = word.slice(0, first) + word[first + 1] + word[first] + word.slice(first + 2);
  return edits > 1 && (swapped === name || singular(word) === singular(name)) ? 1 : edits;
}

/**
 * The option that was plainly meant: the only one a slip or two away, or the only one that starts with the word.
 * Other digits are no slip: "2-failure" is not "k-failure", nor "may-2.csv" "may-1.csv".
 */
export function likeliest(written: string, options: readonly string[]): string | undefined {
  const word = folded(shortened(written));
  const digitsOf = (text: string): string => text.replace(/\D/g, "");
  const candidates = options
    .slice(0, 1000)
    .map((option) => ({ option, name: folded(shortened(option)) }))
    .filter(({ name }) => digitsOf(word) === "" || digitsOf(word) === digitsOf(name));
  const [best, second] = candidates
    .map(({ option, name }) => ({ option, slips: slipsBetween(word, name) }))
    .sort((a, b) => a.slips - b.slips);
  const allowed = word.length < 3 ? 0 : word.length < 8 ? 1 : 2;
  if (best?.slips <= allowed) return best.slips > 0 && second?.slips === best.slips ? undefined : best.option;
  const longer = candidates.filter(({ name }) => word.length > 3 && name.startsWith(word));
  return longer.length === 1 ? longer[0].option : undefined;
}

/** The end of a sentence about a word that is not among the options. */
export function advice(written: string, options: readonly string[]): string {
  const meant = likeliest(written, options);
  return meant === undefined ? `use ${oneOf(options)}.` : `did you mean ${quoted(meant)}?`;
}

/** Returns a function that passes names through, adding " #2", " #3" and so on to those that it has seen. */
export function distinctNames(): (name: string) => string {
  const uses = new Map<string, number>();
  return (name) => {
    let distinct = name;
    while (uses.has(distinct)) {
      uses.set(name, uses.get(name)! + 1);
      distinct = `${name} #${uses.get(name)}`;
    }
    uses.set(distinct, 1);
    return distinct;
  };
}
