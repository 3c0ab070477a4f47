// What is being typed at the cursor, in text that may be unfinished.
import { endOf, inserting } from "../edits";
import type { Span, TextEdit } from "../experiment";
import { endsValue, isCloser, isOpener, startsValue } from "../syntax/grammar";
import { type Token, tokensOf } from "../syntax/tokens";

export interface Slot {
  /** A "property" is a key that has no colon yet. */
  kind: "key" | "property" | "value";
  /** The span that a completion replaces holds the cursor, and is on one line. */
  span: Span;
  /** The commas that a completion must bring: straight before and after itself, or after an earlier value. */
  before: string;
  after: string;
  edits: TextEdit[];
}

/** Returns undefined where nothing can be typed, as in a comment. */
export function slotAt(text: string, cursor: number): Slot | undefined {
  const all = tokensOf(text);
  const isComment = ({ kind, offset, length }: Token): boolean =>
    kind === "skipped" &&
    text[offset] === "/" &&
    offset < cursor &&
    cursor < offset + length + (text[offset + 1] === "/" ? 1 : 0);
  if (all.some(isComment)) return;

  const word = all.find(
    (token) => ["string", "scalar"].includes(token.kind) && token.offset <= cursor && cursor <= endOf(token),
  );
  // A quote that is not closed takes in the rest of its line, which is not to be replaced.
  const end = !word ? cursor : word.slip?.name === "open quotes" ? cursor : endOf(word);
  const span = { offset: word?.offset ?? cursor, length: end - (word?.offset ?? cursor) };
  const isToken = ({ kind }: Token): boolean => kind !== "skipped";
  const earlier = all.filter((token) => isToken(token) && endOf(token) <= span.offset);
  const [next, second] = tokensOf(text.slice(end, end + 1000)).filter(isToken);

  const open: Token[] = [];
  for (const token of earlier) {
    if (isOpener(token)) open.push(token);
    if (isCloser(token)) open.pop();
  }
  const previous = earlier.at(-1);
  if (open.length === 0 && (previous || next)) return;
  const isValue = previous?.kind === ":" || open.at(-1)?.kind !== "{";
  const needsComma = previous !== undefined && endsValue(previous);
  const isAdjacent = needsComma && endOf(previous) === span.offset;
  // The key's own value follows, so a second one cannot go here.
  if (previous?.kind === ":" && next && startsValue(next) && second?.kind !== ":") return;
  return {
    kind: isValue ? "value" : next?.kind === ":" ? "key" : "property",
    span,
    before: isAdjacent ? ", " : "",
    after: next && startsValue(next) ? "," : "",
    edits: needsComma && !isAdjacent ? [inserting(endOf(previous), ",")] : [],
  };
}
