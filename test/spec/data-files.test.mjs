// The files that people have: exports with totals, logs, and tables printed by other programs.
import { describe, expect, test } from "vitest";
import { readSpec } from "../../src/spec/read";
import { specForData } from "../../src/spec/spec-for-data";
import { answer, caseOf, data, priorOf, problemOf, remediesFor } from "./data-helpers.mjs";
import { casesOf, filesOf, specText } from "./helpers.mjs";

const proposalFor = (csv, columns) => remediesFor(csv, columns)[0].columns;
const counts = (successes, trials) => ({
  type: "data",
  fit: "mixture",
  rates: successes.map((count, arm) => count / trials[arm]),
  trials,
});

const [views, taps] = [
  [100, 120, 90, 150, 110, 80],
  [2, 15, 4, 30, 7, 1],
];
const names = ["Spring", "Summer sale", "Autumn", "Winter", "Brand", "Outlet"];
const six = counts(taps, views);
const shop = { successes: "taps", trials: "views" };
const linesOf = (write) => names.map((name, arm) => write(name, views[arm], taps[arm], arm)).join("\n");
const body = linesOf((...cells) => cells.slice(0, 3).join());
const table = `name,views,taps\n${body}`;

describe("six arms", () => {
  const forms = [
    ["labelled totals", `${table}\nTotal: Shown,650,59\nTotal: Shop,"9,000",300`],
    ["totals labelled in the second column", `device,${table}\nTotal: Shop,"9,000",300`.replaceAll("\n", "\nphone,")],
    ["totals amid the arms", table.replace("Autumn", "Gesamt,9000,12\nИтого:,--,--\nAutumn")],
    ["a subtotal", table.replace("Autumn", "East Total,220,17\nAutumn")],
    ["a total with no label, first", table.replace("\n", "\n,650,59\n")],
    ["a mean, a median and a greatest", `${table}\nMoyenne,108.33,9.83\nMédiane,105,5.5\nMaximum,150,30`],
    ["a subtotal above its lines", table.replace("Brand", "Overall,190,8\nBrand")],
    ["JSON Lines", linesOf((name, views, taps) => JSON.stringify({ name, views, taps }))],
    ["a least, by its label", `${table}\nMin,80,1`],
    ["lines with no trials", `${table.replace("Autumn", "New,0,0\nPaused,--,--\nAutumn")}\nDraft,,`],
    ["remarks below", `${table}\n\nSource: the shop, in May, June, and July\n(6 rows)`],
    ["UTF-16", Buffer.from(`\uFEFF${table.replaceAll(",", "\t")}`, "utf16le")],
    ["UTF-16, big end first", Buffer.from(`\uFEFF${table}`, "utf16le").swap16()],
    [
      "spaces, below prose",
      `Taps, by name, in 2 shops\nThese views and taps are made up.\n\n${table.replaceAll(",", " ")}`,
    ],
    ["aligned columns", `ad name   views  taps\n${linesOf((name, views, taps) => `${name}  ${views}  ${taps}`)}`],
    ["R's print", `  name views taps\n${linesOf((name, views, taps, arm) => `${arm + 1} ${name} ${views} ${taps}`)}`],
    ["R's write.table", `"views" "taps"\n${linesOf((name, views, taps) => `"${name}" ${views} ${taps}`)}`],
    ["NumPy's savetxt", `# views taps\n${linesOf((_, views, taps) => `${views.toExponential(5)} ${taps}`)}`],
    ["an index", `,name,views,taps\n${linesOf((name, views, taps, arm) => [arm, name, views, taps].join())}`],
    ["comments above", `# Shop test, spring, all, pages\n# 2\n# 3\n# 4\n# 5\n${table}`],
    ["a Markdown table", table.replace("\n", "\n---,---,--:-\n").replaceAll(",", " | ").replace(/^|$/gm, "|")],
    ["two files joined", table.replace("Autumn", "name,views,taps\nAutumn")],
    [
      "an advertising report",
      `Campaign report\n"May 1, 2026 - May 31, 2026"\nStatus,Campaign,Budget type,taps,views,CTR,Cost\n` +
        linesOf(
          (name, views, taps, arm) => `Enabled,${name},${arm % 2 ? "Total" : "Daily"},${taps},${views},2.00%,1.5`,
        ) +
        `\nTotal: Campaigns, --, --,59,650,9.08%,9\nTotal: Video, --, --,0,0, --,0`,
    ],
  ];

  test.each(forms)("with %s", (_, csv) => expect(priorOf(csv, shop)).toEqual(six));

  test.each(forms)("with %s, and no `columns`, have them proposed", (_, csv) => {
    expect(problemOf(csv).message).toMatch(/the (headers|keys) are .*`views`/);
    expect(proposalFor(csv)).toEqual(shop);
  });

  test("as rounded rates beside their trials", () => {
    const csv = `ctr,views\n${linesOf((_, views, taps) => `${((100 * taps) / views).toFixed(1)}%,${views}`)}\n9.1%,650`;
    expect(priorOf(csv, { rate: "ctr", trials: "views" }, { totals: true })).toEqual(six);
  });

  test("split over days", () => {
    const day = (number) => linesOf((name, views, taps) => [`2026-05-0${number}`, name, views / 2, taps / 2].join());
    const csv = `day,name,views,taps\n${day(1)}\n${day(2)}\n,,650,59`;
    expect(priorOf(csv, proposalFor(csv))).toEqual(six);
  });

  test("tell what was left out, wherever the prior stands", () => {
    const files = { "a.csv": `${table}\nNew,0,0\nTotal: Shown,650,59` };
    const notes = [
      "a.csv: left out 1 line of totals or footers (line 9, “Total: Shown”).",
      "a.csv: left out 1 line with no trials (line 8, “New”).",
    ];
    const prior = data({ columns: shop });
    for (const keys of [
      { prior },
      { prior: { type: "mixture", components: [{ weight: 1, prior }] } },
      { strategies: [{ type: "m-run", assumedPrior: prior }] },
      { prior, strategies: [{ type: "m-run", assumedPrior: prior }] },
    ]) {
      expect(casesOf(keys, files)[0].notes).toEqual(notes);
    }
    expect(caseOf(table, shop).notes).toEqual([]);
  });
});

