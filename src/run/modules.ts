// What is known of users' modules without running them.
import type { Job } from "../engine/game/job";
import { strategyOf } from "../engine/strategies/catalogue";

/** The path of the user's code that a job runs, if it runs any. */
export function moduleOf({ strategy }: Job): string | undefined {
  return strategyOf(strategy.type).runsUserCode && (strategy.settings.file as string);
}

/** Where a module went wrong. Lines and columns count from 1. */
export interface ModulePlace {
  /** The path is from the module's own folder, with forward slashes. */
  file: string;
  line?: number;
  column?: number;
}

/** A row's `error`, as compilers write theirs: "lib/rule.mjs:5:24: sucess is not defined". */
export function moduleError({ file, line, column }: ModulePlace, message: string): string {
  return `${[file, line, column].filter((part) => part !== undefined).join(":")}: ${message}`;
}

export function readModuleError(error: string): (ModulePlace & { message: string }) | undefined {
  const [, file, line, column, message] = /^(.+?\.(?:[cm]?js|json))(?::(\d+))?(?::(\d+))?: (.*)$/s.exec(error) ?? [];
  return file ? { file, line: Number(line ?? 1), column: Number(column ?? 1), message } : undefined;
}
