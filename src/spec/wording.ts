import { distance } from "fastest-levenshtein";

export function shortened(text: string, length = 60): string {
  return text.length > length ? `${text.slice(0, length - 1).replace(/\p{Surrogate}$/u, "")}…` : text;
}

/** A user's text, on one line and marked off from the sentence around it. */
export function quoted(text: string): string {
  return `\`${shortened(text).replace(/\s/g, " ")}\``;
}

/** "a, b or c". */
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

/** The option that was probably meant: one a few slips away, or the only one that starts the same. */
export function likeliest(written: string, options: readonly string[]): string | undefined {
  const word = folded(shortened(written));
  const candidates = options.slice(0, 1000).map((option) => ({ option, name: folded(shortened(option)) }));
  const [best, second] = candidates
    .map(({ option, name }) => ({ option, edits: distance(word, name) }))
    .sort((a, b) => a.edits - b.edits);
  const slips = word.length < 3 ? 0 : Math.max(word.length < 4 ? 1 : 2, Math.round(word.length / 3));
  if (best?.edits <= slips) return second?.edits === best.edits && best.edits > 0 ? undefined : best.option;
  const starts = (long: string, short: string): boolean => short.length > 3 && long.startsWith(short);
  const alike = candidates.filter(({ name }) => starts(name, word) || starts(word, name));
  return alike.length === 1 ? alike[0].option : undefined;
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
