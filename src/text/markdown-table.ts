export interface MarkdownColumn {
  header: string;
  align?: "left" | "right";
}

const rules = { left: ":--", right: "--:", none: "---" };

/** Headers and cells are Markdown already. `padding` follows each, for where a table's cells have none of their own. */
export function markdownTable(columns: MarkdownColumn[], lines: string[][], padding = ""): string {
  const line = (cells: string[], after = padding): string => `| ${cells.map((cell) => cell + after).join(" | ")} |`;
  const rule = columns.map(({ align }) => rules[align ?? "none"]);
  return [line(columns.map(({ header }) => header)), line(rule, ""), ...lines.map((cells) => line(cells))].join("\n");
}
