// What the host asks on behalf of someone who is writing a spec.
import type { Draft } from "../../spec/csv/draft";
import { type ColumnQuestion, columnQuestion, type Step } from "../../spec/csv/questions";
import type { Files, Fix, Problem, Span, Spec, TextEdit } from "../../spec/experiment";
import { blankSpec } from "../../spec/starter-text";
import { specForData } from "../../spec/spec-for-data";
import { type Completion, completionsAt } from "../../spec/typing/completion";
import { fixableAt } from "../../spec/typing/fixes";
import { formattingEdits, type Indentation } from "../../spec/typing/formatting";
import { helpAt } from "../../spec/typing/help";
import { type SpecSymbol, symbolsOf } from "../../spec/typing/symbols";
import type { Source } from "./contract";

/** A spec as it now stands, and the way to the files beside it. */
export interface OpenSpec {
  readonly text: string;
  readonly spec: Spec;
  readonly files: Files;
}

/** `nearby` has the files beside and below the spec, as paths from its folder. */
export interface TypingQuestions {
  problems(source: Source): Problem[];
  fixes(source: Source, span: Span, nearby: string[]): (Problem & { fix: Fix })[];
  completions(source: Source, text: string, offset: number, nearby: string[]): Completion[];
  keyHelp(source: Source, offset: number): ReturnType<typeof helpAt>;
  formatting(source: Source, indentation: Indentation, within?: Span): TextEdit[];
  symbols(source: Source): SpecSymbol[];
  blankSpec(): string;
  /** What to ask about a CSV file beside this spec, or as text, why nothing can be asked. */
  columnQuestion(source: Source, file: string, step: Step): ColumnQuestion | string;
  specForData(source: Source, file: string, draft: Draft): string;
}

export function typingQuestions(open: (source: Source) => OpenSpec): TypingQuestions {
  return {
    problems: (source) => open(source).spec.problems,
    fixes: (source, span, nearby) => fixableAt(open(source).text, span, open(source).files, nearby),
    completions: (source, text, offset, nearby) => completionsAt(text, offset, open(source).files, nearby),
    keyHelp: (source, offset) => helpAt(open(source).text, offset, open(source).files),
    formatting: (source, indentation, within) => formattingEdits(open(source).text, indentation, within),
    symbols: (source) => symbolsOf(open(source).text),
    blankSpec: () => blankSpec,
    columnQuestion: (source, file, step) => columnQuestion(file, open(source).files, step),
    specForData: (source, file, draft) => specForData(file, draft, open(source).files),
  };
}
