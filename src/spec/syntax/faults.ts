// Why a text is not JSON: one fault for each mistake, at its cause.
import { group } from "d3-array";
import { changeTo, endOf, replacing } from "../edits";
import { bracketFault } from "./brackets";
import { checkGrammar, type SyntaxFault } from "./grammar";
import { type Token, tokensOf } from "./tokens";

export function syntaxFaultsOf(text: string): SyntaxFault[] {
  const all = tokensOf(text);
  const slips = all.filter(({ slip }) => slip);
  const tokens = all.filter(({ kind }) => kind !== "skipped");
  const { faults, stop } = checkGrammar(tokens);

  const unclosed = slips.find(({ slip }) => slip!.name === "open quotes");
  if (unclosed && (stop || faults.length > 0 || slips.length > 1)) return [missingQuote(text, unclosed, slips)];
  // After a slip whose meaning is unclear, the tokens are a guess.
  if (slips.some(({ slip }) => slip!.meant === undefined)) return firstOfEachLine(text, slipFaults(slips));
  if (!stop) return firstOfEachLine(text, [...slipFaults(slips), ...faults]);
  if (slips.length > 0) return firstOfEachLine(text, slipFaults(slips));

  const { offset, length } = tokens[Math.min(stop.place, tokens.length - 1)];
  const last = bracketFault(text, tokens, stop) ?? { offset, length, message: stop.message };
  // A comma just before the stop would put nothing right.
  const earlier = faults.filter(({ offset }) => offset < Math.min(last.offset, tokens[stop.place - 1]?.offset));
  return firstOfEachLine(text, [...earlier, last]);
}

/** Each fault has the fix for all the slips of its name, such as the curly quotes of a pasted text. */
function slipFaults(tokens: Token[]): SyntaxFault[] {
  return [...group(tokens, ({ slip }) => slip!.name)].flatMap(([name, alike]) => {
    const edits = alike.flatMap((token) =>
      token.slip!.meant === undefined ? [] : replacing(token, token.slip!.meant),
    );
    const isOne = edits.length === 1 && edits[0].text.trim() !== "";
    const fix = isOne ? changeTo(edits[0].span, edits[0].text) : { title: `Fix the ${name}`, edits };
    return alike.map(({ offset, length, slip }) => ({
      offset,
      length,
      message: slip!.message,
      fix: slip!.meant === undefined ? undefined : fix,
    }));
  });
}

/** One quote too few turns the rest of its line inside out. It has a fix if a place for it makes the text whole. */
function missingQuote(text: string, unclosed: Token, slips: Token[]): SyntaxFault {
  const start = text.lastIndexOf("\n", unclosed.offset) + 1;
  const line = /.{0,500}/y.exec(text.slice(start))![0];
  const places = [...line.matchAll(/(?<=[\w)])(?=\s*[:,\]}])|(?<=[:,[{]\s*|^\s*)(?=\w)/g)].map(
    ({ index }) => start + index,
  );
  const withQuote = (place: number, from = 0, to = text.length): Token[] =>
    tokensOf(`${text.slice(from, place)}"${text.slice(place, to)}`).filter(
      ({ kind, slip }) => kind !== "skipped" || slip,
    );
  const end = start + line.length;
  // A text is short and plain: a longer one would take in the marks after it.
  const isPlain = (place: number): boolean =>
    /"[\w .-]*$/.test(text.slice(start, place)) || /^[\w .-]*"/.test(text.slice(place, end));
  const place = places
    .filter((place) => isPlain(place) && !withQuote(place, start, end).some(({ slip }) => slip))
    .slice(0, 3)
    .find((place) => {
      const { faults, stop } = checkGrammar(withQuote(place));
      return !stop && faults.length === 0;
    });
  const message = 'A `"` is missing on this line.';
  const first = slips.find(({ offset }) => offset >= start)!;
  if (place === undefined) return { offset: first.offset, length: endOf(unclosed) - first.offset, message };
  const fix = { title: 'Add the "', edits: [replacing({ offset: place, length: 0 }, '"')] };
  return { offset: Math.max(start, place - 1), length: 2, message, fix };
}

/** A line's later faults often follow from its first. */
function firstOfEachLine(text: string, faults: SyntaxFault[]): SyntaxFault[] {
  const sorted = faults.toSorted((a, b) => a.offset - b.offset);
  return sorted.filter(
    ({ offset }, index) => index === 0 || /[\r\n]/.test(text.slice(sorted[index - 1].offset, offset)),
  );
}