describe("below or above six rates", () => {
  const rates = "a,0.10\nb,0.12\nc,0.09\nd,0.11\ne,0.10\nf,0.13";
  const armsWith = (line) =>
    [`${rates}\n${line}`, `${line}\n${rates}`].map((lines) => priorOf(`link,failureRate\n${lines}`).rates.length);

  test.each([
    "Std dev,0.015",
    ",0.108",
    "Max,0.13",
    "Minimum,0.09",
    "TOTAL,0.4",
    "count,6\nmean,0.108333\nstd,0.014720\nmin,0.09\n25%,0.10\n50%,0.105\n75%,0.1175\nmax,0.13",
  ])("%j is a footer", (line) => expect(armsWith(line)).toEqual([6, 6]));

  test.each([
    "Max,0.5",
    "Average,0.3",
    "Total Gym,0.2",
    "Colgate Total,0.2",
    "Berlin,0.13",
    "Berlin,0.105",
    "Berlin,0.0134",
    "Berlin,0.11",
    "Berlin,0.1",
    "Berlin,0.01",
    '"# 7",0.01',
  ])("%j is an arm", (line) => expect(armsWith(line)).toEqual([7, 7]));

  test("a mean in the middle, with no label, is an arm", () => {
    expect(priorOf(`link,failureRate\n${rates.replace("c,", "Berlin,0.108\nc,")}`).rates).toHaveLength(7);
  });

  test("an arm called Max does not hide the mean", () => {
    expect(priorOf(`link,failureRate\nMax,0.5\n${rates}\nMean,0.164`).rates).toHaveLength(7);
  });

  test.each([",", " "])("a comment that would read as an arm is a problem (%j)", (separator) => {
    const csv = `link,failureRate\n${rates}\n# 7,0.01`.replaceAll(",", separator);
    expect(problemOf(csv).message).toMatch(/line 8: `# 7` may be an arm/);
  });
});

