import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { contestsOf, namedWinners } from "../src/report/contest";
import { rowName } from "../src/report/rates";
import { verdictSentence } from "../src/report/verdict";
import type { Row } from "../src/run/rows";
import type { SectionProperties } from "./section";
import { Button } from "./toolkit";

/** The verdict on all rows, and the code of the winner among those on show. Of several winners, the reader picks one. */
export function VerdictBar({ host, shown, viewed, busy }: SectionProperties & { busy: boolean }): VNode {
  const { result, rows } = viewed;
  const verdict = useMemo(() => verdictSentence(result), [result]);
  const winners = useMemo(() => (busy ? [] : namedWinners(contestsOf(rows))), [rows, busy]);
  const [choosing, setChoosing] = useState(false);
  const copy = (row: Row): void => {
    setChoosing(false);
    host.copyAsCode(row);
  };
  const several = winners.length > 1;
  return (
    <>
      <div class="bar">
        <p class="verdict" role="status" aria-label="Verdict" aria-busy={busy}>
          {shown.whole ? verdict : "Loading rows…"}
        </p>
        <Button
          title={`Copy the code that plays ${winners.length === 1 ? rowName(winners[0]) : "a winner"} on real arms`}
          disabled={winners.length === 0}
          expanded={several ? choosing : undefined}
          onClick={() => (several ? setChoosing(!choosing) : winners.length === 1 && copy(winners[0]))}
        >
          Copy as Code
        </Button>
      </div>
      {several && choosing && (
        <div class="winners" role="group" aria-label="Winners">
          <span class="quiet">The winner depends on the setting. Copy one of these, or pick a row of the table.</span>
          {winners.map((row) => (
            <button class="link" onClick={() => copy(row)}>
              {rowName(row)}
            </button>
          ))}
        </div>
      )}
    </>
  );
}
