import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** Reads UTF-8, or UTF-16 where a byte-order mark says so. The mark is dropped. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}