describe("counts", () => {
  test.each([
    ['successes,trials\n2.3,100\n"1,200",2000', [2.3, 1200]],
    ["failures,trials\n97.7,100\n800,2000", [2.3, 1200]],
    ["successes;trials\n2,3;100\n1.250;2000", [2.3, 1250]],
    ["successes,trials\n2,100\n1.250,2000", [2, 1250]],
    ["successes,trials\n0.333,100\n1.250,2000", [0.333, 1.25]],
    ["rate,trials\n0.023,100\n0.6,2000", [2.3, 1200]],
  ])("of %j need not be whole", (csv, successes) => expect(priorOf(csv)).toEqual(counts(successes, [100, 2000])));

  test("lie behind rounded rates", () => {
    expect(priorOf("failureRate,trials\n0.33,3\n0,7\n--,0")).toEqual(counts([2, 7], [3, 7]));
  });

  test("are asked for if an arm never failed", () => {
    const pings = "host,sent,loss\nh0,4,0.25\nh1,4,0\nh2,4,0";
    const columns = { failureRate: "loss" };
    expect(problemOf(pings, columns).message).toMatch(/line 3: .*How many trials/);
    expect(proposalFor(pings, columns)).toEqual({ ...columns, trials: "sent" });
    for (const trials of ["sent", 4])
      expect(priorOf(pings, { ...columns, trials })).toEqual(counts([3, 4, 4], [4, 4, 4]));
    expect(priorOf(pings, columns, { fit: "empirical" }).rates).toEqual([0.75, 1, 1]);
  });
});

describe("a log", () => {
  const log = "time,item,tap\n9:01,a,1\n9:02,Max,0\n9:03,a,0\n9:04,Max,1\n9:05,a,1\n9:06,c,0";
  const columns = { arm: "item", successes: "tap" };

  test.each([log, log.replace(/1$/gm, "TRUE").replace(/0$/gm, "no"), `${log}\nTotal:,,3`])(
    "is summed by arm (%#)",
    (csv) => {
      expect(priorOf(csv, columns)).toEqual(counts([2, 1, 0], [3, 2, 1]));
    },
  );

  test.each([undefined, { rate: "tap" }, { successes: "tap" }, { arm: "itme", successes: "taps" }])(
    "with the columns %j has a problem that leads to the right ones",
    (written) => expect(proposalFor(log, written)).toEqual(columns),
  );

  test("has its arm guessed from a column of words, before one of times that recur", () => {
    const german = "Zeit,Betreff,geklickt\n9:01,Angebot,1\n9:01,Neues,0\n9:02,Angebot,0\n9:02,Neues,1";
    expect(proposalFor(german)).toEqual({ arm: "Betreff", successes: "geklickt" });
  });

  test.each([undefined, { rate: "b" }])("with an arm in each column is a problem that says so", (written) => {
    expect(problemOf("a,b,c\n1,1,0\n0,0,1\n0,1,0", written).message).toMatch(/each seems to be an arm/);
  });

  test.each([
    ["a,2", /line 8: `2` under `tap` is not a number from 0 to 1/],
    [",1", /line 8: the cell under `item` is empty/],
  ])("with the line %j has a problem", (line, message) => {
    expect(problemOf(`${log}\n9:07,${line}\n9:08,a,1`, columns).message).toMatch(message);
  });

  test("may have a million lines, and is read once while its bytes are the same", () => {
    const bytes = Buffer.from(`item,tap\n${"a,1\nb,0\na,0\nb,0\nb,1\n".repeat(200_000)}`);
    const files = { resolve: String, read: () => bytes };
    const read = (horizon) => readSpec(specText({ prior: data({ columns }), horizon }), files).experiments[0].cases[0];
    const { prior } = read(10).job;
    expect(prior).toEqual(counts([200_000, 200_000], [400_000, 600_000]));
    expect(read(20).job.prior).toBe(prior);
  });
});

