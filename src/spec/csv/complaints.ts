import type { Fix, Span } from "../experiment";
import type { Reading } from "../reading";
import { shortened } from "../wording";
import type { Columns } from "./columns";

/** What would get round a fault: another `columns`, or more keys in the one that is being written. */
export interface Remedy {
  proposal?: Columns;
  unfinished?: boolean;
}

/** Tells of a fault in a CSV file. */
export type Complain = (line: number | undefined, message: string, remedy?: Remedy) => undefined;

export const mostComplaints = 5;

/** Reports a file's first faults, at the place in the spec that names it. */
export function complaintsAbout(
  name: string,
  span: Span,
  reading: Reading,
  fixFor?: (proposal: Columns) => Fix,
): Complain {
  let count = 0;
  return (line, message, { proposal, unfinished } = {}) => {
    if (++count > mostComplaints + 1) return;
    const file = shortened(name, 200);
    if (count > mostComplaints) return reading.report(span, `${file}: more lines have problems.`);
    const place = line === undefined ? file : `${file}, line ${line}`;
    return reading.report(span, `${place}: ${message}`, { fix: proposal && fixFor?.(proposal), unfinished });
  };
}
