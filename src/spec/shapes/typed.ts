import { findNodeAtLocation, type Node } from "jsonc-parser";
import { changeTo, oneLineJson } from "../edits";
import { joined, likeliest, oneOf, quoted } from "../wording";
import { type Fields, type Filled, record, type RecordShape, startOf } from "./record";
import { choice } from "./scalars";
import { type Hints, reportMismatch, type Shape } from "./shape";

export interface Variant<T> {
  type: string;
  /** Markdown. */
  help: string;
  fields: Fields<T>;
  /** A value for each required key. */
  example: Record<string, unknown>;
}

export interface TypedShape<T> extends Shape<Filled<T> & { type: string }> {
  variants: Variant<T>[];
}

/** An object whose `type` decides its other keys, or the name of a type alone. */
export function typed<T>(noun: string, variants: Variant<T>[]): TypedShape<T> {
  const types = variants.map(({ type }) => type);
  const typeName = choice(types, `a type of ${noun}`);
  const typeField = { shape: { ...typeName, takes: "the name of a type", hints: {} }, help: `Which ${noun} this is.` };
  const records = variants.map(
    ({ type, fields }) => record(`the ${noun} ${quoted(type)}`, { type: typeField, ...fields }) as unknown,
  ) as RecordShape<T>[];
  return {
    takes: `a ${noun}`,
    variants,
    hints: hintsOf(variants, records, typeField.help),
    read(node, reading) {
      if (node.type !== "object" && node.type !== "string") {
        return reportMismatch(node, reading, `a ${noun}, such as ${exampleOf(variants[0])}`);
      }
      const typeNode = node.type === "string" ? node : findNodeAtLocation(node, ["type"]);
      if (!typeNode) {
        const misspelt = node
          .children!.map(({ children }) => children![0])
          .find((key) => likeliest(key.value, ["type"]));
        if (misspelt) return reading.reportUnknown(misspelt, misspelt.value, `a key of a ${noun}`, ["type"]);
        return reading.report(startOf(node), `This ${noun} has no \`type\`: use ${oneOf(types)}.`);
      }
      const type = typeName.read(typeNode, reading);
      if (type === undefined) return;
      const index = types.indexOf(type);
      const required = Object.keys(variants[index].example);
      if (node.type === "string" && required.length > 0) {
        const replacement = exampleOf(variants[index]);
        const message = `${quoted(type)} needs ${joined(required.map(quoted), "and")}: write it as ${replacement}.`;
        return reading.report(node, message, { fix: changeTo(node, replacement) });
      }
      const object: Node = node.type === "string" ? { ...node, type: "object", children: [] } : node;
      return { ...records[index].read(object, reading)!, type };
    },
  };
}

/** As JSON, with each required value passed through `wrap`. */
export function exampleOf<T>(
  { type, example }: Variant<T>,
  wrap: (json: string, index: number) => string = String,
): string {
  const pairs = Object.entries(example).map(([key, value], index) => `"${key}": ${wrap(oneLineJson(value), index)}`);
  return `{ ${[`"type": "${type}"`, ...pairs].join(", ")} }`;
}

function hintsOf<T>(variants: Variant<T>[], records: RecordShape<T>[], typeHelp: string): Hints {
  const placeholder = (json: string, index: number): string => `\${${index + 1}:${json.replace(/[$}\\]/g, "\\$&")}}`;
  // "if" chooses help without finding fault, as "enum" or "oneOf" would.
  const helpForNames = variants.map(({ type, help }) => ({
    if: { type: "string", pattern: `^${type}$` },
    then: { markdownDescription: help },
  }));
  const keysForTypes = variants.map(({ type }, index) => ({
    if: { type: "object", required: ["type"], properties: { type: { type: "string", pattern: `^${type}$` } } },
    then: { properties: { ...(records[index].hints.properties as Hints), type: undefined } },
  }));
  return {
    defaultSnippets: variants.map((variant) => ({
      label: `"${variant.type}"`,
      markdownDescription: variant.help,
      bodyText: Object.keys(variant.example).length > 0 ? exampleOf(variant, placeholder) : `"${variant.type}"`,
    })),
    properties: {
      type: {
        description: typeHelp,
        defaultSnippets: variants.map(({ type, help }) => ({
          label: `"${type}"`,
          markdownDescription: help,
          body: type,
        })),
        allOf: helpForNames,
      },
    },
    allOf: [...helpForNames, ...keysForTypes],
  };
}
