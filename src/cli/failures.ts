import type { Results } from "../run/rows";
import type { Experiment, Span } from "../spec/experiment";
import { counted, grouped } from "../spec/wording";

/** One message for each entry of `strategies` that has failed rows. */
export function failuresOf(results: Results, experiments: Experiment[]): { span: Span; message: string }[] {
  const failures = new Map<number, { span: Span; first: string; count: number }>();
  results.experiments.forEach(({ rows }, experiment) =>
    rows.forEach(({ error, series, prior, horizon }, index) => {
      if (error === null) return;
      const span = experiments[experiment].cases[index].source.strategy;
      const first = `${series} failed at ${prior}, n = ${grouped(horizon)}: ${error}`;
      const failure = failures.get(span.offset) ?? { span, first, count: 0 };
      failures.set(span.offset, { ...failure, count: failure.count + 1 });
    }),
  );
  return [...failures.values()].map(({ span, first, count }) => ({
    span,
    message: count > 1 ? `${first} (${counted(count - 1, "more row")} failed too.)` : first,
  }));
}
