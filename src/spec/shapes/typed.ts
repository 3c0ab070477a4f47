import { findNodeAtLocation, type Node } from "jsonc-parser";
import { oneLineJson } from "../../text/json";
import { addKeys, changeTo } from "../edits";
import { typeMeantBy } from "../other-names";
import type { Reading } from "../reading";
import { joined, likeliest, oneOf, quoted } from "../wording";
import { type Offer, type Place, withoutBlanks } from "./offers";
import { requiredKeys } from "./keys";
import { hasKey, headOf, keysOf } from "./objects";
import { type Fields, record, type RecordShape, type WrittenObject } from "./record";
import { type Field, reportMismatch, type Schema, type JsonShape } from "./shape";

export interface Variant<T> {
  type: string;
  /** The help is Markdown. */
  help: string;
  fields: Fields<T>;
  /** A value for each required key. */
  example: Record<string, unknown>;
  /** A flag that completion turns on where the type would be refused without it. */
  flagIfNeeded?: string;
}

export interface TypedShape<T> extends JsonShape<WrittenObject<T> & { type: string }> {
  variants: Variant<T>[];
}

/** An object whose `type` decides its other keys, or the name of a type alone. */
export function typed<T>(noun: string, variants: Variant<T>[]): TypedShape<T> {
  const typeField: Field<string> = {
    help: `Which ${noun} this is.`,
    shape: {
      takes: "the name of a type",
      schema: {},
      read: (node) => node.value,
      offers: (place) => offersOf(variants, place, (type, keys) => [type, keys].filter(Boolean).join(", ")),
    },
  };
  const records = variants.map(
    ({ type, fields }) => record(`the ${noun} ${quoted(type)}`, { type: typeField, ...fields }) as unknown,
  ) as RecordShape<T>[];
  const indexOf = (typeNode?: Node): number => variants.findIndex(({ type }) => type === typeNode?.value);
  return {
    takes: `a ${noun}`,
    variants,
    schema: schemaOf(variants, records, typeField.help),
    offers: (place) =>
      offersOf(variants, { ...place, parent: undefined }, (type, keys) =>
        keys ? `{ "type": ${type}, ${keys} }` : type,
      ),
    fieldsOf: (object) => records[indexOf(findNodeAtLocation(object, ["type"]))]?.fields ?? { type: typeField },
    read(node, reading) {
      const takes = `a ${noun}, such as ${exampleOf(variants[0])}`;
      if (node.type !== "object" && node.type !== "string") return reportMismatch(node, reading, takes);
      const typeNode = node.type === "string" ? node : findNodeAtLocation(node, ["type"]);
      if (!typeNode) return reportMissingType(node, noun, variants, reading);
      if (typeNode.type !== "string") return reportMismatch(typeNode, reading, oneOf(variants.map(({ type }) => type)));
      const index = indexOf(typeNode);
      if (index < 0) return reportUnknownType(node, typeNode, noun, variants, reading);
      const variant = variants[index];
      const required = Object.keys(variant.example);
      if (node.type === "string" && required.length > 0) {
        const meant = inFull(variant, reading);
        const message = `${quoted(variant.type)} needs ${joined(required.map(quoted), "and")}: write it as ${meant}.`;
        return reading.report(node, message, { fix: changeTo(node, meant) });
      }
      const object: Node = node.type === "string" ? { ...node, type: "object", children: [] } : node;
      return { ...records[index].read(object, reading)!, type: variant.type };
    },
  };
}

export function exampleOf<T>({ type, example }: Variant<T>): string {
  return oneLineJson({ type, ...example });
}

