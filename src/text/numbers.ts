/**
 * Puts commas between thousands: "1234.5" becomes "1,234.5". Intl would cost the command line much of its start-up
 * time.
 */
export function grouped(number: number | string): string {
  return String(number).replace(/^-?\d{4,}/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}

/** Writes a count with its noun, as in "1 row" or "1,000 rows". */
export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}
