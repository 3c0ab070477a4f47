import { maxSteppedHorizon } from "../limits";
import type { GittinsRule, Outlook } from "./player";

/** With no end in sight, it plans for three times the trials so far, and a few more. */
const trialsAhead = (time: number): number => Math.min(3 * (time + 20), maxSteppedHorizon);

/** A rule that also serves when the horizon is Infinity, or has been passed. */
export function openEnded<Own extends Outlook>(
  horizon: number,
  ruleFor: (horizon: number) => GittinsRule<Own>,
): GittinsRule<Own> {
  const rule = ruleFor(horizon);
  return {
    ...rule,
    review(time, groups, last) {
      if (time < horizon && horizon < Infinity) return rule.review(time, groups, last);
      return { ...ruleFor(time + trialsAhead(time)).review(time, groups, last), until: time + Math.ceil(time / 8) };
    },
  };
}
