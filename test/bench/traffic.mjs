// How often the default player fails under real traffic, beside plain Thompson sampling.
import { mean, range } from "d3-array";
import { createPlayer } from "../../dist/player.mjs";
import { drawArm, judgeRandom } from "../engine/judge.mjs";
import { latency, playTraffic } from "../player/traffic.mjs";
import { beta, print, rounded } from "./support.mjs";

/** It draws from the outcomes that it has been told, under the uniform prior. */
function plainThompson({ arms, seed }) {
  const [random, shapes, started] = [judgeRandom(seed), arms.map(() => beta(1, 1)), []];
  return {
    start() {
      const draws = shapes.map((each) => drawArm(random, each));
      const place = draws.indexOf(Math.max(...draws));
      return { id: started.push(place) - 1, arm: arms[place] };
    },
    finish: (id, success) => shapes[started[id]][success ? "a" : "b"]++,
  };
}

const after = (successes, failures) => (success, random) => latency(random, success ? successes : failures);
const links = () => [0.99, ...Array(19).fill(0.9)];
const adverts = (random) => range(100).map(() => drawArm(random, beta(4, 196)));
const sometimesLost = (success, random) => (random() < 0.05 ? Infinity : after(20, 1000)(success, random));

const worlds = {
  "Links, 20 and 1,000": { draw: links, delayOf: after(20, 1000) },
  "Links, 1,000 and 20": { draw: links, delayOf: after(1000, 20) },
  "Links, 20 and 1,000, with 5% never told": { draw: links, delayOf: sometimesLost },
  "Adverts, 10 and 2,000: % that convert": {
    draw: adverts,
    delayOf: after(10, 2000),
    figureOf: ({ rate }) => 100 * (1 - rate),
  },
  "Links, 8 and 400, after all fail for 300 trials": {
    draw: links,
    delayOf: after(8, 400),
    from: 20_300,
    isDown: (_, trial) => trial >= 20_000 && trial < 20_300,
  },
  "Links, 8 and 400: trials sent to the best after it hangs": {
    draw: links,
    delayOf: after(8, 400),
    from: 20_000,
    isDown: (arm, trial) => arm === "0" && trial >= 20_000,
    figureOf: ({ uses }) => uses[0] ?? 0,
  },
};

function meanFigure(create, { draw, isDown, figureOf = ({ rate }) => 100 * rate, ...world }) {
  const figures = range(1, 21).map((seed) => {
    const chances = draw(judgeRandom(seed));
    const chanceOf = (arm, trial) => (isDown?.(arm, trial) ? 0 : chances[arm]);
    return figureOf(
      playTraffic(create({ arms: Object.keys(chances), seed }), { ...world, seed, trials: 60_000, chanceOf }),
    );
  });
  return rounded(mean(figures));
}

export function benchTraffic() {
  const rows = Object.entries(worlds).map(([name, world]) => [
    name,
    { default: meanFigure(createPlayer, world), "plain Thompson": meanFigure(plainThompson, world) },
  ]);
  print("% of 60,000 trials that fail, by the delays of successes and failures", Object.fromEntries(rows));
}
