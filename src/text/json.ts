/** Writes JSON as people do: `{ "a": [1, 2] }`. */
export function oneLineJson(value: unknown): string {
  return JSON.stringify(value, null, 1)
    .replace(/(?<=\[)\n *|\n *(?=\])/g, "")
    .replace(/\n */g, " ");
}
