import type { Experiment } from "../../spec/experiment";
import type { Source } from "./contract";
import type { ExperimentState } from "./experiment-state";
import type { FileCache } from "./file-cache";
import { follow, type Sighting } from "./following";
import { readDocument, type SpecDocument } from "./spec-document";

/** One spec, with its experiments followed from each text to the next. */
export class TrackedSpec {
  document: SpecDocument;
  /** One for each experiment of the document. */
  states: ExperimentState[] = [];
  /** Those that cannot be made out while the text is half typed. */
  obscured: ExperimentState[] = [];
  /** Whether its file was deleted or moved away. An editor may still have its text. */
  gone = false;
  private onDisk: boolean;

  constructor(
    readonly source: Source,
    /** As an editor has it. */
    public openText: string | undefined,
    public files: FileCache,
    private readonly newState: (experiment: Experiment) => ExperimentState,
  ) {
    this.onDisk = files.disk.version(source.path) !== undefined;
    this.document = readDocument(source, openText, files);
  }

  stateOf(name: string | undefined): ExperimentState | undefined {
    return this.states.find(({ experiment }) => experiment.name === name);
  }

  /** Looks at the disk, and says whether the spec has to be read again. */
  checkFiles(): boolean {
    const onDisk = this.files.disk.version(this.source.path) !== undefined;
    const cameOrWent = onDisk !== this.onDisk;
    if (cameOrWent) this.gone = !onDisk;
    this.onDisk = onDisk;
    return this.files.dropChanged() || cameOrWent;
  }

  /** Reads it again, and returns the experiments that have left it. */
  reread(): ExperimentState[] {
    this.document = readDocument(this.source, this.openText, this.files, this.document);
    return this.follow([...this.states, ...this.obscured]);
  }

  /** Gives each experiment the state, of those before, that is its own. Returns the states that have left. */
  follow(all: ExperimentState[]): ExperimentState[] {
    const { spec, runnables, wellFormed } = this.document;
    const before = all.filter(({ sighting }) => sighting);
    const now = spec.experiments.map(({ definition }, index): Sighting => ({
      definition,
      meaning: runnables[index]?.outline.meaning,
    }));
    const places = follow(
      before.map(({ sighting }) => sighting!),
      now,
    );

    this.states = spec.experiments.map((experiment, index) => {
      const guessed = !wellFormed && !experiment.sound;
      // Half-typed text can parse as anything, so there only its place is left to go by.
      const place = places[index] ?? (guessed && !places.includes(index) ? index : -1);
      const state = before[place] ?? this.newState(experiment);
      return Object.assign(state, { experiment, runnable: runnables[index] }, guessed ? {} : { sighting: now[index] });
    });
    const present = new Set(this.states);
    const absent = before.filter((state) => !present.has(state));
    this.obscured = wellFormed ? [] : absent.map((state) => Object.assign(state, { runnable: undefined }));
    return wellFormed ? absent : [];
  }
}
