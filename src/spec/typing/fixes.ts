import { applyEdits, endOf } from "../edits";
import type { Files, Fix, Problem, Span } from "../experiment";
import { fileToName, trialFiles } from "../trial-files";
import { parseJson } from "../json";
import { readSpec } from "../read";

/** The problems at this span whose fixes can be offered: those whose text is not refused in turn. */
export function fixableAt(text: string, span: Span, allFiles: Files, nearby: string[]): (Problem & { fix: Fix })[] {
  const files = trialFiles(allFiles, text, nearby);
  const overlaps = (a: Span, b: Span): boolean => a.offset <= endOf(b) && b.offset <= endOf(a);
  const syntaxFaults = new Set(parseJson(text).faults.map(({ message }) => message));
  const { problems } = readSpec(text, files, { nearby });
  return problems.filter((problem): problem is Problem & { fix: Fix } => {
    if (!problem.fix || !overlaps(problem.span, span)) return false;
    // Problems that broken syntax kept out of sight are not its fix's doing.
    if (syntaxFaults.has(problem.message)) return true;
    if (problem.fix.edits.some(({ text }) => text.includes(`"${fileToName}"`))) return false;
    let shift = 0;
    const written = problem.fix.edits
      .toSorted((a, b) => a.span.offset - b.span.offset)
      .map(({ span, text }) => {
        const offset = span.offset + shift;
        shift += text.length - span.length;
        return { offset, end: offset + text.length };
      });
    const after = readSpec(applyEdits(text, problem.fix.edits), files, { isTrial: true }).problems;
    return !after.some(
      ({ span, unfinished }) =>
        !unfinished && written.some(({ offset, end }) => offset <= span.offset && span.offset < end),
    );
  });
}