describe.each([
  ["y N\n0 20\n1 19\n4 14", { successes: "y", trials: "N" }],
  ["link,packets,dropped\na,100,3\nb,200,1", { failures: "dropped", trials: "packets" }],
  ["Anzeige;Aufrufe;Klicks\na;100;3\nb;200;1", { successes: "Klicks", trials: "Aufrufe" }],
  ['ad,clicks,views\na,20,"1,000"\nb,30,900', { successes: "clicks", trials: "views" }],
  ["team,won,lost\na,10,3\nb,2,11", { successes: "won", failures: "lost" }],
  ["page,bounce rate\na,0.3\nb,0.45", { failureRate: "bounce rate" }],
  ["user_id,version,retained\n1,a,True\n2,b,False\n3,a,False\n4,b,True", { arm: "version", successes: "retained" }],
  [
    "Name\tAt-Bats\tHits\tBattingAverage\tRemainingAt-Bats\tSeasonHits\nA B\t45\t18\t0.400\t367\t145\nC D\t45\t7\t0.156\t426\t144",
    { successes: "Hits", trials: "At-Bats" },
  ],
  [
    "Title,Total Recipients,Total Bounces,Unique Opens,Open Rate,Unique Clicks\nMay,900,4,300,33.33%,20\nJune,950,2,280,29.47%,31",
    { successes: "Unique Clicks", trials: "Total Recipients" },
  ],
  [
    "Start: 2026-05-01T10:00:00\nHOST: gate   Loss%   Snt   Last   Avg\n  1.|-- 10.0.0.1   0.0%    10    0.5   0.6\n  2.|-- 10.0.0.2  20.0%    10    7.5   8.1",
    { failureRate: "Loss%", trials: "Snt" },
  ],
])("the columns of %j", (csv, columns) => {
  test("are proposed", () => expect(proposalFor(csv)).toEqual(columns));

  test("are the first answer to the first question, and give a sound spec", () => {
    const files = filesOf({ "a.csv": csv });
    const { ask, draft } = answer(csv, [/./]).step;
    expect({ ask, draft }).toEqual({ ask: "nothing", draft: { columns } });
    expect(readSpec(specForData("a.csv", draft, files), files).problems).toEqual([]);
  });
});

test.each([
  ["counts", "successes,trials\n5,90\n9,80", 2],
  ["vast counts", "successes,trials\n5e11,9e12\n9e11,8e12", 2],
  ["one arm", "successes,trials\n5,90", 1],
  ["no successes", "successes,trials\n0,90\n0,80", 1],
  ["one trial of each arm", "successes,trials\n0,1\n1,1", 1],
  ["rates alone", "rate\n0.1\n0.3", 1],
])("a file with %s gets a sound spec, which asks about new arms if a prior can be fitted", (_, csv, count) => {
  const files = filesOf({ "a.csv": csv });
  const columns = Object.fromEntries(
    csv
      .split("\n")[0]
      .split(",")
      .map((header) => [header, header]),
  );
  const { problems, experiments } = readSpec(specForData("a.csv", { columns }, files), files);
  expect(problems).toEqual([]);
  expect(experiments).toHaveLength(count);
});

test.each([
  [3, 12, 600],
  [500, 12, 30],
  [5000, 8, 6],
  [20_000, 5, 4],
])("the spec for %d arms asks every question in %d rows of %d replicates", (arms, rows, replicates) => {
  const lines = Array.from({ length: arms }, (_, arm) => `${arm % 7},${100 + (arm % 11)}`);
  const files = filesOf({ "a.csv": `successes,trials\n${lines.join("\n")}` });
  const { experiments } = readSpec(specForData("a.csv", { columns: {} }, files), files);
  const jobs = experiments.flatMap(({ cases }) => cases.map(({ job }) => job));
  expect(jobs.map((job) => job.replicates)).toEqual(Array(rows).fill(replicates));
  // On a small file, the bound would take ten times as long as all else.
  expect(jobs.some(({ exact }) => exact)).toBe(false);
  expect(jobs.some(({ strategy, pick }) => strategy.type === "ab-test" && pick)).toBe(true);
  expect(jobs.at(-1).newArms).toBeGreaterThanOrEqual(arms / 2);
});
