import { range } from "d3-array";
import { expect, test } from "vitest";
import { armsChart } from "../../src/report/arms/chart";
import { exportArms } from "../../src/report/arms/export";
import { viewArms } from "../../src/report/arms/view";
import { batchSentence, leaderSentence } from "../../src/report/arms/wording";
import { exportFormats } from "../../src/report/formats";

const arm = (arm, successes, trials, estimate, interval, chanceBest, expectedLoss, next) => {
  return { arm, successes, trials, estimate, interval, chanceBest, expectedLoss, next };
};
const arms = [
  arm("birch", 300, 10_000, 0.0297, [0.0265, 0.0331], 0.7, 0.0033, 300),
  arm("fern", 131, 5200, 0.0249, [0.021, 0.0293], 0.05, 0.0081, 0),
  arm("acorn", 1, 2, 0.0236, [0.0074, 0.0537], 0.25, 0.0094, 700),
];
const report = { name: "Ads", measure: "successes", batch: 1000, notes: [], isFitted: true, arms };
const withArms = (change) => ({ ...report, arms: arms.map((each, i) => ({ ...each, ...change(i) })) });

test("the sentence names the leader, how sure that is and what settling costs, in the measure", () => {
  expect(leaderSentence(report)).toBe(
    "birch leads, with an estimated success rate of 0.0297 (0.0265–0.0331). Its chance of being the best of the 3 arms " +
      "is 70%, against 25% for acorn. Settling for it is expected to cost 3.3 successes in 1,000 trials.",
  );
  expect(leaderSentence({ ...report, measure: "failures" })).toMatch(
    /failure rate of 0.9703 \(0.9669–0.9735\).*3.3 extra failures/,
  );
});

test("a tie has no one leader, and no arm is ever said to be certain", () => {
  expect(leaderSentence(withArms((i) => i < 2 && { estimate: 0.03 }))).toMatch(/^birch and fern share the lead/);
  const sure = leaderSentence(withArms((i) => ({ chanceBest: Number(i === 0), expectedLoss: i / 100 })));
  expect(sure).toMatch(/is over 99.99%\. .* less than 1 success in 1,000,000 trials/);
});

test("the batch's sentence says why only when the leader gets few", () => {
  expect(batchSentence(report)).toMatch(/700 to acorn and 300 to birch\. birch gets only 300, since .* is 25%/);
  expect(batchSentence(withArms((i) => ({ next: [900, 0, 100][i] })))).toMatch(/900 to birch and 100 to acorn\.$/);
  expect(batchSentence(withArms((i) => ({ next: [490, 0, 510][i] })))).toMatch(/510 to acorn and 490 to birch\.$/);
  expect(batchSentence(withArms((i) => i === 0 && { interval: [0, 0.1] }))).toMatch(
    /only 300, since its lead is too slight/,
  );
  expect(batchSentence({ ...report, batch: undefined })).toBe("");
});

test("a leader that gets the whole batch is not said to have no rival while it has one", () => {
  const allTo = (chanceBest) => batchSentence(withArms((i) => (i === 0 ? { next: 1000, chanceBest } : { next: 0 })));
  expect(allTo(0.49)).toMatch(/^Give all .* to birch\. Another arm may still be better/);
  expect(allTo(0.99)).toMatch(/^Give all .* to birch\. No other arm is likely/);
});

test("the chart follows the sort, and a wild raw rate does not stretch its axis", () => {
  const { plots, remarks } = armsChart(viewArms(report, { sort: { key: "trials", descending: false } }));
  expect(plots[0].y.categories).toEqual(["acorn", "fern", "birch"]);
  expect(plots[0].marks.map(({ points }) => points.map(({ x }) => x))).toEqual([
    [0.0236, 0.0249, 0.0297],
    [131 / 5200, 0.03],
  ]);
  expect(remarks).toEqual(["1 raw rate lies beyond the axis."]);
});

test.each([
  ["IR", ["birch"]],
  ["trials>=100 chance best>10%", ["birch"]],
  ["0.024<estimate<0.03", ["birch", "fern"]],
  ["arm=fern, acorn", ["fern", "acorn"]],
  ["next=0", ["fern"]],
])("the filter %j keeps %j", (filter, names) => {
  expect(viewArms(report, { filter }).arms.map(({ arm }) => arm)).toEqual(names);
});

test("the filter says which keys it knows", () => {
  expect(viewArms(report, { filter: "n>5" }).filterProblems).toEqual([expect.stringContaining("chanceBest, next")]);
});

test("a terminal lists the first arms, and every one that has a part in the batch", () => {
  const many = range(500).map((i) => ({
    ...arms[0],
    arm: `ad-${i}`,
    estimate: 0.03 - i / 1e5,
    next: i === 400 ? 1000 : 0,
  }));
  const text = exportArms({ ...report, arms: many }, "table");
  expect(text.match(/^ad-\d+(?= {2})/gm)).toEqual([...range(40), 400].map((i) => `ad-${i}`));
  expect(text).toContain("459 more arms");
});

test("CSV has chances of success whatever the measure", () => {
  expect(
    exportArms({ ...report, measure: "failures" }, "csv")
      .split("\n")
      .slice(0, 2),
  ).toEqual([
    "arm,successes,trials,estimate,intervalLow,intervalHigh,chanceBest,expectedLoss,next",
    "birch,300,10000,0.0297,0.0265,0.0331,0.7,0.0033,300",
  ]);
});

test.each(Object.keys(exportFormats))("a name stays text in %s", (format) => {
  const text = exportArms(
    withArms((i) => i === 0 && { arm: "=<b>\u001b[1m\\x" }),
    format,
  );
  const danger = { csv: /^=/m, html: /<b>/, svg: /<b>/, markdown: /[^\\]<b/, latex: /^[^%]*\\x/m }[format];
  expect(text).not.toContain("\u001b");
  if (danger) expect(text).not.toMatch(danger);
});

test.each(["cafe", "CAFÉ", "cafe\u0301"])("the filter %s finds a name with an accent", (filter) => {
  const named = withArms((i) => ({ arm: ["Café crème", "Cafeteria", "Thé"][i] }));
  expect(viewArms(named, { filter }).arms.map(({ arm }) => arm)).toEqual(["Café crème", "Cafeteria"]);
});
