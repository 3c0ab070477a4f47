// What the words of headers and cells suggest. They order guesses, and never decide a count.
import type { Role } from "./columns";

/** The likelier words come first. */
const vocabulary: Record<Role, string> = {
  arm:
    "arm variant variation version item keyword ad creative link host server backend gateway provider group treatment " +
    "campaign label route endpoint name url path",
  trials:
    "trials? n sent snt transmitted impressions? impr recipients delivered (page)?views? visitors visits? sessions users " +
    "exposures? attempts at.?bats ab packets requests? probes tests patients samples? total count",
  successes:
    "success(es|ful)? succeeded clicks? clicked taps? conversions? converted hits h received recv rcvd? opens opened " +
    "wins? won purchase[sd]? bought orders sign.?ups? pass(es|ed)? ok approved authori[sz]ed accepted paid captured " +
    "settled completed? results? reward outcome yes y",
  failures:
    "failures? fail(s|ed)? lost loss(es)? drop(s|ped)? errors? timeouts? bounce[sd] miss(es|ed) defects? deaths " +
    "declined refused rejected ko ^no$",
  rate: "success ctr click conversion open win batting rate probability p",
  failureRate: "failure fail loss lost error drop bounce defect",
  weight: "weight count freq(uency)? cnt n",
};

const patterns = Object.fromEntries(
  Object.entries(vocabulary).map(([role, words]) => [
    role,
    words.split(" ").map((word) => new RegExp(`\\b${word}\\b`)),
  ]),
);

function wordsOf(header: string): string {
  return header
    .replace(/(?<=\p{Ll})(?=\p{Lu})|[_.]/gu, " ")
    .toLowerCase()
    .trim();
}

/** The rank is lower for a header that is likelier to have the role, and Infinity for one with none of its words. */
export function rankFor(role: Role, header: string): number {
  const words = wordsOf(header);
  const index = patterns[role].findIndex((pattern) => pattern.test(words));
  return index < 0 ? Infinity : index + words.length / 1000;
}

export const suggests = (role: Role, header: string): boolean => rankFor(role, header) < Infinity;

const hasAnyOf = (words: string): ((header: string) => boolean) => {
  const pattern = new RegExp(`\\b(?:${words.replaceAll(" ", "|")})\\b`);
  return (header) => pattern.test(wordsOf(header));
};

export const isIdHeader = hasAnyOf("id$");
export const isStatusHeader = hasAnyOf("status code result outcome state response");
export const isMessageHeader = hasAnyOf("message reason description");
export const isTimeHeader = hasAnyOf("time(stamp)? ts date day week month year hour minutes?");

/** Durations, sizes, money, speeds and percentiles, which are numbers but no counts of trials. */
export const isMeasureHeader = hasAnyOf(
  "ms secs? seconds? millis(econds)? latency elapsed duration [kmg]i?b bytes? (?<!(sample|group)\\s)size length " +
    "price cost amount revenue spend budget age port threads? mean avg average median min max p\\d\\d+ ^\\d+ (?<=/)s rps",
);

/** Who or what met an arm, which is seldom the arm itself. */
export const isContextHeader = hasAnyOf(
  "country region city currency device browser os platform user visitor customer session thread worker method " +
    "message reason type",
);
