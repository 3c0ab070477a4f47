// Tables with a line for each arm and outcome, and a count.
import { expect, test } from "vitest";
import { answer, caseOf, problemOf, totalsOf } from "./data-helpers.mjs";

const table = "variant,converted,count\nA,0,950\nA,1,50\nB,0,940\nB,1,60\n";
const weighted = { arm: "variant", successes: "converted", weight: "count" };
const proposalFor = (csv) => answer(csv, [/./]).step.draft.columns;
const notesOn = (csv, columns) => caseOf(csv, columns, { fit: "empirical" }).notes.join(" ");

test.each([
  [table, weighted, [2, 110, 2000]],
  ['variant,converted,count\nA,no,"1,950"\nA,yes,50\nB,no,940\nB,yes,0\nC,no,60', weighted, [3, 50, 3000]],
  ["variant,converted,f0_\n1,false,90\n1,true,10\n2,false,88\n2,true,12", { ...weighted, weight: "f0_" }, [2, 22, 200]],
  [
    "server,status,requests\na,200,900\na,500,12\na,404,3\nb,200,800\nc,200,700\nc,503,40",
    { arm: "server", successes: { status: { atLeast: 200, below: 400 } }, weight: "requests" },
    [3, 2400, 2455],
  ],
  [
    "variant,event_name,event_count\nA,page_view,900\nA,purchase,20\nB,page_view,910\nB,purchase,26",
    {
      arm: "variant",
      successes: { event_name: "purchase" },
      trials: { event_name: "page_view" },
      weight: "event_count",
    },
    [2, 46, 1810],
  ],
])("%j is proposed with its weight, and counted by it", (csv, columns, totals) => {
  expect(proposalFor(csv)).toEqual(columns);
  expect(totalsOf(csv, columns)).toEqual(totals);
  expect(notesOn(csv, columns)).not.toContain("weight");
});

test.each([
  [{ arm: "variant", successes: "converted" }],
  [{ arm: "variant", successes: "converted", trials: "count" }],
  [{ arm: "variant", successes: { converted: 1 }, trials: "count" }],
  [{ successes: "converted", trials: "count" }],
])("read as %j, it has a note that names the weight", (columns) => {
  expect(notesOn(table, columns)).toMatch(/“count” seems to say how often .* “weight”/);
});

test.each([
  ["rare successes by day", "day,ad,clicks,views\nMon,A,0,95\nTue,A,1,50\nMon,B,0,94\nTue,B,1,60"],
  ["a log with a count", "variant,converted,views\nA,0,3\nA,1,5\nA,0,2\nB,0,9\nB,1,4\nB,1,7"],
])("a file of %s is not taken for one", (_, csv) => {
  const columns = proposalFor(csv);
  expect(columns.weight).toBeUndefined();
  expect(notesOn(csv, columns)).not.toContain("weight");
});

test.each(["Total,,2000", "Total,0,1890\nTotal,1,110", "All,0,1890\nAll,1,110"])(
  "the margin %j is no arm",
  (margin) => {
    expect(totalsOf(table + margin, weighted)).toEqual([2, 110, 2000]);
  },
);

test("an arm that is named for a statistic stays", () => {
  expect(totalsOf(`${table}Max,1,7`, weighted)).toEqual([3, 117, 2007]);
});

test.each(["", "-3", "2.5", "many"])("a weight of %j is a problem", (cell) => {
  expect(problemOf(`${table}C,1,${cell}`, weighted).message).toMatch(/line 6: .*`count`/);
});

test("a weight needs lines with one outcome each", () => {
  expect(problemOf(table, { ...weighted, trials: 5 }).message).toContain("`weight` is for lines with one outcome each");
});

test("the menu takes a weight away and gives it back", () => {
  const without = [/Something else/, /Weight/, /None/];
  expect(answer(table, without).step.draft.columns.weight).toBeUndefined();
  expect(answer(table, [...without, /Weight/, /count/, /Done/]).step.draft.columns).toEqual(weighted);
});
