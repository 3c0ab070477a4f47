// Which lines of a data file are arms.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readSpec } from "../../src/spec/read";
import { caseOf, data, fixture, problemOf, remediesFor, totalsOf } from "./data-helpers.mjs";
import { filesOf, specText } from "./helpers.mjs";

test.each([
  ["category-best", { trials: "sent", failures: "lost" }, [5, 489, 500]],
  ["category-total", { trials: "views", successes: "taps" }, [4, 68, 4000]],
  ["last-is-best", undefined, [4]],
  ["two-and-total", { trials: "Visitors", successes: "Conversions" }, [2, 51, 20_000]],
])("%s has all its arms, and no others", (name, columns, totals) => {
  expect(totalsOf(fixture(name), columns)).toEqual(totals);
});

test.each(["Q1", "Media", "SE", "Total", "Total: all"])("the category %s makes no line a summary", (category) => {
  const csv = fixture("category-best").replaceAll("Best", category);
  expect(caseOf(csv, { trials: "sent", failures: "lost" })).toMatchObject({ notes: [], armNames: { length: 5 } });
});

describe("a line's name", () => {
  const [header, body] = ["link,successes,trials", "a,10,100\nb,30,120\nc,20,110"];
  const namesOf = (...read) => caseOf(...read).armNames;

  test("is under `arm`, which sums lines only if `columns` names it", () => {
    const csv = "note,arm,successes,trials\nTotal,a,1,10\nnew,a,2,10\nold,b,7,10";
    expect(caseOf(csv).notes).toEqual([expect.stringMatching(/comes again on 1 line.*\(line 3, “a”\)/)]);
    expect([totalsOf(csv), totalsOf(csv, { arm: "arm" })]).toEqual([
      [3, 10, 30],
      [2, 10, 30],
    ]);
  });

  test("is the same however its accents are encoded, and in another letter case gets a note", () => {
    const { armNames, notes } = caseOf(`${header}\n\u00E9,1,9\ne\u0301,2,9\n\u00C9,5,9`, { arm: "link" });
    expect([armNames, notes]).toEqual([["é", "É"], [expect.stringMatching(/letter case.*line 4/)]]);
  });

  test("is never a measurement, however well that tells lines apart", () => {
    const csv = "ad,cost,successes,trials\na,11,1,10\na,12,2,10\nb,13,7,10\nTotal: Account,99,40,900";
    expect(totalsOf(csv)).toEqual([3, 10, 30]);
  });

  test("makes a statistic a summary only if the line holds it, of two or more", () => {
    expect(namesOf(`${header}\n${body}\nMean,20,110`)).toEqual(["a", "b", "c"]);
    expect(namesOf(`${header}\n${body}\nMean,25,110`)).toEqual(["a", "b", "c", "Mean"]);
    expect(namesOf(`${header}\na,10,100\nOverall,10,100`)).toEqual(["a", "Overall"]);
  });

  test("that is missing makes only a sum or a mean a summary", () => {
    const lasts = [",60,330", ",20,110", ",30,120"];
    expect(lasts.map((last) => namesOf(`${header}\n${body}\n${last}`).length)).toEqual([3, 3, 4]);
  });

  test('counts for nothing with "totals": false', () => {
    expect(namesOf(`${header}\n${body}\nTotal,60,330`, undefined, { totals: false })).toEqual(["a", "b", "c", "Total"]);
  });

  test("that recurs is a summary on all its lines, or on none", () => {
    const days = (name, second) => `${header}\na,1,10\nb,3,20\n${name},2,15\na,5,10\nb,1,30\n${name},${second}`;
    expect(totalsOf(days("Media", "3,20"), { arm: "link" })).toEqual([2, 10, 70]);
    expect(totalsOf(days("Media", "9,20"), { arm: "link" })).toEqual([3, 21, 105]);
    const sorted = `${header}\nAll,4,30\nAll,6,40\na,1,10\na,5,10\nb,3,20\nb,1,30`;
    expect(caseOf(sorted, { arm: "link" }).notes).toEqual([
      "a.csv: left out 2 lines of totals or footers (line 2, “All”; and 1 more).",
    ]);
  });
});

describe("a first or last line under an unknown name", () => {
  test.each([
    ["link,successes,trials\na,10,100\nb,30,120\nKokku,40,220", /line 4: `Kokku` holds the sum/],
    ["successes,trials\n40,220\n10,100\n30,120", /line 2: this line holds the sum/],
    ["link,rate\na,0.41\nb,0.522\nKeskmine,0.466", /line 4: `Keskmine` holds the mean/],
  ])("is asked about in %j, with a fix for either meaning", (csv, message) => {
    expect(problemOf(csv).message).toMatch(message);
    const remedies = remediesFor(csv);
    expect(remedies).toEqual([{ totals: true }, { totals: false }]);
    expect(remedies.map((keys) => totalsOf(csv, undefined, keys)[0])).toEqual([2, 3]);
    expect(caseOf(csv, undefined, { totals: true }).notes).toEqual([expect.stringContaining("left out 1 line")]);
  });

  test.each([
    ["link,rate\na,0.466\nb,0.466\nc,0.466", 3],
    ["link,rate\na,0.5\nb,0.9\nc,0.7", 3],
    ["link,successes,trials\na,10,100\nb,30,120\nc,41,220", 3],
    ["link,successes,trials\na,10,100\nb,30,120\nc,40,220\nTotal,80,440", 3],
  ])("is an arm in %j", (csv, arms) => expect(totalsOf(csv)[0]).toBe(arms));
});

