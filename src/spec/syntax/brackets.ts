// A bracket too few or too many shows only lines later. This looks for the one change that puts the text right.
import { range } from "d3-array";
import { endOf, inserting, replacing } from "../edits";
import type { Span } from "../experiment";
import { checkGrammar, closerOf, endsValue, type GrammarCheck, isCloser, isOpener, type SyntaxFault } from "./grammar";
import type { Token, TokenKind } from "./tokens";

/** At this place among the tokens, so many are removed and these brackets put in. */
interface Repair {
  place: number;
  removed: 0 | 1;
  added: TokenKind[];
}

export function bracketFault(
  text: string,
  tokens: Token[],
  stop: NonNullable<GrammarCheck["stop"]>,
): SyntaxFault | undefined {
  // Each try goes through all the tokens.
  const mostRepairs = Math.min(60, Math.ceil(1e6 / tokens.length));
  const works = ({ place, removed, added }: Repair): boolean => {
    const brackets = added.map((kind) => ({ kind, offset: 0, length: 0 }));
    return !checkGrammar(tokens.toSpliced(place, removed, ...brackets)).stop;
  };
  const byLayout = repairsByLayout(text, tokens.slice(0, stop.place + 2))
    .slice(0, mostRepairs)
    .find(works);
  const repair = byLayout ?? repairsAtStop(tokens, stop).find(works);
  if (!repair) return;
  const fault = faultOf(repair, tokens);
  if (byLayout || repair.removed || repair.added[0] !== "}") return fault;
  // With no layout to go by, a `}` could as well belong after an earlier value, which would mean something else.
  const end = tokens.findLastIndex(({ kind }, place) => place < repair.place && kind !== "}");
  const earlier = range(Math.max(1, end - mostRepairs), end).filter((place) => endsValue(tokens[place - 1]));
  const isDoubtful = earlier.some((place) => works({ ...repair, place }));
  return isDoubtful ? { ...fault, message: "A closing `}` is missing, here or earlier.", fix: undefined } : fault;
}

/** The places where the indentation disagrees with the brackets. */
function repairsByLayout(text: string, tokens: Token[]): Repair[] {
  const repairs: Repair[] = [];
  const open: { kind: TokenKind; indent: number; line: number }[] = [];
  let [line, indent] = [0, 0];
  tokens.forEach((token, place) => {
    const gap = /[\r\n]([ \t]*)$/.exec(text.slice(place > 0 ? endOf(tokens[place - 1]) : 0, token.offset));
    const [top, lastIndent] = [open.at(-1), indent];
    if (gap) [line, indent] = [line + 1, gap[1].length];
    const afterValue = tokens[place - 1]?.kind === "," ? place - 1 : place;
    if (gap && top && (isCloser(token) ? indent < top.indent : indent <= top.indent)) {
      repairs.push({ place: afterValue, removed: 0, added: [closerOf(top.kind)] });
    }
    if (gap && indent > lastIndent && !isOpener(tokens[place - 1] ?? token)) {
      repairs.push({ place, removed: 0, added: ["{"] }, { place, removed: 0, added: ["["] });
    }
    if (top && token.kind === closerOf(top.kind) && top.line < line && indent > top.indent)
      repairs.push({ place, removed: 1, added: [] });
    if (isOpener(token)) open.push({ kind: token.kind, indent, line });
    if (isCloser(token)) open.pop();
  });
  return repairs;
}

function repairsAtStop(tokens: Token[], { place, open }: NonNullable<GrammarCheck["stop"]>): Repair[] {
  const closers = open.map(({ kind }) => closerOf(kind)).reverse();
  const token: Token | undefined = tokens[place];
  const beforeComma = (place: number): number => (tokens[place - 1]?.kind === "," ? place - 1 : place);
  if (!token) return [{ place: beforeComma(place), removed: 0, added: closers }];
  const lastValue = tokens.findLastIndex(({ kind }, index) => index < place && kind === ":") + 1;
  const listBegun: Repair = { place: lastValue, removed: 0, added: ["["] };
  if (isCloser(token)) {
    return [
      { place, removed: 1, added: closers.slice(0, 1) },
      { place: beforeComma(place), removed: 0, added: closers.slice(0, 1) },
      listBegun,
      { place, removed: 1, added: [] },
    ];
  }
  return [
    // Where a key stands in a list, the list should have ended, or an object begun.
    { place: beforeComma(Math.max(1, place - 1)), removed: 0, added: closers.slice(0, 1) },
    { place: Math.max(0, place - 1), removed: 0, added: ["{"] },
    // Here a key stands where another's value should be.
    { place: Math.min(tokens.length, place + 2), removed: 0, added: ["{"] },
    // Where an item stands in place of a key, the object should have ended, or a list begun.
    { place: beforeComma(place), removed: 0, added: closers.slice(0, 1) },
    listBegun,
  ];
}

function faultOf({ place, removed, added }: Repair, tokens: Token[]): SyntaxFault {
  const brackets = added.join("");
  const marking = ({ offset, length }: Span, message: string): SyntaxFault => ({ offset, length, message });
  if (removed) {
    const token = tokens[place];
    const [message, title] = brackets
      ? [`This \`${token.kind}\` should be a \`${brackets}\`.`, `Change to ${brackets}`]
      : [`This \`${token.kind}\` is one too many.`, `Remove the ${token.kind}`];
    return { ...marking(token, message), fix: { title, edits: [replacing(token, brackets)] } };
  }
  const opens = brackets === "{" || brackets === "[";
  const token = tokens[opens ? place : place - 1];
  const edit = opens
    ? inserting(token.offset, brackets === "{" ? "{ " : "[")
    : inserting(endOf(token), brackets.replaceAll("}", " }"));
  const message = opens
    ? `An opening \`${brackets}\` is missing before this.`
    : `A closing \`${brackets}\` is missing after this.`;
  return { ...marking(token, message), fix: { title: `Add ${brackets}`, edits: [edit] } };
}
