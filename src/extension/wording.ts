import type { ExperimentView } from "./service/contract";

/** Lenses, menus and the status bar would draw "$(name)" in a user's text as an icon. */
export function withoutIcons(text: string): string {
  return text.replaceAll("$(", "\\$(");
}

/** How an experiment's last run went, in a few words and an icon. */
export function standing({ state, stale, summary }: ExperimentView): { icon: string; words: string } {
  if (state === "running") return { icon: "sync", words: "Running…" };
  if (summary === undefined) return { icon: "circle-large-outline", words: "Not run yet" };
  if (stale) return { icon: "history", words: `Stale: ${summary}` };
  if (state === "cancelled") return { icon: "circle-slash", words: `Cancelled: ${summary}` };
  return { icon: state === "failed" ? "error" : "pass", words: summary };
}
