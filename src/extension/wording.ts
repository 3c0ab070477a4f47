import type { ExperimentView } from "./service/contract";

/** Lenses, menus and the status bar would draw "$(name)" in a user's text as an icon. */
export function withoutIcons(text: string): string {
  return text.replaceAll("$(", "\\$(");
}

/** How an experiment's last run went, in a few words and an icon. */
export function standing({ state, stale, outdated, summary }: ExperimentView): { icon: string; words: string } {
  if (state === "running") return { icon: "sync", words: "Running…" };
  if (state === "waiting") return { icon: "watch", words: "Waiting…" };
  if (state === "new") return { icon: "circle-large-outline", words: "Not run yet" };
  if (stale) return { icon: "history", words: `Stale: ${summary}` };
  if (outdated) return { icon: "history", words: `From an earlier version: ${summary}` };
  if (state === "partial") return { icon: "circle-slash", words: `Unfinished: ${summary}` };
  return { icon: state === "failed" ? "error" : "pass", words: summary! };
}

/** How it went, as the title of an inline result. */
export function inlineLabel(view: ExperimentView): string {
  const { state, stale, outdated } = view;
  if (state === "running" || state === "waiting") return standing(view).words + (stale ? " (stale)" : "");
  if (stale) return "Stale: changed since this run";
  if (outdated) return "From an earlier version: Run renews it";
  return state === "partial" ? "Partial result: Run carries on" : "Result";
}
