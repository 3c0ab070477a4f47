import { moduleOf, readModuleError } from "../../run/modules";
import type { Span } from "../../spec/experiment";
import type { FilePlace } from "./contract";
import { standingOf } from "./experiment-state";
import type { FileCache } from "./file-cache";
import type { TrackedSpec } from "./tracked-spec";

export interface ModuleProblems {
  /** Where modules failed, in results that are still fresh. */
  failures: (FilePlace & { message: string })[];
  /** The entries of `strategies` that will not run until the workspace is trusted. */
  untrusted: Span[];
}

/** Where a row's error says that its module went wrong. */
export function placeOfFailure(
  module: string,
  error: string,
  files: FileCache,
): ModuleProblems["failures"][number] | undefined {
  const { file, line = 1, column = 1, message = "" } = readModuleError(error) ?? {};
  return file ? { uri: files.system.uriOf(files.resolve(`${module}/../${file}`)), line, column, message } : undefined;
}

export function moduleProblems({ states, files }: TrackedSpec, trusted: boolean): ModuleProblems {
  const failures = new Map<string, ModuleProblems["failures"][number]>();
  const untrusted = new Map<number, Span>();
  for (const state of states.filter(({ runnable }) => runnable?.moduleFiles.length)) {
    const rows = standingOf(state).stale ? undefined : state.shown?.result.rows;
    state.experiment.cases.forEach(({ job, source }, index) => {
      const [module, error] = [moduleOf(job), rows?.[index].error];
      const failure = module && error && placeOfFailure(module, error, files);
      if (failure) failures.set(`${failure.uri} ${failure.line} ${failure.column}`, failure);
      if (module && !trusted) untrusted.set(source.strategy.offset, source.strategy);
    });
  }
  return { failures: [...failures.values()], untrusted: [...untrusted.values()] };
}
