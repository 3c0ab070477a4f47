import type { Fix, Span } from "../experiment";
import type { Reading } from "../reading";
import { shortened } from "../wording";
import type { DataQuery } from "./columns";

/** One way round a fault: keys to set on the prior, and what they mean. */
export interface Remedy {
  keys: Partial<DataQuery>;
  meaning: string;
}

/** A fault in a CSV file. */
export interface Complaint {
  line?: number;
  message: string;
  /** The likeliest remedy comes first. */
  remedies?: Remedy[];
  /** Whether the file is fine, and the prior has only to say more of it. */
  unfinished?: boolean;
}

export type Complain = (
  line: number | undefined,
  message: string,
  more?: Pick<Complaint, "remedies" | "unfinished">,
) => undefined;

const mostComplaints = 5;

/** What decoding leaves of a byte that is not UTF-8. */
export const unreadable = "\uFFFD";
export const wrongEncoding =
  "this file is not in UTF-8, but in an encoding such as Windows-1252, so some of its characters cannot be read. " +
  "Save it as “CSV UTF-8”.";

/** Where a complaint would quote what could not be decoded, the encoding is to blame. */
const withTrueCause = (complaint: Complaint): Complaint =>
  complaint.message.includes(unreadable) ? { line: complaint.line, message: wrongEncoding } : complaint;

/** Keeps a file's first faults. */
export function collectComplaints(): { complaints: Complaint[]; complain: Complain } {
  const complaints: Complaint[] = [];
  const complain: Complain = (line, message, more) => {
    if (complaints.length > mostComplaints || complaints.at(-1)?.message === wrongEncoding) return;
    complaints.push(withTrueCause({ line, message, ...more }));
  };
  return { complaints, complain };
}

export function describeComplaint(file: string, { line, message }: Complaint): string {
  return `${shortened(file, 200)}${line === undefined ? "" : `, line ${line}`}: ${message}`;
}

/** Reports a file's first faults, at the place in the spec that names it. */
export function complaintsAbout(
  name: string,
  span: Span,
  reading: Reading,
  fixFor?: (remedy: Remedy) => Fix,
): Complain {
  let count = 0;
  return (line, message, { remedies = [], unfinished } = {}) => {
    if (++count > mostComplaints + 1) return;
    if (count > mostComplaints) {
      return reading.report(span, describeComplaint(name, { message: "more lines have problems." }));
    }
    const [fix, ...otherFixes] = fixFor ? remedies.map(fixFor) : [];
    return reading.report(span, describeComplaint(name, withTrueCause({ line, message })), {
      fix,
      otherFixes,
      unfinished,
    });
  };
}
