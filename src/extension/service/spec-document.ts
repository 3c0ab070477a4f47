import type { Experiment, Problem, Span, Spec } from "../../spec/experiment";
import { parseJson } from "../../spec/json";
import { limits } from "../../spec/limits";
import { readSpec } from "../../spec/read";
import { decodeText } from "../../text/decode";
import type { FileCache } from "./file-cache";
import { runnableOf, type Runnable } from "../../run/store/meaning";

/** A spec as it stood at one moment, with the files that it reads. */
export interface SpecDocument {
  readonly text: string;
  readonly files: FileCache;
  readonly spec: Spec;
  /** Whether it is JSON. If not, its experiments are a guess. */
  readonly wellFormed: boolean;
  /** There is a runnable for each of its experiments that has no problem. */
  readonly runnables: (Runnable | undefined)[];
}

/** Without the text that an editor has, it is read from its path. */
export function readDocument(
  path: string,
  openText: string | undefined,
  files: FileCache,
  before?: SpecDocument,
): SpecDocument {
  const text = openText ?? savedText(path, files);
  const spec = readSpec(text, files);
  const known = before?.runnables.filter((runnable) => runnable !== undefined);
  const runnables = spec.experiments.map((each) => (each.sound ? runnableOf(each, files, known) : undefined));
  const { faults, refusal } = parseJson(text);
  return { text, files, spec, wellFormed: faults.length === 0 && !refusal, runnables };
}

function savedText(path: string, files: FileCache): string {
  try {
    return decodeText(files.read(path, 4 * limits.characters.most));
  } catch {
    return "";
  }
}

/** A cursor just after the span counts as in it. */
export function covers(span: Span, offset: number): boolean {
  return span.offset <= offset && offset <= span.offset + span.length;
}

/** The first problem that keeps an experiment from running or, without one, some experiment of the file. */
export function obstacleTo({ spec }: SpecDocument, experiment?: Experiment): Problem | undefined {
  if (experiment?.sound) return undefined;
  return spec.problems.find(({ span }) => experiment && covers(experiment.span, span.offset)) ?? spec.problems[0];
}
