#!/usr/bin/env node
import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { version } from "../../package.json";
import { batchAdvice, batchIn } from "../report/arms/batch";
import { fileFormats } from "../report/formats";
import type { ColumnRequest } from "../spec/presentation";
import { check } from "./check";
import { formatFor } from "./format";
import { exitStatus, printLines } from "./terminal";

const mostThreads = 256;

function parseThreads(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= mostThreads) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 1 to ${mostThreads}.`);
}

function parseDigits(text: string): number {
  if (/^\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number.");
}

/** Each may have "=" and a title after it. */
function parseColumns(text: string): ColumnRequest[] {
  return text.split(",").map((entry) => {
    const [figure, title] = entry.split(/=(.*)/s).map((part) => part.trim());
    if (!figure || title === "")
      throw new InvalidArgumentError("Give names with commas between, as in exact,simulated=S.");
    return { figure, title };
  });
}

function parseBatch(text: string): number {
  const batch = batchIn(text);
  if (batch === undefined) throw new InvalidArgumentError(batchAdvice);
  return batch;
}

const formatOption = (): Option =>
  new Option("--format <format>", "what to write; a table unless the extension of --out says otherwise").choices(
    Object.keys(fileFormats),
  );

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
  .addOption(formatOption())
  .option("--chart <name>", "which chart to draw in svg, pdf or html: a name from the spec's charts, or a kind")
  .option("--columns <list>", "the table's columns, with commas between, such as m,exact,simulated=S", parseColumns)
  .option("--digits <places>", "the decimal places of rates and regrets in the table", parseDigits)
  .option("--out <path>", "write to this file, not to standard output")
  .option("--store <folder>", "keep rows here as they finish, and compute only those that it lacks")
  .option("--afresh", "compute every row, whatever the store holds")
  .option("--threads <count>", "how many threads compute; the results are the same for any number", parseThreads)
  .option("--allow-modules", "run the JavaScript of module strategies, with all your permissions")
  // Loaded only now, so that `check` starts quickly.
  .action(async (file, options, command: Command) => {
    if (options.afresh && options.store === undefined) command.error("error: --afresh needs --store");
    const format = formatFor(options, (message) => command.error(`error: ${message}`));
    await (await import("./run")).run(file, { ...options, format });
  });

program
  .command("arms")
  .description("say which measured arm is best, how sure that is, and how to split the next batch")
  .argument("<file>", "a .bandit.json file with a data prior, or a data file whose headers are known")
  .option("--experiment <name>", "the experiment whose arms are meant")
  .option("--next <trials>", "split a batch of this many trials among the arms", parseBatch)
  .addOption(formatOption())
  .option("--out <path>", "write to this file, not to standard output")
  .action(async (file, options, command: Command) => {
    const format = formatFor(options, (message) => command.error(`error: ${message}`));
    await (await import("./arms")).arms(file, { ...options, format });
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
