// What spreadsheets and reports call their summaries.
import { deviation, max, mean, median, min, quantile, sum, variance } from "d3-array";

export interface Statistic {
  words: RegExp;
  /** Each figure that the words may stand for. */
  of(values: number[]): (number | undefined)[];
}

const anyOf = (words: string): string =>
  `(?:${words
    .trim()
    .split(/\s*,\s*/)
    .join("|")})`;
const label = (words: string): RegExp => new RegExp(`^${anyOf(words)}[\\s.:：]*$`, "iu");

const totalWords = anyOf(`
  (?:grand |sub-? ?|sous-)?total(?:s|e|es|i|t|en)?, total g[eé]n[eé]ral, total geral, (?:eind|sub)?totaal,
  gesamt(?:summe|ergebnis)?, insgesamt, (?:zwischen)?summe, i alt, yhteensä, razem, łącznie, celkem, spolu, összesen,
  (?:genel )?toplam, ukupno, skupaj, итого?, общий итог, всего, усього, разом, общо, σύνολο, 合計, 合计, 総計, 总计, 總計,
  小計, 小计, 합계, 총계, รวม, tổng cộng, المجموع, الإجمالي, कुल`);

/** A line named "Total" or "Total: Search" is a total whatever its values. "Total Gym" may be an arm. */
export const totalLabel = new RegExp(`^[*_#\\s]*${totalWords}[*_.]*(?:$|\\s*[:：(]|\\s+[-–—]\\s)`, "iu");

/** A line named "East Total" or "All" is a total only if its values are the sums. */
const possibleTotalLabel = new RegExp(
  `(?:^|\\s)${totalWords}(?:$|\\s)|^(?:sum|sum[am]a?|somm[ae]|soma|all|overall|aggregated?|combined)(?:$|[\\s:])`,
  "iu",
);

/** Gives a spread both over the sample and over the population. */
const bothKinds = (figure: number | undefined, { length }: number[], power: number): (number | undefined)[] => [
  figure,
  figure! * ((length - 1) / length) ** power,
];

export const sumStatistic: Statistic = { words: possibleTotalLabel, of: (values) => [sum(values)] };

export const meanStatistic: Statistic = {
  words: label(`mean, average, avg, mittel(?:wert)?, durchschnitt, ø, moyenne, m[eé]dia, promedio, gemiddelde,
    medel(?:värde)?, średnia, průměr, ortalama, среднее, 平均[値值]?, 평균`),
  of: (values) => [mean(values)],
};

export const statistics: Statistic[] = [
  sumStatistic,
  meanStatistic,
  {
    words: label("m[eé]di[aá]+n[ae]?, 50%, медиана, 中央値, 中位[数數], 중앙값"),
    of: (values) => [median(values)],
  },
  {
    words: label(
      `min, m[ií]nim(?:um|o|a|al)?, least, lowest, smallest, best, worst, мин(?:имум)?, 最小[値值]?, 최[소솟]값?`,
    ),
    of: (values) => [min(values)],
  },
  {
    words: label(`ma(?:x|ks), m[aá](?:x|ks|ss)im(?:um|o|a|al)?, greatest, highest, largest, best, worst, макс(?:имум)?,
      最大[値值]?, 최[대댓]값?`),
    of: (values) => [max(values)],
  },
  {
    words: label(
      "s\\.?d, std, st(?:d|andard)?[. ]*dev(?:iation)?, standardabweichung, écart[- ]type, σ, 標準偏差, 标准差",
    ),
    of: (values) => bothKinds(deviation(values), values, 0.5),
  },
  { words: label("var, varian(?:ce|z|za)"), of: (values) => bothKinds(variance(values), values, 1) },
  {
    words: label("s\\.?e, sem, st(?:d|andard)?[. ]*err(?:or)?"),
    of: (values) => [deviation(values)! / Math.sqrt(values.length)],
  },
  { words: label("25%, q1, 1st qu"), of: (values) => [quantile(values, 0.25)] },
  { words: label("75%, q3, 3rd qu"), of: (values) => [quantile(values, 0.75)] },
  { words: label("count, n, anzahl"), of: (values) => [values.length] },
];

/** The statistics that a name may stand for. */
export function statisticsNamed(name: string): Statistic[] {
  return statistics.filter(({ words }) => words.test(name));
}
