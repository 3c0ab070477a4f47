import type { StoredResult } from "../../run/store/stored-result";
import type { Experiment } from "../../spec/experiment";
import type { ExperimentState } from "./experiment-state";
import type { FileCache } from "./file-cache";
import { follow, namesKept, type Fingerprint } from "./following";
import { readDocument, type SpecDocument } from "./spec-document";

/** One spec, with its experiments followed from each text to the next. */
export class TrackedSpec {
  readonly path: string;
  document: SpecDocument;
  /** There is a state for each experiment of the document. */
  states: ExperimentState[] = [];
  /** The experiments that cannot be made out while the text is half typed. */
  obscured: ExperimentState[] = [];
  /** The stored results of its experiments' meanings. Holding them keeps them open. */
  results: StoredResult[] = [];
  /** Whether its file was deleted or moved away. An editor may still have its text. */
  gone = false;
  /** What its file was last known by, whatever its name. */
  identity?: string;
  /** The URI from which the editor moved it. */
  formerUri?: string;
  private onDisk?: boolean;

  /** It has no experiments until it has been given a document to `follow`. `openText` is what an editor has. */
  constructor(
    readonly uri: string,
    public openText: string | undefined,
    public files: FileCache,
    private readonly newState: (experiment: Experiment) => ExperimentState,
  ) {
    this.path = files.system.pathOf(uri);
    this.document = readDocument(this.path, "", files);
  }

  stateOf(name: string | undefined): ExperimentState | undefined {
    return this.states.find(({ experiment }) => experiment.name === name);
  }

  /** Looks at the disk, and says whether the spec has to be read again. */
  async checkFiles(): Promise<boolean> {
    const { files, path } = this;
    const [version, identity, changed] = await Promise.all([
      files.disk.version(path),
      files.disk.identity(path),
      files.dropChanged(),
    ]);
    const onDisk = version !== undefined;
    const cameOrWent = onDisk !== (this.onDisk ?? onDisk);
    if (cameOrWent) this.gone = !onDisk;
    if (onDisk) this.identity = identity;
    this.onDisk = onDisk;
    return changed || cameOrWent;
  }

  read(): Promise<SpecDocument> {
    const { path, openText, files } = this;
    return files.whenAtHand(() => readDocument(path, openText, files, this.document));
  }

  /** Gives each experiment of a new document the state that is its own. Returns the states that have left. */
  follow(document: SpecDocument, all = [...this.states, ...this.obscured]): ExperimentState[] {
    const { spec, runnables, wellFormed } = (this.document = document);
    const before = all.filter(({ fingerprint }) => fingerprint);
    const earlier = before.map(({ fingerprint }) => fingerprint!);
    const now = spec.experiments.map(({ name, definition }, index): Fingerprint => ({
      name,
      definition,
      meaning: runnables[index]?.outline.meaning,
    }));
    const places = follow(earlier, now);
    const names = namesKept(earlier, now, places);

    this.states = spec.experiments.map((experiment, index) => {
      const guessed = !wellFormed && !experiment.sound;
      // Half-typed text can parse as anything, so there only its place is left to go by.
      const place = places[index] ?? (guessed && !places.includes(index) ? index : -1);
      const state = before[place] ?? this.newState(experiment);
      const [name, runnable] = [names[index], runnables[index]];
      if (!guessed) state.fingerprint = { ...now[index], name };
      state.experiment = { ...experiment, name };
      if (experiment.sound) state.lastSound = state.experiment;
      state.runnable =
        !runnable || name === experiment.name ? runnable : { ...runnable, outline: { ...runnable.outline, name } };
      return state;
    });
    const present = new Set(this.states);
    const absent = before.filter((state) => !present.has(state));
    this.obscured = wellFormed ? [] : absent.map((state) => Object.assign(state, { runnable: undefined }));
    return wellFormed ? absent : [];
  }
}
