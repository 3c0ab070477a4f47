/** Text that `literal` writes as it is. It must not come from a user. */
export class Code {
  constructor(readonly text: string) {}
}

const lineWidth = 100;

/** Writes plain data as JavaScript, on one line where that is short. Keys with a null or undefined value are left out. */
export function literal(value: unknown, indent = ""): string {
  if (value instanceof Code) return value.text;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const inner = `${indent}  `;
  const isList = Array.isArray(value);
  const items = isList
    ? value.map((item) => literal(item, inner))
    : Object.entries(value).flatMap(([key, item]) =>
        item === null || item === undefined ? [] : `${keyOf(key)}: ${literal(item, inner)}`,
      );
  const line = isList ? `[${items.join(", ")}]` : `{ ${items.join(", ")} }`;
  if (line.length <= lineWidth && !line.includes("\n")) return line;
  const lines = isList && typeof value[0] !== "object" ? filled(items) : items;
  return `${line[0]}\n${lines.map((each) => `${inner}${each},\n`).join("")}${indent}${line.at(-1)}`;
}

function keyOf(key: string): string {
  // Without its brackets, this key would set the prototype.
  if (key === "__proto__") return '["__proto__"]';
  return /^[a-z]\w*$/i.test(key) ? key : JSON.stringify(key);
}

/** Puts as many items on each line as fit. */
function filled(items: string[]): string[] {
  const lines = [items[0]];
  for (const item of items.slice(1)) {
    if (lines.at(-1)!.length + item.length < lineWidth) lines[lines.length - 1] += `, ${item}`;
    else lines.push(item);
  }
  return lines;
}
