import { tidied } from "./sweep";

/** The number that is plainly meant by 10,000, 1_000, 0,5, .5, 95%, 10k, 10^6 or 1/2. It is NaN if none is. */
export function meantNumber(written: string): number {
  const text = written
    .trim()
    .replace("−", "-")
    .replace(/^[-+]?[1-9]\d{0,2}([, _]\d{3})+(?!\d)/, (whole) => whole.replace(/[, _]/g, ""))
    .replace(",", ".");
  const [, digits, operator, operand] =
    /^([-+]?[\d.]+(?:e[-+]?\d+)?)(?: ?([%k])|(\^|\*\*|\/)(-?[\d.]+))?$/i
      .exec(text)
      ?.filter((part) => part !== undefined) ?? [];
  const [left, right] = [Number(digits), Number(operand)];
  if (operator === undefined) return left;
  if (operand === undefined) return tidied(operator === "%" ? left / 100 : left * 1000);
  return operator === "/" ? left / right : Math.sign(left) * tidied(Math.abs(left) ** right);
}
