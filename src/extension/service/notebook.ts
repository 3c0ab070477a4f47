import { LRUCache } from "lru-cache";
import type { ExperimentResult, Figures, Row } from "../../run/rows";
import type { Case } from "../../spec/experiment";
import type { Progress } from "./contract";

/** A hash of the contents of each file that an experiment reads, by path. */
export type Stamps = Record<string, string>;

/** What is known of one experiment's runs. It follows the experiment through edits. */
export interface Page {
  readonly id: number;
  name: string;
  /** As last run. */
  definition: string;
  /** Its position and the number of experiments, when last seen. */
  place: string;
  /** Counts the runs that have ended. */
  revision: number;
  last?: LastRun;
  activity?: Activity;
}

export interface LastRun {
  result: ExperimentResult;
  stamps: Stamps;
  /** The rows of the run before. They are not stored, and nor is what follows. */
  previous: Row[];
  cases?: Case[];
  allowModules?: boolean;
}

/** A run that is under way or waits its turn. */
export interface Activity {
  controller: AbortController;
  stamps: Stamps;
  /** Null while it waits. */
  progress: Progress | null;
  /** Counts the changes to rows that have a rate or are finished. */
  answers: number;
}

export interface StoredNotebook {
  pages: { place: string; result: ExperimentResult; stamps: Stamps }[];
  figures: [string, Figures][];
}

interface Outlined {
  name: string;
  definition: string;
}

const maxCachedRows = 50_000;
let pageCount = 0;

/** The results of one spec file. */
export class Notebook {
  pages: Page[] = [];
  readonly cache = new LRUCache<string, Figures>({ maxSize: maxCachedRows, sizeCalculation: () => 1 });

  constructor(stored?: StoredNotebook) {
    for (const { place, result, stamps } of stored?.pages ?? []) {
      Object.assign(this.addPage(result), { place, last: { result, stamps, previous: [] } });
    }
    for (const [key, figures] of stored?.figures ?? []) this.cache.set(key, figures);
  }

  get idle(): boolean {
    return this.pages.every(({ activity }) => !activity);
  }

  addPage({ name, definition }: Outlined): Page {
    const page = { id: ++pageCount, name, definition, place: "", revision: 0 };
    this.pages.push(page);
    return page;
  }

  /** Finds each experiment's page, although the experiment may have been moved, edited or renamed. */
  attach(experiments: Outlined[]): (Page | undefined)[] {
    const attached: (Page | undefined)[] = experiments.map(() => undefined);
    const free = new Set(this.pages);
    const sightings = experiments.map(({ name, definition }, index) => ({
      name,
      definition,
      place: `${index} of ${experiments.length}`,
    }));
    for (const clue of ["definition", "name", "place"] as const) {
      for (const page of free) {
        const index = sightings.findIndex((sighting, index) => !attached[index] && sighting[clue] === page[clue]);
        if (index < 0) continue;
        attached[index] = Object.assign(page, { name: sightings[index].name, place: sightings[index].place });
        free.delete(page);
      }
    }
    return attached;
  }

  toStored(): StoredNotebook {
    return {
      pages: this.pages.flatMap(({ place, last }) => (last ? { place, result: last.result, stamps: last.stamps } : [])),
      figures: [...this.cache.rentries()] as [string, Figures][],
    };
  }
}
