// Saying what a data file means: tests, `where`, blanks and JSON Lines, and what is proposed and asked.
import { describe, expect, test } from "vitest";
import { answer, caseOf, fixture, priorOf, problemOf, remediesFor, totalsOf } from "./data-helpers.mjs";
import { casesOf } from "./helpers.mjs";

const [small, requests, steps] = [
  [3, 19, 60],
  [6, 205, 240],
  [6, 1258, 1456],
];
const converted = { arm: "variant", successes: "converted" };
const goodStatus = { status: { atLeast: 200, below: 400 } };

describe.each([
  ["line-numbers", { columns: converted }, small],
  ["prices-as-arms", { columns: { arm: "price", successes: "bought" } }, small],
  ["status-codes", { columns: { arm: "server", successes: goodStatus } }, requests],
  ["throughput-beside-errors", { columns: { failureRate: "Error %", trials: "Samples" } }, steps],
  ["yes-and-no-columns", { columns: { arm: "variant", successes: "yes", failures: "no" } }, [6, 97, 137]],
  ["request-log-with-bytes", { columns: { arm: "label", successes: "success" } }, requests],
  ["context-before-arm", { columns: { arm: "gateway", successes: "success" } }, requests],
  ["percentile-headers", { columns: { failures: "Errors", trials: "Requests" } }, steps],
  ["y-and-n", { columns: converted }, small],
  ["one-or-blank", { columns: converted }, small],
  ["blank-is-none", { columns: { successes: "Purchases", trials: "Views" } }, [4, 14, 90_000]],
  ["outcome-words", { columns: { arm: "site", successes: { result: "success" } } }, requests],
  [
    "views-and-purchases",
    { columns: { arm: "variant", successes: { event: "purchase" }, trials: { event: "view" } } },
    small,
  ],
  ["many-metrics", { columns: { arm: "route", failures: "value" }, where: { metric: "failed" } }, [6, 68, 80]],
  ["events.jsonl", { columns: { arm: "arm", successes: "success" } }, requests],
  [
    "running-totals",
    { columns: { arm: "route", failures: "errors so far", trials: "requests so far" }, runningTotals: true },
    [6, 809, 930],
  ],
])("%s", (name, keys, totals) => {
  const text = fixture(name);
  const [arms, successes, trials] = totals.map((count) => count.toLocaleString("en"));
  const gives = `${arms} arms, ${successes} successes in ${trials} trials`;

  test("is read, as it is and as Windows saves it", () => {
    expect(totalsOf(text, keys.columns, keys)).toEqual(totals);
    expect(totalsOf(`\uFEFF${text.replaceAll("\n", "\r\n")}`, keys.columns, keys)).toEqual(totals);
  });

  test("has its meaning proposed first, with what it gives", () => {
    expect(/Did you mean "columns": \{ .*? \((.*?)\)\?/.exec(problemOf(text).message)[1]).toBe(gives);
    expect(remediesFor(text)[0]).toEqual(keys);
    expect(answer(text, []).asked.answers[0]).toMatchObject({ detail: gives, next: { ask: "nothing", draft: keys } });
  });
});

describe("a proposal", () => {
  const columnsFor = (...read) => remediesFor(...read).map(({ columns }) => columns);

  test("lists each column that could be the arm", () => {
    const text = fixture("context-before-arm");
    expect(columnsFor(text).map(({ arm }) => arm)).toEqual(["gateway", "country"]);
    expect(problemOf(text).message).toContain('Or "columns": { "arm": "country", "successes": "success" } (3 arms');
  });

  test.each(["line-numbers", "prices-as-arms", "status-codes", "throughput-beside-errors", "request-log-with-bytes"])(
    "for %s takes no time, line number, size or code for a count",
    (name) => {
      const counts = columnsFor(fixture(name)).flatMap(({ successes, failures, trials }) => [
        successes,
        failures,
        trials,
      ]);
      expect(counts.filter((header) => /^(n|time|ms|price|status|sentBytes|.*KB\/s)$/.test(header))).toEqual([]);
    },
  );

  test("sees past the top of a sorted log", () => {
    const lines = (variant, converted, count) => `${variant},${converted}\n`.repeat(count);
    const log = `variant,converted\n${lines("a", 0, 9000)}${lines("a", 1, 500)}${lines("b", 0, 9000)}${lines("b", 1, 900)}`;
    expect(problemOf(log).message).toContain("(2 arms, 1,400 successes in 19,400 trials)");
  });

  test.each([
    ["outcome-words", { arm: "site", successes: "result" }, { result: "success" }],
    ["status-codes", { arm: "server", successes: "status" }, goodStatus],
    ["status-codes", { successes: goodStatus }, goodStatus],
    ["status-codes", { arm: "server", successes: { staus: goodStatus.status } }, goodStatus],
  ])("for %s mends %j", (name, columns, successes) => {
    expect(columnsFor(fixture(name), columns)[0]).toEqual({ arm: expect.any(String), successes });
  });

  test("takes no line of units for the header", () => {
    expect(problemOf("link,sent,lost,delay\n-,-,-,ms\na,9,1,20\nb,9,2,31").message).toContain(
      "(2 arms, 15 successes in 18",
    );
  });

  test("that cannot be read says why", () => {
    const { message } = problemOf("link,sent,lost\na,9,1\nb,9,2\nc,9,0\nd,9,1\ne,9,3\nf,9,12");
    expect(message).toMatch(/"failures": "lost".*That leaves a problem: line 7: there are more failures/);
  });
});

describe("a test", () => {
  const log =
    "arm,method,status,ms,ok\na,GET,200,120.5,TRUE\na,get,204,480,Y\na,PUT,0,,no\nb,GET,503,90,0\nb,POST,200.0,300,1";
  const passing = (successes) => totalsOf(log, { arm: "arm", successes })[1];

  test.each([
    [{ method: "GET" }, 3],
    [{ Method: ["PUT", "POST"] }, 2],
    [{ method: { not: "GET" } }, 2],
    [{ status: 200 }, 2],
    [goodStatus, 3],
    [{ ...goodStatus, ms: { below: 300 } }, 1],
    [{ ms: { atLeast: 0 } }, 4],
    [{ ms: { not: { below: 300 } } }, 3],
    [{ ms: { atLeast: 100, not: [300] } }, 2],
    [{ ms: "" }, 1],
    [{ ms: null }, 1],
    [{ ok: true }, 3],
    [{ ok: false }, 2],
  ])("%j passes %i lines", (test, count) => expect(passing(test)).toBe(count));

  test("reads numbers as the file writes them", () => {
    const columns = { arm: "arm", successes: { ms: { below: 300 } } };
    expect(totalsOf("arm;ms\na;1.200\na;99,5\nb;250", columns)).toEqual([2, 2, 3]);
    expect(problemOf("arm;ms\na;1.200\na;99\nb;2.500", columns).message).toMatch(/line 2: .*could be 1.2 or 1200/);
  });

  test("as `where` keeps lines before their numbers are read, and names the prior", () => {
    const csv = "ad,device,successes,trials\na,phone,1,10\na,desk,oops,5\nb,phone,6,10";
    const { notes, heading, armNames } = caseOf(csv, undefined, { where: { device: "phone" } });
    expect([notes, armNames]).toEqual([["a.csv: left out 1 line by “where”."], ["a", "b"]]);
    expect(heading.prior).toBe("data(a.csv, where device is phone)");
  });

  test("with a value that no line has gets a note", () => {
    const { notes } = caseOf(log, { arm: "arm", successes: "ok" }, { where: { method: { not: "HEAD" } } });
    expect(notes).toEqual(["a.csv: no line in use has “HEAD” under “method”."]);
  });

  test.each([
    [{ successes: { method: "POTS" } }, /no line passes the test in `successes`.*did you mean `POST`/],
    [
      { successes: { method: "GET" }, trials: { status: [204, 503] } },
      /line 2: the lines of `a` give more successes than its 1/,
    ],
    [{ successes: { status: 204 }, failures: { ms: 480 } }, /line 3: this line passes the tests of both/],
    [{ successes: {} }, /empty test/],
    [{ successes: { ms: { under: 3 } } }, /`under` is not a key.*`below`/],
    [{ successes: { ms: { below: "fast" } } }, /`below` takes a number/],
    [{ successes: { ms: { atLeast: 400, below: 200 } } }, /No number is so/],
    [{ successes: { ms: [[1]] } }, /not a list/],
  ])("in %j is a problem", (columns, message) => {
    expect(problemOf(log, { arm: "arm", ...columns }).message).toMatch(message);
  });

  test("does not count a line that was cut off", () => {
    expect(problemOf(`${log}\nb,GET`, { arm: "arm", successes: goodStatus }).message).toMatch(
      /line 7: this line ends before/,
    );
  });

  test("under a misspelt header in `where` is mended", () => {
    const [{ where }] = remediesFor(log, { arm: "arm", successes: "ok" }, { where: { methd: "GET" } });
    expect(where).toEqual({ method: "GET" });
  });
});

test("keys that only say how a file is read leave the prior, and so its rows' keys, as they were", () => {
  const files = { "a.csv": "link,successes,trials\na,1,10\nb,6,10" };
  const keys = { where: { trials: 10 }, totals: false, runningTotals: false };
  const [{ job }] = casesOf({ prior: { type: "data", file: "a.csv", ...keys } }, files);
  expect(job.prior).toEqual({ type: "data", fit: "mixture", rates: [0.1, 0.6], trials: [10, 10] });
});

describe("a blank", () => {
  const shop = { successes: "Purchases", trials: "Views" };

  test("is none where no 0 is written, and a note says so", () => {
    expect(caseOf(fixture("blank-is-none"), shop).notes).toEqual([
      "a.csv: took 2 blank cells under “Purchases” as none.",
    ]);
    expect(totalsOf("arm,lost\na,\na,Y\nb,-\nb,", { arm: "arm", failures: "lost" })).toEqual([2, 3, 4]);
  });

  test("may be missing data beside a 0", () => {
    const csv = `${fixture("blank-is-none")}Song,5000,0`;
    expect(problemOf(csv, shop).message).toMatch(/line 3: .* is empty, and 1 more line .* may be missing data/);
    expect(remediesFor(csv, shop).map((keys) => totalsOf(csv, shop, keys))).toEqual([[3, 14, 55_000]]);
  });

  test("in a log that also writes N has a fix for either meaning", () => {
    const csv = `${fixture("y-and-n")}2026-03-09,A,\n`;
    expect(remediesFor(csv, converted).map((keys) => totalsOf(csv, keys.columns, keys))).toEqual([small, [3, 19, 61]]);
  });

  test.each([
    { failures: "Purchases", trials: "Views" },
    { successes: "Views", trials: "Purchases" },
  ])("under %j is a problem", (columns) => {
    expect(problemOf("Ad,Views,Purchases\na,5,5\nb,7,", columns).message).toMatch(
      /line 3: the cell under `Purchases` is empty/,
    );
  });
});

describe("JSON Lines", () => {
  test("have nested keys, keys that come late, and ids too long for a number", () => {
    const line = (id, more = "") => `{"tags":{"ad":2345678901234567890${id}}${more}}\n`;
    const text = `${line(1).repeat(1500)}\n${line(2)}${line(2, ',"error":"reset"')}`;
    const columns = { arm: "tags.ad", failures: { error: { not: null } } };
    expect(priorOf(text, columns)).toMatchObject({ rates: [1, 0.5], trials: [1500, 2] });
  });

  test.each([
    [fixture("events.jsonl").slice(0, -9), /line 240: this is not one whole JSON object/],
    ['[\n  { "arm": "a", "success": true }\n]', /one JSON document/],
  ])("that are broken say so (%#)", (text, message) => {
    expect(problemOf(text, { arm: "arm", successes: "success" }).message).toMatch(message);
  });
});

test("a log of words keeps the lines above a header that comes again", () => {
  const part = "site,result\na,up\nb,down\na,down\n";
  expect(totalsOf(part + part, { arm: "site", successes: { result: "up" } })).toEqual([2, 2, 6]);
});

test.each([
  ["lien;envoyés;perdus\na;100;3\nb;200;9", { trials: "envoyés", failures: "perdus" }],
  ["lien;envoyés;perdus\na;100;3\nb;200;9", undefined],
  ["link;sent;lost\na;1\u00A0000;3\nb;2\u00A0000;9", { trials: "sent", failures: "lost" }],
  ["link;sent;lost\na;1\u00A0000;3\nb;2\u00A0000;9", undefined],
  ["arm,won\nRé,1\nRè,0", { arm: "arm", successes: "won" }],
])("in Windows-1252, %j with %j has a problem that names the encoding", (csv, columns) => {
  const { message } = problemOf(Buffer.from(csv, "latin1"), columns);
  expect(message).toMatch(/Windows-1252.*“CSV UTF-8”/);
  expect(message).not.toContain("\uFFFD");
});

describe("New Experiment from CSV", () => {
  const log = fixture("request-log-with-bytes");
  const own = /^Something else/;

  test("reaches tests with several parts, and `where`", () => {
    const successes = [/^Successes/, /pass a test/];
    const { step } = answer(log, [
      own,
      ...[...successes, /^success$/, /^is true/],
      ...[...successes, /^ms$/, [/^is below/, "800"]],
      ...[...successes, /^ms$/, [/^is at least/, "10"]],
      ...[/^Only lines/, /^label/, /^is elm/, /^Only lines/, /^label/, [/^is another/, "fir"]],
      ...[/^Only lines/, /^label/, /^is not \(elm or fir/],
      /^Done/,
    ]);
    expect(step.draft).toEqual({
      columns: { arm: "label", successes: { success: "true", ms: { below: 800, atLeast: 10 } } },
      where: { label: { not: ["elm", "fir"] } },
    });
  });

  test("offers every column for every key, with what it gives", () => {
    const { answers } = answer(log, [own, /^Arm/]).asked;
    expect(answers.map(({ label }) => label)).toEqual(expect.arrayContaining(log.split("\n")[0].split(",")));
    expect(answers.find(({ label }) => label === "workerName").detail).toBe("9 arms, 205 successes in 240 trials");
  });

  test("asks for the trials behind a perfect rate, or takes it as exact", () => {
    const pings = "host,loss\nnorth,25%\nsouth,0%\neast,50%";
    const draftAfter = (choice) => answer(pings, [/loss/, choice, /^Done/]).step.draft;
    expect(draftAfter([/same number/, "4"])).toEqual({ columns: { trials: 4, failureRate: "loss" } });
    expect(draftAfter(/^Not known/)).toEqual({ columns: { failureRate: "loss" }, fit: "empirical" });
  });

  test("starts from the menu where it has nothing to propose", () => {
    const { step } = answer("x,y\np,u\nq,v\nr,w", [/^Arm/, /^x/, /^Failures/, /pass a test/, /^y/, /^is u/, /^Done/]);
    expect(step.draft).toEqual({ columns: { arm: "x", failures: { y: "u" } } });
  });

  test("says what is wrong with a choice, and lets it be changed or kept", () => {
    const { answers } = answer(log, [own, /^Successes/, /^ms/]).asked;
    expect(answers[0]).toMatchObject({ detail: expect.stringMatching(/line 2: `285`/), next: { ask: "nothing" } });
    expect(answers.map(({ label }) => label)).toContain("Successes…");
  });

  test("has a reason for a file with no table", () => {
    expect(answer("1,20\n2,30", []).asked).toMatch(/a.csv, line 1: there is no header/);
  });
});
