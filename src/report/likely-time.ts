import type { LikelyTime } from "../run/likely-time";
import { counted } from "../text/numbers";

const units = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
] as const;

/** A time in words, such as "about 20 minutes", with no more digits than a pilot run can vouch for. */
export function formatLikelyTime({ seconds, cause, withoutModules }: LikelyTime): string {
  const [unit, length] = units.find(([, length]) => seconds >= 0.92 * length)!;
  const count = Math.round(seconds / length);
  const time = `about ${counted(count < 10 ? count : 5 * Math.round(count / 5), unit)}`;
  return [time, cause && `mostly for "${cause}"`, withoutModules && "not counting modules"].filter(Boolean).join(", ");
}
