import { changeTo } from "../edits";
import { limits } from "../limits";
import { backslashAdvice, withForwardSlashes } from "../syntax/tokens";
import { isWord, type Offer, type Place, wordOffer } from "./offers";
import { textUpTo } from "./scalars";
import { offering, refined, type JsonShape } from "./shape";

type FileOffer = (name: string, place: Place) => Offer;

/** The path of a file. It offers those nearby, with the ones that need no further keys first. */
export function path(extensions: string[], offerOf: FileOffer = (name) => wordOffer(name)): JsonShape<string> {
  // JSON reads the \n of "data\new.csv" as a line break, without complaint.
  const shape = refined(textUpTo(limits.textLength, "a path from the spec's folder"), (name, node, reading) =>
    /\p{Cc}/u.test(name)
      ? reading.report(node, backslashAdvice, { fix: changeTo(node, withForwardSlashes(reading.textOf(node))) })
      : name,
  );
  return offering(shape, (place) => {
    const names = place.nearby.filter((name) => extensions.includes(name.split(".").at(-1)!.toLowerCase()));
    return names.map((name) => offerOf(name, place)).sort((a, b) => Number(isWord(b)) - Number(isWord(a)));
  });
}
