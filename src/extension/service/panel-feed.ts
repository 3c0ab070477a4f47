import type { PanelTab } from "../../report/protocol";
import { armsOfferOf } from "./arms-reports";
import { Delivery, type PanelContents, type RemotePage } from "./delivery";
import { isActive, standingOf, type ExperimentState } from "./experiment-state";
import type { Pacer } from "./pacing";
import type { SpecRegistry } from "./registry";
import { obstacleTo } from "./spec-document";
import type { TrackedSpec } from "./tracked-spec";

export interface OnShow {
  spec: TrackedSpec;
  state: ExperimentState;
}

/** Which experiment the side panel shows, followed through edits and from one file to another. */
export class PanelFeed {
  /** The experiment on show, as it was last found. */
  private chosen?: { spec: TrackedSpec; state?: ExperimentState; name: string };
  private delivery?: Delivery;
  private tab: PanelTab = "strategies";

  constructor(
    private readonly registry: SpecRegistry,
    private readonly pacer: Pacer,
  ) {}

  get listening(): boolean {
    return this.delivery !== undefined;
  }

  /** The spec that was last on show, even if its experiment has left it. */
  get spec(): TrackedSpec | undefined {
    return this.onShow?.spec ?? this.chosen?.spec;
  }

  get onShow(): OnShow | undefined {
    if (!this.chosen?.state) return undefined;
    const { id } = this.chosen.state;
    const specs = this.registry.specs.filter(({ gone }) => !gone);
    const find = (isIt: (state: ExperimentState) => boolean): OnShow | undefined => {
      for (const spec of specs) {
        const state = [...spec.states, ...spec.obscured].find(isIt);
        if (state) return { spec, state };
      }
    };
    return find((state) => state.id === id) ?? find(({ formerId }) => formerId === id);
  }

  /** Without a name, keeps to the experiment on show if it is in this file, and else takes the first. */
  show(spec: TrackedSpec, name?: string, tab = this.tab): void {
    this.tab = tab;
    if (name === undefined && this.onShow?.spec === spec) return this.refresh();
    const state = name === undefined ? spec.states[0] : spec.stateOf(name);
    this.chosen = { spec, state, name: name ?? "" };
    this.refresh();
  }

  /** A page that has just loaded, or none if the panel is hidden or closed. */
  setPage(page: RemotePage | undefined): void {
    this.delivery?.stop();
    this.delivery = page && new Delivery(page, this.pacer, () => this.contents());
    this.refresh();
  }

  refresh(): void {
    const found = this.onShow;
    if (found) this.chosen = { ...found, name: found.state.experiment.name };
    this.delivery?.refresh();
  }

  rowsChanged(): void {
    this.delivery?.rowsChanged();
  }

  private contents(): PanelContents | undefined {
    const { spec, onShow, chosen } = this;
    if (!spec || !chosen) return undefined;
    const state = onShow?.state;
    const problem = state && obstacleTo(spec.document, state.experiment);
    const missing = spec.gone ? "This experiment's file is gone." : "This experiment is no longer in its file.";
    const status = {
      file: { uri: spec.uri, name: spec.path.split(/[\\/]/).at(-1)! },
      experiments: spec.gone ? [] : spec.states.map(({ experiment }) => experiment.name),
      experiment: state?.experiment.name ?? chosen.name,
      id: state?.id ?? 0,
      standing: state ? standingOf(state) : null,
      progress: isActive(state?.run) ? state.run.progress : null,
      notice: !state ? missing : problem ? `This cannot run yet. Line ${problem.line}: ${problem.message}` : null,
      tab: this.tab,
      arms: state && armsOfferOf(state),
    };
    return { status, shown: state?.shown, previousRows: state?.previousRows ?? noRows };
  }
}

const noRows: PanelContents["previousRows"] = [];
