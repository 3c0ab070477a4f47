#!/usr/bin/env node
import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { version } from "../../package.json";
import { exportFormats } from "../report/formats";
import { check } from "./check";
import { formatFor } from "./format";
import { exitStatus, printLines } from "./terminal";

const mostThreads = 256;

function parseThreads(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= mostThreads) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 1 to ${mostThreads}.`);
}

const program = new Command("manyarms")
  .description("Exact failure rates and fast simulation for Bernoulli bandits with infinitely many arms")
  .version(version)
  .showHelpAfterError("Add --help to see the usage.")
  .configureOutput({ outputError: printLines })
  .exitOverride();

program
  .command("run")
  .description("run a spec's experiments and write their results")
  .argument("<file>", "a .bandit.json file")
  .option("--experiment <name>", "run only this experiment")
  .addOption(
    new Option("--format <format>", "what to write; a table unless the extension of --out says otherwise").choices(
      Object.keys(exportFormats),
    ),
  )
  .option("--chart <name>", "which chart to draw in svg or html: a name from the spec's charts, or a kind")
  .option("--out <path>", "write to this file, not to standard output")
  .option("--threads <count>", "how many threads compute; the results are the same for any number", parseThreads)
  .option("--allow-modules", "run the JavaScript of module strategies, with all your permissions")
  // Loaded only now, so that `check` starts quickly.
  .action(async (file, options, command: Command) => {
    const format = formatFor(options, (message) => command.error(`error: ${message}`));
    await (await import("./run")).run(file, { ...options, format });
  });

program
  .command("check")
  .description("list the problems of specs without running them")
  .argument("<files...>", ".bandit.json files")
  .action(check);

function fail(error: Error): void {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : exitStatus.badUsage;
  else {
    printLines(`manyarms: ${error.message}`);
    process.exitCode = exitStatus.failed;
  }
}

// A reader such as `head` closes the pipe once it has all that it wants.
process.stdout.on("error", (error) => error.code === "EPIPE" || fail(error));
process.stderr.on("error", () => {});
program.parseAsync().catch(fail);
