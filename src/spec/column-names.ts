// What a table's column may name, in a spec, on the command line and in the library.
import { sweptNumbers } from "../engine/game/conditions";
import { strategies, strategyOf } from "../engine/strategies/catalogue";
import { figures, printableFigures } from "../figures/catalogue";
import type { Heading } from "./experiment";
import type { ColumnRequest } from "./presentation";
import { folded, likeliest, oneOf, quoted } from "./wording";

/** Every column but a parameter or a printed value has its help here, in Markdown. */
export const helpOnColumns = new Map<string, string>([
  ...figures.map(({ key, title, help }) => [key, `**${title}**. ${help}.`] as const),
  ["margin", "How far the simulated mean's 95% interval reaches, such as ±0.0012."],
  ["parameters", "All the values that each strategy used."],
  ...["prior", "n", ...sweptNumbers.map(({ key }) => key), "series"].map(
    (key) => [key, "It names the line, so it comes before the figures wherever it is listed."] as const,
  ),
]);

function parametersOf(type: string): string[] {
  const { keys } = strategyOf(type);
  return Object.keys(keys).filter((name) => ["number", "choice"].includes(keys[name].kind));
}

export const builtInParameters = new Set(strategies.flatMap(({ type }) => parametersOf(type)));

export interface ColumnFault {
  /** This is the column's place in the list of columns. */
  place: number;
  key: "figure" | "series";
  message: string;
  meant?: string;
}

export function columnFaults(columns: Partial<ColumnRequest>[], rows: Heading[], isPublished: boolean): ColumnFault[] {
  const parameters = parametersIn(rows);
  const plain = [...helpOnColumns.keys(), ...parameters];
  const printed = isPublished ? [...printableFigures, ...parameters].map((key) => `printed.${key}`) : [];
  const known = [...plain, ...parameters.map((key) => `parameters.${key}`), ...printed];
  const names = [...new Set(rows.flatMap((row) => [row.family, row.series]))];

  function figureFault(figure: string): Pick<ColumnFault, "message" | "meant"> {
    if (builtInParameters.has(figure)) return { message: `No strategy here has the parameter ${quoted(figure)}.` };
    if (figure.startsWith("printed.") && !isPublished)
      return { message: `${quoted(figure)} needs a \`published\` file.` };
    return unknown(figure, "a column", keyMeantByTitle(figure) ?? likeliest(figure, known), [...parameters, ...plain]);
  }

  return columns.flatMap(({ figure, series }, place): ColumnFault[] => {
    if (figure !== undefined && !known.includes(figure)) return [{ place, key: "figure", ...figureFault(figure) }];
    if (series === undefined || names.includes(series)) return [];
    return [{ place, key: "series", ...unknown(series, "a strategy here", likeliest(series, names), names) }];
  });
}

/** Gives the parameters that the rows will have once they are computed. */
function parametersIn(rows: Heading[]): string[] {
  const found = new Set<string>();
  for (const { strategy, written } of new Map(rows.map((row) => [row.family, row])).values()) {
    const own = Object.keys(written).filter(
      (name) => !(name in strategyOf(strategy).keys) && name !== "assumedHorizon",
    );
    for (const name of [...parametersOf(strategy), ...own]) found.add(name);
  }
  return [...found];
}

/** Finds a column by its heading in a table or in the CSV. */
function keyMeantByTitle(word: string): string | undefined {
  if (folded(word) === "horizon") return "n";
  return figures.find(({ key, title }) => [title, `details.${key}`].map(folded).includes(folded(word)))?.key;
}

function unknown(
  word: string,
  what: string,
  meant: string | undefined,
  options: string[],
): Pick<ColumnFault, "message" | "meant"> {
  const advice = meant === undefined ? `use ${oneOf([...new Set(options)])}.` : `did you mean ${quoted(meant)}?`;
  return { message: `${quoted(word)} is not ${what}: ${advice}`, meant };
}
