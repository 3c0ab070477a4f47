// Exact rates and the lower bound, through the library.
import { beta, engine, milliseconds, nameOf, paperPriors, paperStrategies, print, rounded } from "./support.mjs";

const strategies = [
  ...paperStrategies,
  { type: "k-failure", k: 3 },
  { type: "beta-rate", rate: 0.1 },
  "i-i",
  "two-target",
  "cbt",
];
const figures = {
  ...Object.fromEntries(
    [...strategies, "optimal-non-recalling"].map((strategy) => [
      nameOf(strategy),
      (setup) => engine.exactRate({ ...setup, strategy }),
    ]),
  ),
  "lower bound": engine.lowerBound,
};

function time(name, setup) {
  let rate;
  const taken = rounded(milliseconds(() => (rate = figures[name](setup))));
  return rate === null ? `null after ${taken}` : taken;
}

export function benchExact() {
  const rows = Object.keys(figures).map((name) => {
    for (const horizon of [900, 950, 990]) time(name, { prior: beta(0.7, 1.5), horizon });
    const atThousand = paperPriors.map((prior) => time(name, { prior, horizon: 1000 }));
    const longer = [4, 5, 6, 10]
      .filter((power) => power === 4 || name !== "optimal-non-recalling")
      .map((power) => [`uniform, n = 1e${power}`, time(name, { prior: beta(1, 1), horizon: 10 ** power })]);
    return [
      name,
      {
        "uniform, n = 1e3": atThousand[0],
        "worst prior, n = 1e3": Math.max(...atThousand),
        ...Object.fromEntries(longer),
      },
    ];
  });
  print("Milliseconds for an exact figure, tuning included", Object.fromEntries(rows));

  const slowest = (strategy) => Math.max(...paperPriors.map((prior) => time(strategy, { prior, horizon: 1e5 })));
  print("The same for the worst of the paper's priors at n = 1e5", {
    "k-failure": slowest("k-failure"),
    "non-recalling-m-run": slowest("non-recalling-m-run"),
  });
}
