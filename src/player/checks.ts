// Each returns the value that it was given, or throws an error that names it.
import type { OutcomeCounts } from "./api";

export const shown = (value: unknown): string => {
  if (typeof value === "string") return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (typeof value === "function") return "a function";
  return Array.isArray(value) ? "a list" : value && typeof value === "object" ? "an object" : String(value);
};

export function refuse(name: string, expected: string, value: unknown): never {
  throw new TypeError(`\`${name}\` must be ${expected}, not ${shown(value)}.`);
}

export function number(name: string, value: unknown, min = 0, max = Number.MAX_SAFE_INTEGER): number {
  if (typeof value === "number" && value >= min && value <= max) return value;
  return refuse(name, `a number ${range(min, max)}`, value);
}

export function whole(name: string, value: unknown, min = 0, max = Number.MAX_SAFE_INTEGER): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= min && value <= max) return value;
  return refuse(name, `a whole number ${range(min, max)}`, value);
}

const range = (min: number, max: number): string =>
  max === Number.MAX_SAFE_INTEGER ? `of at least ${min}` : `from ${min} to ${max}`;

export function flag(name: string, value: unknown): boolean {
  return typeof value === "boolean" ? value : refuse(name, "true or false", value);
}

export function text(name: string, value: unknown): string {
  return typeof value === "string" ? value : refuse(name, "text", value);
}

/** A copy, with each item checked. */
export function list<T>(name: string, value: unknown, item: (name: string, value: unknown) => T, length?: number): T[] {
  if (!Array.isArray(value)) refuse(name, "a list", value);
  if (length !== undefined && value.length !== length)
    throw new TypeError(`\`${name}\` must have a length of ${length}, not ${value.length}.`);
  return Array.from(value, (each, place) => item(`${name}[${place}]`, each));
}

/** If `keys` are given, the object may have no others. */
export function object(name: string, value: unknown, keys?: string[]): Record<string, unknown> {
  if (Object.prototype.toString.call(value) !== "[object Object]") refuse(name, "a plain object", value);
  const stray = keys && Object.keys(value as object).find((key) => !keys.includes(key));
  if (stray !== undefined) throw new TypeError(`\`${name}\` has no key ${shown(stray)}. It takes ${keys!.join(", ")}.`);
  return value as Record<string, unknown>;
}

export function counts(name: string, value: unknown): OutcomeCounts {
  const { successes, failures } = object(name, value, ["successes", "failures"]);
  return {
    successes: number(`${name}.successes`, successes, 0, 1e15),
    failures: number(`${name}.failures`, failures, 0, 1e15),
  };
}

/** Takes the arguments of a call that follow those which it understands. */
export function noMore(call: string, more: unknown[]): void {
  for (const value of more)
    if (value !== undefined) throw new TypeError(`${call}() was given an argument too many: ${shown(value)}.`);
}

/** An object from the names of some of the arms to values that are each checked. */
export function byName<T>(
  name: string,
  value: unknown,
  arms: Set<string>,
  item: (name: string, value: unknown) => T,
): [arm: string, value: T][] {
  return Object.entries(object(name, value)).map(([arm, each]) => {
    if (!arms.has(arm)) throw new RangeError(`\`${name}\` has ${shown(arm)}, which is not one of \`arms\`.`);
    return [arm, item(`${name}[${shown(arm)}]`, each)];
  });
}

export const positive = (name: string, value: unknown): number => whole(name, value, 1);

export function distinct(names: string[]): string[] {
  const seen = new Set<string>();
  const repeated = names.find((name) => seen.size === seen.add(name).size);
  if (repeated !== undefined) throw new RangeError(`The arm ${shown(repeated)} is named twice.`);
  return names;
}
