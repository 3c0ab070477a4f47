import escapeMarkup from "escape-html";

/** One line, with nothing that moves a terminal's cursor, reverses the text after it, or is illegal in XML. */
export function plainText(text: string): string {
  return text
    .replace(/[\t\n\r\p{Zl}\p{Zp}]+/gu, " ")
    .replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}\p{Noncharacter_Code_Point}]/gu, "\ufffd");
}

/** Escapes a text for HTML or SVG, in content or in an attribute. */
export function escapeHtml(text: string): string {
  return escapeMarkup(plainText(text));
}

export function escapeMarkdown(text: string): string {
  // The lookarounds catch what would become a link, a list or a rule.
  return plainText(text)
    .trimStart()
    .replace(/[\\`*_[\]<>|~&$#@]|:(?=\/\/)|(?<=www)\.|^[-+=]|(?<=^\d+)[.)](?= |$)/gi, "\\$&");
}

/** Shortens a text until it `fits`, but not below a few characters. */
export function shortenToFit(text: string, fits: (shorter: string) => boolean): string {
  const least = 5;
  let length = Math.min(text.length, 200);
  while (length > least && !fits(shorten(text, length))) length--;
  return shorten(text, Math.max(least, length));
}

export function shorten(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  // Labels of a sweep differ at their ends.
  const tail = Math.floor(maxLength / 3);
  return `${text.slice(0, maxLength - tail - 1)}…${text.slice(-tail)}`;
}
