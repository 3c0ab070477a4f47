import { applyEdits, endOf } from "../edits";
import type { Files, Fix, Problem, Span } from "../experiment";
import { fileToName, trialFiles } from "../trial-files";
import { parseJson } from "../json";
import { readSpec } from "../read";

/**
 * The problems at this span whose fixes can be offered: those whose text is not refused in turn. Each comes once for
 * each fix.
 */
export function fixableAt(text: string, span: Span, allFiles: Files, nearby: string[]): (Problem & { fix: Fix })[] {
  const files = trialFiles(allFiles, text, nearby);
  const overlaps = (a: Span, b: Span): boolean => a.offset <= endOf(b) && b.offset <= endOf(a);
  const syntaxFaults = new Set(parseJson(text).faults.map(({ message }) => message));
  // A fault may lie anywhere in a file, and a fix tells the totals of all of it.
  const { problems } = readSpec(text, trialFiles(allFiles, text, nearby, { whole: true }), { nearby });
  const withEachFix = problems.flatMap((problem) =>
    [problem.fix, ...(problem.otherFixes ?? [])].map((fix) => ({ ...problem, fix }) as Problem),
  );
  return withEachFix.filter((problem): problem is Problem & { fix: Fix } => {
    if (!problem.fix || !overlaps(problem.span, span)) return false;
    if (problem.fix.edits.some(({ text }) => text.includes(`"${fileToName}"`))) return false;
    let shift = 0;
    const written = problem.fix.edits
      .toSorted((a, b) => a.span.offset - b.span.offset)
      .map(({ span, text }) => {
        const offset = span.offset + shift;
        shift += text.length - span.length;
        return { offset, end: offset + text.length };
      });
    // Broken syntax may hide a second slip in the same word, which has a fix of its own.
    const isRefusal = ({ span, unfinished, fix }: Problem): boolean =>
      !unfinished &&
      !(fix && syntaxFaults.has(problem.message)) &&
      written.some(({ offset, end }) => offset <= span.offset && span.offset < end);
    const after = readSpec(applyEdits(text, problem.fix.edits), files, { isTrial: true, nearby }).problems.filter(
      isRefusal,
    );
    // A fix for many slips at once is not lost to a mistake in one of them.
    return after.length === 0 || (syntaxFaults.has(problem.message) && written.length > 1);
  });
}
