import { sum } from "d3-array";
import type { DataLines } from "./data-lines";
import type { NumberCell, WrittenNumber } from "./numbers";
import { meanStatistic, type Statistic, statistics, sumStatistic } from "./summary-words";

/** The statistics of some lines, to compare other lines with. */
export class Summary {
  private readonly columns: { cells: NumberCell[]; isRate: boolean; figures: Map<Statistic, (number | undefined)[]> }[];

  constructor(
    private readonly lines: DataLines,
    private readonly places: number[],
  ) {
    const { rate, failureRate, successes, failures, trials } = lines.cells;
    const used = successes || failures ? [trials, successes, failures] : [trials, rate, failureRate];
    this.columns = used
      .filter((cells) => cells !== undefined)
      .map((cells) => ({ cells, isRate: cells === rate || cells === failureRate, figures: new Map() }));
  }

  agreesWithLabel(place: number): boolean {
    const label = this.lines.labels.get(place);
    return !!label && statistics.some((statistic) => statistic.words.test(label) && this.holds(place, statistic));
  }

  /** The total of rates alone is their mean. */
  isTotalledBy(place: number): boolean {
    return (
      this.holds(place, sumStatistic) ||
      (this.columns.every(({ isRate }) => isRate) && this.holds(place, meanStatistic))
    );
  }

  /** Whether a line has this statistic in every column, as far as it is written. */
  holds(place: number, statistic: Statistic, isPrecise: (number: WrittenNumber) => boolean = () => true): boolean {
    return (
      this.places.length > 0 &&
      this.columns.every((column) =>
        column.cells[place].readings.some(
          (number) =>
            isPrecise(number) &&
            this.figuresOf(column, statistic).some(
              (figure) => Math.abs(figure! - number.value) <= number.rounding * (1 + 1e-9),
            ),
        ),
      )
    );
  }

  holdsToTwoDigits(place: number, statistic: Statistic): boolean {
    const hasTwoDigits = ({ value, rounding }: WrittenNumber): boolean => value > 19 * rounding;
    // A sum of counts is exact, so a total of 4 failures in 170 trials is as good as 4.0.
    const isExact = statistic === sumStatistic && this.columns.every(({ isRate }) => !isRate);
    if (!isExact) return this.holds(place, statistic, hasTwoDigits);
    return this.columns.some(({ cells }) => hasTwoDigits(cells[place])) && this.holds(place, statistic);
  }

  /**
   * Whether a line is written just like the others and has too little to go by, so that a match would often be chance:
   * counts of which only one column varies, or a rate of two digits with no name.
   */
  couldMatchByChance(place: number): boolean {
    const { names } = this.lines;
    const anyOther = (test: (other: number) => boolean): boolean => this.places.some(test);
    const isAlike =
      anyOther((other) => !names[other] === !names[place]) &&
      this.columns.every(({ cells }) => anyOther((other) => cells[other].rounding <= cells[place].rounding));
    const varying = this.columns.filter(({ cells }) =>
      anyOther((other) => cells[other].value !== cells[this.places[0]].value),
    );
    if (!isAlike || varying.length > 1) return false;
    const { value, rounding } = this.columns[0].cells[place];
    return this.columns.some(({ isRate }) => !isRate) || (!names[place] && value < 199 * rounding);
  }

  isRepeatedBy(place: number): boolean {
    return this.places.some((other) => this.columns.every(({ cells }) => cells[other].value === cells[place].value));
  }

  /** Beside a total or a mean, a rate may be that of all the trials together. */
  private figuresOf(
    { cells, isRate, figures }: Summary["columns"][number],
    statistic: Statistic,
  ): (number | undefined)[] {
    if (!figures.has(statistic)) {
      const values = this.places.map((place) => cells[place].value);
      const found = statistic.of(values);
      if (isRate && this.columns.length > 1 && (statistic === sumStatistic || statistic === meanStatistic)) {
        const weights = this.places.map((place) => this.lines.cells.trials?.[place].value ?? 1);
        found.push(...meanStatistic.of(values), sum(values, (value, index) => value * weights[index]) / sum(weights));
      }
      figures.set(statistic, found);
    }
    return figures.get(statistic)!;
  }
}
