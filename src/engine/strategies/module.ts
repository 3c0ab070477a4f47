import type { Player } from "../game/player";
import { maxSteppedHorizon } from "../limits";
import { viewOf } from "../priors/view";
import { beta } from "../random/beta";
import { Random } from "../random/generator";
import { work, type Strategy } from "./strategy";
import { UserFunctionError, type UserPlayer, type UserRandom } from "./user-strategy";

const extensions = ["mjs", "js", "cjs"];

export const userModule: Strategy<{ file: string }> = {
  type: "module",
  help: "Your own strategy in JavaScript. The file exports `({ horizon, arms, parameters, prior, random }) => ({ choose, observe })`. It runs only in a trusted workspace, or with `--allow-modules`.",
  citation: "Your own",
  keys: {
    file: {
      kind: "file",
      extensions,
      example: "strategy.mjs",
      help: "The JavaScript file, beside the spec.",
    },
    parameters: { kind: "parameters", help: "Named numbers to hand to it. They may sweep, or be expressions in `n`." },
    late: {
      kind: "flag",
      help: "Whether it can choose before earlier outcomes are known, as under `delay`, `failureDelay` and `batch`. Each call of `choose` then starts a trial. Off by default.",
    },
  },
  runsUserCode: true,
  takes: ({ late }) => (late ? ["late"] : []),
  longestHorizon: maxSteppedHorizon,
  work: work.ranked,
  fault({ file }) {
    if (extensions.some((extension) => file.endsWith(`.${extension}`))) return undefined;
    return { key: "file", message: "A module must be a .mjs, .js or .cjs file. Compile TypeScript first." };
  },
  plan(_, { horizon, arms, parameters, priorDescription, userStrategy }) {
    const prior = viewOf(priorDescription);
    return {
      player: ({ random }) =>
        checked(userStrategy!({ horizon, arms, parameters: { ...parameters }, prior, random: forUser(random) })),
      takesLate: true,
    };
  },
};

/** A stream of its own, which tells it nothing of the draws behind the arms. */
function forUser(parent: Random): UserRandom {
  const random = new Random(parent.word(), parent.word());
  return {
    uniform: () => random.uniform(),
    below: (count) => random.below(count),
    beta(a, b) {
      if (!(a > 0 && b > 0 && a + b < Infinity))
        throw new RangeError(`random.beta needs positive shapes, not ${a} and ${b}`);
      return beta(random, a, b);
    },
  };
}

function checked(player: UserPlayer): Player {
  if (typeof player?.choose !== "function" || typeof player.observe !== "function") {
    throw new Error("The exported function must return an object with choose() and observe(success).");
  }
  const refuseAsync = (returned: unknown, name: keyof UserPlayer): void => {
    if (!(returned instanceof Promise)) return;
    // Its own failure would otherwise end the thread, and hide this message.
    returned.catch(() => {});
    const message = `${name}() must not be async: the next trial does not wait for it. Remove \`async\` and \`await\`.`;
    throw new UserFunctionError(message, String(player[name]));
  };
  let used = 0,
    trial = 0;
  return {
    choose() {
      const arm = player.choose();
      trial++;
      if (!Number.isInteger(arm) || arm < 0 || arm > used) {
        refuseAsync(arm, "choose");
        const allowed =
          used > 0 ? `an arm from 0 to ${used - 1}, or ${used} for a fresh one` : "0, the first fresh arm";
        const shown = typeof arm === "string" ? JSON.stringify(arm) : String(arm);
        const message = `choose() returned ${shown} at trial ${trial}, and there is no such arm. Return ${allowed}.`;
        throw new UserFunctionError(message, String(player.choose));
      }
      if (arm === used) used++;
      return arm;
    },
    observe: (arm, success) => refuseAsync(player.observe(success, arm), "observe"),
  };
}
