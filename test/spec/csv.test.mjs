import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { limits } from "../../src/spec/limits";
import { readSpec } from "../../src/spec/read";
import { casesOf, filesOf, onlyProblem, specText } from "./helpers.mjs";

describe("a data prior's file", () => {
  const withData = (keys) => ({ prior: { type: "data", file: "links.csv", ...keys } });
  const priorOf = (csv, keys) => casesOf(withData(keys), { "links.csv": csv })[0].job.prior;

  test.each([
    ["clean", "rate\n0.93\n0.5\n"],
    ["failure rates", "link,failureRate\na,0.07\nb,0.5"],
    ["a byte-order mark and CRLF", "\uFEFFrate\r\n0.93\r\n0.5\r\n"],
    ["semicolons and decimal commas", "link;rate\na, east;0,93\nb;0,5"],
    ["decimal commas in a lone column", "rate\n0,93\n0,5"],
    ["quoted decimal commas", 'link,rate\na,"0,93"\nb,"0,5"'],
    ["tabs and padding", "link\t Rate \na\t 0.93\nb\t.5 "],
    ["percentages", "RATE\n93%\n50,0\u00A0%"],
    ["a percent sign in the header", "Failure rate (%)\n7\n50"],
    ["pct in the header", "failure_rate_pct\n7\n50"],
    ["a header of its own, in percent", "lossPct\n7\n50", { columns: { failureRate: "lossPct" } }],
    ["a percentile, which is no percentage", "Percentile\n0.93\n0.5", { columns: { rate: "Percentile" } }],
    ["a comment, and a name like one", "link,rate\na,0.93\n# b, retired\n#3,0.5"],
    ["numbers kept as text, or in full width", "rate\n'0.93\n５０％"],
    ["exponents", "rate\n9.3E-01\n5e-1"],
    ["titles and empty rows", "sep=,\nRate, by link,\n,,\nlink,rate,site\na,0.93,x\n,,\n\nb,0.5,y\n,,"],
    ["a note over two lines, and a comment", 'note,rate\n"up,\nmostly",0.93\n# retired\n,0.5'],
    ["another encoding in an unused column", Buffer.from("site,rate\nZürich,0.93\nb,0.5", "latin1")],
  ])("of rates: %s", (_, csv, keys) => {
    expect(priorOf(csv, keys)).toEqual({ type: "data", fit: "empirical", rates: [0.93, 0.5] });
  });

  test.each([
    ["successes and trials", "successes,trials\n1860,2000\n5,10"],
    ["successes and failures", "successes,failures\n1860,140\n5,5"],
    ["all three, and a rounded rate", "trials,failures,successes,rate\n2000,140,1860,0.9\n10,5,5,0.5"],
    ["thousands commas", 'failures,trials\n140,"2,000"\n5,10'],
    ["thousands points", "successes;trials\n1.860;2.000\n5;10"],
    ["thousands spaces", "failures;trials\n140;2\u202F000\n5,0;10"],
    ["headers of its own", "Sent,Lost,rate\n2000,140,54\n10,5,11", { columns: { trials: "sent", failures: "lost" } }],
    ["a count beside its percentage", "trials,Lost,Lost %\n2000,140,7\n10,5,50", { columns: { failures: "lost" } }],
    ["one header of its own", "trials,lost\n2000,140\n10,5", { columns: { failures: "lost" } }],
  ])("of counts: %s", (_, csv, keys) => {
    expect(priorOf(csv, keys)).toEqual({ type: "data", fit: "mixture", rates: [0.93, 0.5], trials: [2000, 10] });
  });

  test.each([
    ["", /^links.csv: the file is empty/],
    ["rate\n", /line 1: there is nothing below/],
    ["sent,lost\n5,1", /line 1: .* are `sent` and `lost`.*"columns"/],
    ['note,rate\n"a\nb",0.5\n\nc,n/a', /line 5: `n\/a` under `rate` is not a number/],
    ["link,rate\na,", /line 2: the cell under `rate` is empty/],
    ["rate\n93", /line 2: .*For percentages/],
    ["link,rate\na,0,93", /line 2: there are more cells/],
    ["link,rate,notes\na,0,05,", /line 2: a decimal comma/],
    ["rate,Rate\n0.1,0.2", /line 1: 2 columns could be `rate`/],
    ["rate,failureRate\n0.90,0.90", /line 2: .*both 0.9 and 0.1/],
    ["failures;trials\n5;2.000", /line 2: `2.000` under `trials` could be 2 or 2000/],
    ["failures,trials\n5,3", /line 2: there are more failures/],
    ["successes,failures,trials\n1,1,3", /line 2: .*do not add up/],
    ["failures (%),trials\n100,50\n0,50", /line 1: `failures \(%\)` holds no counts/],
    ["failures,trials\n1,3.5", /line 2: .*not a whole number/],
    ["failures,successes\n1.5,3", /line 2: .*trials must be whole/],
    ["failures,trials\n0,0", /line 1: no line .* with any trials/],
    ["failures,trials\n1,5\n2,0", /line 3: there are more failures/],
    ["link,rate\na,0.5\nb,", /line 3: the cell under `rate` is empty/],
    ["link,rate\na,0.5\nMeasured in May\nb,0.4", /line 3: this line ends before the column `rate`/],
    ["link successes trials\na 1 5\nb 2\nc 1 5", /line 3: there are fewer cells/],
    ["1,20\n2,30", /line 1: there is no header/],
    ["link:rate\na:0.5", /line 1: .*Separate columns by/],
    [Buffer.from("rate\n0.5", "utf16le"), /CSV UTF-8/],
    ["link,rate\na,NA", /line 2: .*leave such lines out with "where"/],
    ['link,rate\n"a,0.5\nb,0.7', /line 2: a quoted cell/],
  ])("%j is a problem", (csv, message) => {
    const problem = onlyProblem(withData(), { "links.csv": csv });
    expect(problem.at).toBe('"links.csv"');
    expect(problem.message).toMatch(message);
  });

  test("may have as many lines as the limit, and no more", () => {
    const csv = `rate${"\n0.5".repeat(limits.tableLines.most - 1)}`;
    expect(priorOf(csv + "\n,,".repeat(1000)).rates).toHaveLength(limits.tableLines.most - 1);
    expect(onlyProblem(withData(), { "links.csv": `${csv}\n0.5` }).message).toMatch(/line 200001: .*limit/);
  });

  test("may not have an endless line", () => {
    const csv = `rate\n${"0.5,".repeat(limits.lineLength.most)}`;
    expect(onlyProblem(withData(), { "links.csv": csv }).message).toMatch(/line 2: .*characters in a line/);
  });

  test("whatever it holds, gives chances or a problem that names it", () => {
    const header = fc.constantFrom("rate", "x,rate", "trials;failures", "successes,failures,rate (%)", "");
    const piece = fc.constantFrom(...'0011559,,;;.\n\n\n"% -e\t\r', "000", "e999", "NaN", "rate");
    const property = fc.property(header, fc.array(piece, { maxLength: 12 }), (header, pieces) => {
      const spec = readSpec(
        specText(withData({ fit: "empirical" })),
        filesOf({ "links.csv": `${header}\n${pieces.join("")}` }),
      );
      for (const { message } of spec.problems) expect(message).toMatch(/^links\.csv[,:]/);
      if (spec.problems.length > 0) return;
      const { rates, trials = [] } = spec.experiments[0].cases[0].job.prior;
      expect(rates.length > 0 && rates.every((rate) => rate >= 0 && rate <= 1)).toBe(true);
      expect(trials.every((count) => Number.isInteger(count) && count >= 1)).toBe(true);
    });
    fc.assert(property, { seed: 3, numRuns: 5000 });
  });
});

