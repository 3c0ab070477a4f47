import { hash } from "node:crypto";

export const sha256 = (data: string | Uint8Array, as: "hex" | "base64" | "base64url"): string =>
  hash("sha256", data, as);

/** The first 128 bits of the same hash, as four numbers. */
export function seedWords(text: string): number[] {
  const bytes = hash("sha256", text, "buffer");
  return [0, 4, 8, 12].map((offset) => bytes.readUInt32LE(offset));
}
