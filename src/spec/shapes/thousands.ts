import type { Node } from "jsonc-parser";
import { endOf, replacing } from "../edits";
import type { Reading } from "../reading";
import { quoted } from "../wording";

/** JSON reads [100, 1,500] as three numbers. A comma before three digits, where others have a space, is reported. */
export function hasThousandsCommas({ children: items = [] }: Node, reading: Reading): boolean {
  const { text } = reading;
  if (!items.some((item, index) => index > 0 && /\s/.test(text[item.offset - 1]))) return false;
  const pattern = /[1-9]\d{0,2}(,\d{3})+(?![\d.e])/iy;
  const spans = items.flatMap(({ type, offset }, index) => {
    pattern.lastIndex = offset;
    const continues = index > 0 && endOf(items[index - 1]) + 1 === offset;
    const written = type === "number" && !continues && pattern.exec(text)?.[0];
    return written ? [{ offset, length: written.length, written }] : [];
  });
  if (spans.length === 0) return false;
  const edits = spans.map((span) => replacing(span, span.written.replaceAll(",", "")));
  const message =
    `${quoted(spans[0].written)} would be read as several numbers. Write ${edits[0].text}, ` +
    "or if they are several, put a space after each comma.";
  reading.report(spans[0], message, { fix: { title: "Remove the commas between thousands", edits } });
  return true;
}
