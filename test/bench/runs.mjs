// Whole runs, as users make them: through the command line and the library, start-up included.
import { spawnSync } from "node:child_process";
import { runSpec } from "manyarms";
import { beta, everyStrategy, median, milliseconds, print, rounded, scratchFile } from "./support.mjs";

const reportPeak = scratchFile(
  "peak.cjs",
  `if (require("node:worker_threads").isMainThread) process.on("exit", () => console.error(process.resourceUsage().maxRSS));`,
);
const specFile = (experiment) => scratchFile("bench.bandit.json", JSON.stringify({ experiments: [experiment] }));

function execute(program, ...words) {
  let result;
  const time = milliseconds(() => (result = spawnSync(program, words, { encoding: "utf8", maxBuffer: 2 ** 30 })));
  if (result.status !== 0) throw new Error(result.stderr);
  return { ...result, time };
}

const node = (...words) => execute(process.execPath, ...words);
// On Linux a child starts with its parent's peak memory, so a small shell stands between.
const freshNode = (...words) =>
  process.platform === "linux"
    ? execute("sh", "-c", '"$@"; exit $?', "sh", process.execPath, ...words)
    : node(...words);

function run(file, ...words) {
  const { time, stdout, stderr } = freshNode("-r", reportPeak, "dist/cli.js", "run", file, ...words);
  return {
    stdout,
    cost: { seconds: rounded(time / 1000), MB: Math.round(Number(stderr.trim().split("\n").at(-1)) / 1024) },
  };
}

async function cancelTime() {
  const controller = new AbortController();
  const running = runSpec(
    { experiments: [{ prior: beta(1, 1), horizon: 1e6, strategies: ["thompson"], replicates: 100 }] },
    { signal: controller.signal },
  );
  await new Promise((resolve) => setTimeout(resolve, 500));
  const started = performance.now();
  controller.abort();
  await running;
  return performance.now() - started;
}

export async function benchRuns() {
  const mRun = { prior: beta(1, 1), horizon: 1000, strategies: ["m-run"] };
  const billion = run(
    specFile({ prior: beta(1, 1), horizon: 1e9, strategies: ["non-recalling-m-run"] }),
    "--format",
    "json",
    "--threads",
    "1",
  );
  const { simulated } = JSON.parse(billion.stdout).experiments[0].rows[0];
  const lines = (count) =>
    Array.from({ length: count }, (_, i) => `${500 + (i % 977)},${Math.floor(200 * ((i * 0.6180339887) % 1) ** 2)}`);
  const data = (count, fit) => ({
    type: "data",
    fit,
    file: scratchFile("links.csv", ["trials,failures", ...lines(count)].join("\n")),
  });
  const onData = (count, fit) =>
    run(specFile({ prior: data(count, fit), horizon: 1000, strategies: ["m-run", "cbt", "k-failure"] })).cost;
  const sweep = (rows, format) =>
    run(
      specFile({
        ...mRun,
        horizon: { from: 10, to: 1000, step: 10 },
        strategies: [{ type: "non-recalling-m-run", m: { from: 1, to: rows / 100, step: 1 } }],
        replicates: 1000,
      }),
      "--format",
      format,
    ).cost;
  print("The command line", {
    "the paper's two tables (target 2 s)": run("examples/lin-shiau.bandit.json").cost,
    "n = 1e9, one thread (target 5 s, 300 MB)": billion.cost,
    "every strategy, n = 700, 1,000 replicates": run(
      specFile({ prior: beta(1.3, 2.2), horizon: 700, strategies: everyStrategy, replicates: 1000 }),
    ).cost,
    "1e5 replicates": run(specFile({ ...mRun, replicates: 1e5 })).cost,
    "1e8 replicates": run(specFile({ ...mRun, replicates: 1e8 })).cost,
    "10,000 rows": sweep(1e4, "csv"),
    "100,000 rows as CSV (target 400 MB)": sweep(1e5, "csv"),
    "the same as a table": sweep(1e5, "table"),
    "1,000 lines of data, as they are": onData(1000, "empirical"),
    "100,000 lines of data, as they are": onData(1e5, "empirical"),
    "100,000 lines of data, fitted": onData(1e5, "beta"),
  });

  const long = specFile({ ...mRun, replicates: 1e8 });
  const threads = median(
    [0, 1, 2].map(() => run(long, "--threads", "1").cost.seconds / run(long, "--threads", "2").cost.seconds),
  );
  const check = median(
    Array.from(
      { length: 21 },
      () => node("dist/cli.js", "check", "examples/first-experiment.bandit.json").time / node("-e", "0").time,
    ),
  );
  print("Ratios and delays", {
    "n = 1e9: standard errors from the exact 6.3233e-5": rounded(
      (simulated.mean - 6.3233e-5) / simulated.standardError,
    ),
    "two threads against one (target 1.8)": rounded(threads),
    "check against bare node (target at most 2.5)": rounded(check),
    "milliseconds to cancel through the library": rounded(await cancelTime()),
  });
}
