// Arimo has the widths of Helvetica, for which charts are laid out. DejaVu Sans has the symbols that it lacks.
import regular from "@expo-google-fonts/arimo/400Regular/Arimo_400Regular.ttf";
import bold from "@expo-google-fonts/arimo/700Bold/Arimo_700Bold.ttf";
import symbols from "dejavu-fonts-ttf/ttf/DejaVuSans.ttf";
import { create, type Font } from "fontkit";

export const fonts = { regular, bold, symbols };
type FontName = keyof typeof fonts;

const opened = Object.fromEntries(Object.entries(fonts).map(([name, bytes]) => [name, create(bytes) as Font]));

function has(font: FontName, character: string): boolean {
  return [...character].every((each) => opened[font].hasGlyphForCodePoint(each.codePointAt(0)!));
}

/** A text in stretches of one font each. A character that none has becomes a box, and is added to `missing`. */
export function inFonts(text: string, usual: FontName, missing: Set<string>): { font: FontName; text: string }[] {
  const stretches: { font: FontName; text: string }[] = [];
  // Such as the selector that asks for an emoji.
  const visible = text.normalize().replace(/\p{Default_Ignorable_Code_Point}/gu, "");
  for (const [character] of visible.matchAll(/.\p{M}*/gu)) {
    const found = [usual, "symbols" as const].find((font) => has(font, character));
    if (!found) missing.add(character);
    const font = found ?? usual;
    if (stretches.at(-1)?.font !== font) stretches.push({ font, text: "" });
    stretches.at(-1)!.text += found ? character : "□";
  }
  return stretches;
}
