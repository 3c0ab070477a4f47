import type { Span } from "../../spec/experiment";

/** A cursor just after the span counts as in it. */
export function covers(span: Span, offset: number): boolean {
  return span.offset <= offset && offset <= span.offset + span.length;
}