describe("running totals", () => {
  const csv = fixture("running-totals");
  const columns = { arm: "route", trials: "requests so far", failures: "errors so far" };
  const [header, ...lines] = csv.trim().split("\n");
  const reset = `${csv}1700000080,beech,3,0\n1700000090,beech,9,1\n`;
  const forms = [
    ["as they were written", csv],
    ["with the newest first", [header, ...lines.toReversed()].join("\n")],
    [
      "sorted by name",
      [header, ...lines.toSorted((a, b) => a.split(",")[1].localeCompare(b.split(",")[1]))].join("\n"),
    ],
  ];

  test.each(forms)("are asked about %s", (_, csv) => {
    expect(problemOf(csv, columns).message).toContain('"runningTotals": true');
    const totals = remediesFor(csv, columns).map((keys) => totalsOf(csv, columns, keys));
    expect(totals).toEqual([
      [6, 809, 930],
      [6, 3732, 4265],
    ]);
  });

  test("are asked about though an arm came late, or a counter was reset", () => {
    for (const text of [`${csv}1700000080,yew,3,0`, reset]) {
      expect(problemOf(text, columns).message).toContain("runningTotals");
    }
    expect(problemOf(reset, columns, { runningTotals: true }).message).toMatch(/line 58: .*`beech` fall here.*reset/);
  });

  test("are not suspected in a sorted log, or in days that are all alike", () => {
    const sorted = (end) =>
      `arm,won,trials\n${["a,0", "a,1", "b,0", "b,1"].map((line) => `${line}${end}\n`.repeat(5)).join("")}`;
    expect(totalsOf(sorted(",1"), { arm: "arm", successes: "won" })).toEqual([2, 10, 20]);
    expect(totalsOf(sorted(",4"), { arm: "arm", successes: "won" })).toEqual([2, 10, 80]);
  });

  test("need an arm", () => {
    expect(problemOf(csv, { ...columns, arm: undefined }, { runningTotals: true }).message).toMatch(/needs .* `arm`/);
  });
});

describe("in small random files", () => {
  const names = ["amber", "birch", "cedar", "delta", "elm", "fir", "gorse", "hazel"];
  const categories = ["Best", "Total", "Q1", "Media", "SE", "Max", "Standard"];
  const whole = (min, max) => fc.noBias(fc.integer({ min, max }));
  const arm = fc.record({ trials: whole(50, 400), lost: whole(0, 20), category: fc.constantFrom(...categories) });
  const arms = fc.noBias(fc.array(arm, { minLength: 2, maxLength: 8, size: "max" }));
  const table = (header, write) => (arms) =>
    [header, ...arms.flatMap((arm, place) => write({ ...arm, name: names[place] }))].join("\n");
  const percent = ({ lost, trials }, digits) => `${((100 * lost) / trials).toFixed(digits)}%`;
  const days = (name, { lost, trials }) =>
    [1, 2, 3, 4, 5].map((day) => `${day},${name},${(lost * day) % 17},${50 + ((trials * day * day) % 97)}`);

  test.each([
    ["counts", table("link,failures,trials", ({ name, lost, trials }) => `${name},${lost},${trials}`)],
    ["counts with no names", table("failures,trials", ({ lost, trials }) => `${lost},${trials}`)],
    ["equal trials", table("link,failures,trials", ({ name, lost }) => `${name},${lost % 4},100`)],
    [
      "categories",
      table("tier,link,failures,trials", ({ category, name, lost }) => `${category},${name},${lost % 4},100`),
    ],
    ["rates", table("link,failureRate", (arm) => `${arm.name},${percent(arm, 1)}`)],
    ["precise rates with no names", table("failureRate", (arm) => percent(arm, 3))],
    ["rates with trials", table("link,failureRate,trials", (arm) => `${arm.name},${percent(arm, 1)},${arm.trials}`)],
    ["days", table("day,link,failures,trials", (arm) => days(arm.name, arm)), { arm: "link" }],
    [
      "a log",
      table("link,lost", ({ name, lost }) => [0, 1, 2].map((bit) => `${name},${(lost >> bit) & 1}`)),
      { arm: "link", failures: "lost" },
    ],
  ])("of %s, no arm is lost, and under 2%% are asked about", (_, write, columns) => {
    const samples = fc.sample(arms, { seed: 20, numRuns: 500 });
    const read = (arms, keys) =>
      readSpec(specText({ prior: data({ columns, fit: "empirical", ...keys }) }), filesOf({ "a.csv": write(arms) }));
    const asked = samples.filter((arms) => {
      const first = read(arms);
      const isAsked = first.problems.length > 0;
      const { experiments } = isAsked ? read(arms, { totals: false, runningTotals: false }) : first;
      expect(experiments[0].cases[0].job.prior.rates).toHaveLength(arms.length);
      return isAsked;
    });
    expect(asked.length).toBeLessThan(0.02 * samples.length);
  });
});

test("names that lost letters to another encoding have a note", () => {
  const csv = Buffer.from("ad,successes,trials\nCafé,20,100\nTea,30,110", "latin1");
  expect(caseOf(csv).notes.join(" ")).toMatch(/not saved as “CSV UTF-8”, on 1 line \(line 2,/);
});