describe("published figures", () => {
  const keys = { horizon: [100, 1000], published: { file: "paper.csv", replicates: 500 } };
  const paper = (...lines) => ({ "paper.csv": ["prior,series,horizon,figure,value", ...lines].join("\n") });

  test("go to their rows, each good to half its last digit", () => {
    const files = paper(
      '"beta(1, 1)",m-run,1000,simulated,0.070',
      '"Beta(1,1)",M-Run,"1,000",m,31',
      '"beta(1, 1)",m-run,100,Berry bound,12.7%',
    );
    expect(casesOf(keys, files).map(({ printed }) => printed)).toEqual([
      [{ figure: "berryBound", value: 0.127, rounding: 0.0005, replicates: 500 }],
      [
        { figure: "simulated", value: 0.07, rounding: 0.0005, replicates: 500 },
        { figure: "m", value: 31, rounding: 0.5, replicates: 500 },
      ],
    ]);
  });

  test.each([
    ['"beta(1, 2)",m-run,100,m,9', /line 2: `beta\(1, 2\)` is not a prior.*`beta\(1, 1\)`/],
    ['"beta(1, 1)",m-rum,100,m,9', /line 2: .*did you mean `m-run`/],
    ['"beta(1, 1)",m-run,200,m,9', /line 2: no row has the horizon 200/],
    ['"beta(1, 1)",m-run,100,k,9', /line 2: `k` is not a figure/],
    ["beta(1, 1),m-run,100,m,9", /line 2: .*double quotes/],
  ])("%s is a problem", (line, message) => {
    expect(onlyProblem(keys, paper(line)).message).toMatch(message);
  });

  test.each(["simulated", "quantile95"])("one that is %s needs its replicates", (figure) => {
    const files = paper(`"beta(1, 1)",m-run,100,${figure},0.2`);
    expect(onlyProblem({ published: { file: "paper.csv" } }, files).message).toMatch(/needs `replicates`/);
  });
});
