// Checks the order of tokens. What is plainly left out or doubled, such as a comma, does not stop the check.
import { endOf, inserting, replacing } from "../edits";
import type { Fix, Span } from "../experiment";
import type { Token, TokenKind } from "./tokens";

export interface SyntaxFault extends Span {
  message: string;
  fix?: Fix;
  /** Whether the tree that a forgiving parser makes around the fault is still what the writer meant. */
  harmless?: boolean;
}

export interface GrammarCheck {
  faults: SyntaxFault[];
  /** Where the check could not go on: the place of a token, or past the last for the end of the text. */
  stop?: { place: number; message: string; open: Token[] };
}

export const closerOf = (opener: TokenKind): TokenKind => (opener === "{" ? "}" : "]");
export const isOpener = ({ kind }: Token): boolean => kind === "{" || kind === "[";
export const isCloser = ({ kind }: Token): boolean => kind === "}" || kind === "]";
export const startsValue = (token: Token): boolean =>
  isOpener(token) || token.kind === "string" || token.kind === "scalar";
export const endsValue = (token: Token): boolean =>
  isCloser(token) || token.kind === "string" || token.kind === "scalar";

export function checkGrammar(tokens: Token[]): GrammarCheck {
  const faults: SyntaxFault[] = [];
  const open: Token[] = [];
  let expected: "key" | "colon" | "value" | "comma" = "value";
  const addAfter = (token: Token, mark: string, name: string): SyntaxFault => ({
    offset: token.offset,
    length: token.length,
    message: `A ${name} is missing after this.`,
    fix: { title: `Add a ${name}`, edits: [inserting(endOf(token), mark)] },
    harmless: mark === ",",
  });

  for (const [place, token] of tokens.entries()) {
    const stop = (message: string): GrammarCheck => ({ faults, stop: { place, message, open } });
    const [previous, inObject] = [tokens[place - 1], open.at(-1)?.kind === "{"];
    if (place > 0 && open.length === 0)
      return stop("The spec has already ended: remove this, or a closing bracket before it.");
    if (expected === "comma" && startsValue(token)) {
      faults.push(addAfter(previous, ",", "comma"));
      expected = inObject ? "key" : "value";
    } else if (expected === "colon" && startsValue(token) && tokens[place + 1]?.kind !== ":") {
      faults.push(addAfter(previous, ":", "colon"));
      expected = "value";
    }

    if (expected === "colon") {
      if (token.kind !== ":")
        return { faults, stop: { place: place - 1, message: "This key needs a colon and a value.", open } };
      expected = "value";
    } else if (
      previous?.kind === ":" &&
      (!startsValue(token) || (token.kind === "string" && isNextKey(tokens, place)))
    ) {
      return { faults, stop: { place: place - 2, message: "This key has no value.", open } };
    } else if (isCloser(token)) {
      if (open.length === 0) return stop("This closes nothing: remove it.");
      if (token.kind !== closerOf(open.at(-1)!.kind))
        return stop(`A closing \`${closerOf(open.at(-1)!.kind)}\` is missing before this.`);
      open.pop();
      expected = "comma";
    } else if (token.kind === ",") {
      const fix = { title: "Remove the comma", edits: [replacing(token, "")] };
      if (expected !== "comma")
        faults.push({ offset: token.offset, length: 1, message: "There is a comma too many.", fix });
      expected = inObject ? "key" : "value";
    } else if (token.kind === ":") {
      return stop("A colon belongs after a key, in curly brackets. Is a bracket missing before this, or one too many?");
    } else if (expected === "key") {
      if (token.kind !== "string")
        return stop("A key in double quotes should come here. Several values go in square brackets.");
      expected = "colon";
    } else {
      if (isOpener(token)) open.push(token);
      expected = token.kind === "{" ? "key" : token.kind === "[" ? "value" : "comma";
    }
  }
  if (open.length === 0) return { faults };
  return {
    faults,
    stop: { place: tokens.length, message: `A closing \`${closerOf(open.at(-1)!.kind)}\` is missing.`, open },
  };
}

function isNextKey(tokens: Token[], place: number): boolean {
  return tokens[place + 1]?.kind === ":";
}
