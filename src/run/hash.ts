import { sha256 as portableSha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";

/** Node's hash is many times quicker on a large file. A browser's own is asynchronous, so it cannot serve. */
const native = globalThis.process?.getBuiltinModule?.("node:crypto");

const digestOf = (data: string | Uint8Array): Uint8Array =>
  native?.hash("sha256", data, "buffer") ??
  portableSha256(typeof data === "string" ? new TextEncoder().encode(data) : data);

export function sha256(data: string | Uint8Array, as: "hex" | "base64" | "base64url"): string {
  if (native) return native.hash("sha256", data, as);
  if (as === "hex") return bytesToHex(digestOf(data));
  const base64 = btoa(String.fromCharCode(...digestOf(data)));
  return as === "base64" ? base64 : base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** The first 128 bits of the same hash, as four numbers. */
export function seedWords(text: string): number[] {
  const { buffer, byteOffset } = digestOf(text);
  const view = new DataView(buffer, byteOffset);
  return [0, 4, 8, 12].map((offset) => view.getUint32(offset, true));
}
