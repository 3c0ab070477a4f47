// What the host asks on behalf of someone who is writing a spec.
import { findNodeAtLocation, getLocation, parseTree } from "jsonc-parser";
import { priorFamilies } from "../../engine/priors/catalogue";
import { strategies } from "../../engine/strategies/catalogue";
import type { Columns } from "../../spec/csv/columns";
import { type ColumnQuestion, columnQuestion, type ColumnTopic } from "../../spec/csv/questions";
import type { Files, Problem, Span, Spec } from "../../spec/experiment";
import { specForData } from "../../spec/starters";
import type { Source } from "./contract";

/** A spec as it now stands, and the way to the files beside it. */
export interface OpenSpec {
  readonly text: string;
  readonly spec: Spec;
  readonly files: Files;
}

export interface TypingQuestions {
  problems(source: Source): Problem[];
  filesRead(source: Source): string[];
  fileSlotAt: typeof fileSlotAt;
  /** What to ask about a CSV file beside this spec, or as text, why nothing can be asked. */
  columnQuestion(source: Source, file: string, topic: ColumnTopic, settled: Columns): ColumnQuestion | string;
  specForData(source: Source, file: string, columns: Columns): string;
}

export function typingQuestions(open: (source: Source) => OpenSpec): TypingQuestions {
  return {
    problems: (source) => open(source).spec.problems,
    filesRead: (source) => open(source).spec.experiments.flatMap(({ files }) => files),
    fileSlotAt,
    columnQuestion: (source, file, topic, settled) => columnQuestion(file, open(source).files, topic, settled),
    specForData: (source, file, columns) => specForData(file, columns, open(source).files),
  };
}

/** If the value of a `file` key is being typed at this offset: the text of it so far, and the kinds of file that fit. */
export function fileSlotAt(text: string, offset: number): { span: Span; extensions: string[] } | undefined {
  const { path, isAtPropertyKey, previousNode } = getLocation(text, offset);
  if (isAtPropertyKey || path.at(-1) !== "file") return undefined;

  const type = findNodeAtLocation(parseTree(text)!, [...path.slice(0, -1), "type"])?.value;
  const key = [...priorFamilies, ...strategies].find((definition) => definition.type === type)?.keys.file;
  const written = previousNode?.type === "string" ? previousNode : { offset, length: 0 };
  return {
    span: { offset: written.offset, length: written.length },
    extensions: key?.kind === "file" ? key.extensions : ["csv"],
  };
}
