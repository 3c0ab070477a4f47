import type { Node } from "jsonc-parser";
import { changeTo, endOf } from "./edits";
import type { Files, Problem, Span } from "./experiment";
import { type Limit, limits, pastLimit } from "./limits";
import { located } from "./locate";
import { fileMeantBy } from "./other-names";
import type { Place } from "./shapes/offers";
import { UnreadFile } from "./trial-files";
import { advice, likeliest, quoted } from "./wording";

type Finding = Omit<Problem, "line" | "column">;

export interface ReadingOptions {
  /** The files beside and below the spec, as paths from its folder. With them, fixes can name files. */
  nearby?: string[];
  /** Whether the reading only tries out an edit. A range's ends then stand for the whole range. */
  isTrial?: boolean;
}

export function spanOf({ offset, length }: Span): Span {
  return { offset, length };
}

/** One pass over a spec: the problems found, the files named, and how much of each limit is used up. */
export class Reading {
  /** This also counts repeats, and problems too many to list, so that a rise always means that something is wrong. */
  faults = 0;
  /** The absolute path of every file named so far, in order, with repeats. */
  readonly paths: string[] = [];
  private readonly findings = new Map<string, Finding>();
  private readonly spent = new Map<Limit, number>();
  private readonly remembered = new Map<string, unknown>();

  constructor(
    readonly text: string,
    private readonly files: Files,
    readonly options: ReadingOptions = {},
  ) {}

  /** Whether further problems go unlisted, so that no work should go into their wording. */
  get isFull(): boolean {
    return this.findings.size > limits.problems.most;
  }

  textOf(span: Span): string {
    return this.text.slice(span.offset, endOf(span));
  }

  placeIn(parent: Node | undefined): Place {
    return { parent, files: this.files, nearby: this.options.nearby ?? [] };
  }

  /** Returns undefined, which is what a reader returns for a value that has a problem. */
  report(
    span: Span,
    message: string,
    { fix, otherFixes = [], unfinished }: Pick<Problem, "fix" | "otherFixes" | "unfinished"> = {},
  ): undefined {
    this.faults++;
    if (this.isFull) return;
    const finding =
      this.findings.size < limits.problems.most
        ? {
            message,
            ...(fix && { fix }),
            ...(otherFixes.length > 0 && { otherFixes }),
            ...(unfinished && { unfinished }),
          }
        : { message: pastLimit(limits.problems) };
    this.findings.set(`${span.offset} ${message}`, { span: spanOf(span), ...finding });
  }

  /** Reports a JSON string that is none of the options, and offers the likeliest in its place. */
  reportUnknown(span: Span, word: string, what: string, options: readonly string[]): undefined {
    if (this.isFull) return this.report(span, "");
    const meant = likeliest(word, options);
    const fix = meant === undefined ? undefined : changeTo(span, JSON.stringify(meant));
    return this.report(span, `${quoted(word)} is not ${what}: ${advice(word, options)}`, { fix });
  }

  /** Whether the amount fits in what is left of a limit on the whole spec. If not, that is a problem. */
  spend(limit: Limit, amount: number, span: Span, subject?: string): boolean {
    const total = (this.spent.get(limit) ?? 0) + amount;
    if (total <= limit.most) this.spent.set(limit, total);
    else this.report(span, pastLimit(limit, subject));
    return total <= limit.most;
  }

  /** What `interpret` makes of a file. It is read once for each `purpose`, unless it has problems. */
  readFile<T>(
    name: string,
    span: Span,
    purpose: string,
    interpret: (bytes: Uint8Array, path: string) => T,
  ): T | undefined {
    let path: string, key: string, bytes: Uint8Array;
    try {
      path = this.files.resolve(name);
      this.paths.push(path);
      key = JSON.stringify([path, purpose]);
      if (this.remembered.has(key)) return this.remembered.get(key) as T;
      bytes = this.files.read(path, limits.fileBytes.most - (this.spent.get(limits.fileBytes) ?? 0));
    } catch (error) {
      const meant = fileMeantBy(name, this.options.nearby ?? []);
      const fix = meant === undefined ? undefined : changeTo(span, JSON.stringify(meant));
      return this.report(span, `Cannot read ${quoted(name)}. ${(error as Error).message}`, {
        fix,
        unfinished: error instanceof UnreadFile,
      });
    }
    if (!this.spend(limits.fileBytes, bytes.length, span)) return;
    const faults = this.faults;
    const result = interpret(bytes, path);
    if (this.faults > faults) return;
    this.remembered.set(key, result);
    return result;
  }

  /** The problems come in the order of the text. */
  problems(): Problem[] {
    return located(this.text, [...this.findings.values()]);
  }
}