/** `write` is given a type's name and the keys that it needs, as JSON. */
function offersOf<T>(variants: Variant<T>[], place: Place, write: (type: string, keys: string) => string): Offer[] {
  const present = keysOf(place.parent);
  const offers = variants.flatMap(({ type, help, fields, flagIfNeeded }) => {
    const removesKeys = present.filter((key) => key !== "type" && !Object.hasOwn(fields, key));
    return requiredKeys(fields, place).flatMap((pairs): Offer[] => {
      const offer = { ...pairs, label: type, text: write(`"${type}"`, pairs.text), help, removesKeys };
      if (!flagIfNeeded || present.includes(flagIfNeeded)) return [offer];
      const withFlag = write(`"${type}"`, [pairs.text, `"${flagIfNeeded}": true`].filter(Boolean).join(", "));
      return [offer.text, withFlag].map((text) => ({ ...offer, text, group: offer.text }));
    });
  });
  return offers.sort((a, b) => a.removesKeys!.length - b.removesKeys!.length);
}

/** The shortest way to write a type. */
function inFull<T>({ type, fields }: Variant<T>, reading: Reading): string {
  const [{ text }] = requiredKeys(fields, reading.placeIn(undefined));
  return text ? `{ "type": "${type}", ${withoutBlanks(text)} }` : `"${type}"`;
}

function reportUnknownType<T>(
  node: Node,
  typeNode: Node,
  noun: string,
  variants: Variant<T>[],
  reading: Reading,
): undefined {
  if (reading.isFull) return reading.report(typeNode, "");
  const problem = `${quoted(typeNode.value)} is not a type of ${noun}`;
  const keysByType = new Map(variants.map(({ type, fields }) => [type, Object.keys(fields as object)]));
  const meant = typeMeantBy(typeNode.value, keysByType);
  if (!meant || Object.keys(meant.values).some((key) => hasKey(node, key))) {
    return reading.report(typeNode, `${problem}: use ${oneOf([...keysByType.keys()])}.`);
  }
  const object = oneLineJson({ type: meant.type, ...meant.values });
  const text =
    node !== typeNode
      ? object.slice('{ "type": '.length, -" }".length)
      : Object.keys(meant.values).length > 0
        ? object
        : inFull(
            variants.find(({ type }) => type === meant.type)!,
            reading,
          );
  const shown = Object.keys(meant.values).length > 0 ? object : meant.type;
  return reading.report(typeNode, `${problem}: did you mean ${quoted(shown)}?`, { fix: changeTo(typeNode, text) });
}

function reportMissingType<T>(node: Node, noun: string, variants: Variant<T>[], reading: Reading): undefined {
  const types = variants.map(({ type }) => type);
  const pairs = node.children!.map(({ children }) => children!);
  const [misnamed] =
    pairs.find(
      ([key, value]) => likeliest(key.value, ["type"]) || (key.value !== "label" && types.includes(value?.value)),
    ) ?? [];
  if (misnamed) {
    const message = `${quoted(misnamed.value)} is not a key of a ${noun}: did you mean \`type\`?`;
    return reading.report(misnamed, message, { fix: changeTo(misnamed, '"type"') });
  }
  const fitting = variants.filter(
    ({ fields, example }) =>
      pairs.every(([key]) => Object.hasOwn(fields, key.value)) &&
      Object.keys(example).every((key) => hasKey(node, key)),
  );
  const fix = fitting.length === 1 ? addKeys(reading.text, node, `"type": "${fitting[0].type}"`, "first") : undefined;
  const options = fitting.length > 0 && pairs.length > 0 ? fitting.map(({ type }) => type) : types;
  return reading.report(headOf(node), `This ${noun} has no \`type\`: use ${oneOf(options)}.`, {
    fix,
    unfinished: true,
  });
}

function schemaOf<T>(variants: Variant<T>[], records: RecordShape<T>[], typeHelp: string): Schema {
  // "if" chooses keys without finding fault, as "enum" or "oneOf" would.
  const keysForTypes = variants.map(({ type }, index) => ({
    if: { type: "object", required: ["type"], properties: { type: { type: "string", pattern: `^${type}$` } } },
    then: { properties: { ...(records[index].schema.properties as Schema), type: undefined } },
  }));
  return {
    properties: { type: { description: typeHelp, examples: variants.map(({ type }) => type) } },
    allOf: keysForTypes,
  };
}
