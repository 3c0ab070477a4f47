import type { GittinsRule, Outlook } from "../../accelerators/gittins";
import { maxSteppedHorizon } from "../../limits";

/**
 * A rule that also serves when the horizon is Infinity, or has been passed. It then plans for three times the trials so
 * far and a few more, up to `mostAhead`.
 */
export function openEnded<Own extends Outlook>(
  horizon: number,
  ruleFor: (horizon: number) => GittinsRule<Own>,
  mostAhead = maxSteppedHorizon,
): GittinsRule<Own> {
  const rule = ruleFor(horizon);
  return {
    ...rule,
    review(time, groups, last) {
      if (time < horizon && horizon < Infinity) return rule.review(time, groups, last);
      const ahead = Math.min(3 * (time + 20), mostAhead);
      return { ...ruleFor(time + ahead).review(time, groups, last), until: time + Math.ceil(time / 8) };
    },
  };
}
