import { groupsOf } from "../report/lists";
import { settingName } from "../report/rates";
import type { Results } from "../run/rows";
import type { Experiment, Span } from "../spec/experiment";
import { counted } from "../text/numbers";

/** One message for each entry of `strategies` that has failed rows. */
export function failuresOf(results: Results, experiments: Experiment[]): { span: Span; message: string }[] {
  const failed = results.experiments.flatMap(({ rows }, experiment) =>
    rows.flatMap((row, index) =>
      row.error === null ? [] : { row, span: experiments[experiment].cases[index].source.strategy },
    ),
  );
  return groupsOf(failed, ({ span }) => span.offset).map(([{ row, span }, ...others]) => {
    const first = `${row.series} failed at ${settingName(row)}: ${row.error}`;
    return {
      span,
      message: others.length > 0 ? `${first} (${counted(others.length, "more row")} failed too.)` : first,
    };
  });
}
