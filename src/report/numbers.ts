/** A decimal with at least four places and three significant digits: 0.1546, 0.0574, 0.0000632. */
export function formatRate(rate: number): string {
  return withPlaces(rate, 4);
}

/** A count of failures, such as a regret, with at least three significant digits. */
export function formatFailures(failures: number): string {
  return withPlaces(failures, Math.abs(failures) < 1000 ? 1 : 0);
}

/** A margin of error, to as many places as the figure that it follows, unless it would then read as zero. */
export function formatMargin(margin: number, figure: string): string {
  const rounded = margin.toFixed(/\.(\d+)$/.exec(figure)?.[1].length ?? 0);
  return Number(rounded) > 0 ? withCommas(rounded) : String(Number(margin.toPrecision(1)));
}

/** A horizon or a parameter: whole numbers in full, others to four significant digits. */
export function formatNumber(value: number): string {
  return withCommas(String(Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(4))));
}

/** A fraction as a percentage with at least two significant digits. */
export function formatPercent(fraction: number): string {
  const percent = 100 * fraction;
  if (percent > 0 && percent < 0.01) return "under 0.01%";
  return `${formatNumber(Math.abs(percent) >= 10 ? Math.round(percent) : Number(percent.toPrecision(2)))}%`;
}

/** "1 row", "2,000 rows". */
export function formatCount(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function formatDuration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

function withPlaces(value: number, fewestPlaces: number): string {
  if (value === 0) return "0";
  const placesForThreeDigits = 2 - Math.floor(Math.log10(Math.abs(value)));
  if (placesForThreeDigits > 14) return value.toExponential(2);
  return withCommas(value.toFixed(Math.max(fewestPlaces, placesForThreeDigits)));
}

// Intl.NumberFormat would take longer to start than a whole table takes to write.
function withCommas(number: string): string {
  return number.replace(/^-?\d{4,}/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}
