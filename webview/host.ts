import type { ChartData, ChartDataKind, NoChartData } from "../src/engine/chart-data/kinds";
import { type PanelStatus, type SavedState, type ToHost, type ToPanel, unpack } from "../src/report/protocol";
import { hasAnswer, rowName } from "../src/report/rates";
import type { ExperimentResult, Row } from "../src/run/rows";
import type { View } from "./view";

export interface Shown {
  status: PanelStatus | undefined;
  result: ExperimentResult | undefined;
  /** Whether all the result's rows have arrived. */
  whole: boolean;
  /** The rows of the run before, by `rowName`. */
  previous: Map<string, Row>;
  version: string;
}

/** What answers a click is drawn at once: a run's first rate, and its end. */
export type Urgency = "now" | "in turn" | "rows follow";

type Answer = ChartData | NoChartData;

/** The panel's end of the protocol: a copy of what the host has sent, and the way to ask it for things. */
export class Host {
  private readonly api = acquireVsCodeApi<SavedState<View>>();
  private current: Shown = { status: undefined, result: undefined, whole: true, previous: new Map(), version: "" };
  private announced: Extract<ToPanel, { type: "result" }> | undefined;
  /** By their index in the result, with gaps while they arrive. */
  private rows: Row[] = [];
  private rowsChanged = false;
  private answered = false;
  private readonly indices = new WeakMap<Row, number>();

  private readonly chartDataSets = new Map<string, Promise<Answer>>();
  private readonly answers = new Map<string, Answer>();
  private readonly waiting = new Map<number, (answer: Answer) => void>();
  private requests = 0;

  constructor(onChange: (urgency: Urgency) => void) {
    addEventListener("message", ({ data }: MessageEvent<Uint8Array>) => {
      const message = unpack(data);
      const urgency = this.urgencyOf(message);
      this.receive(message);
      onChange(urgency);
    });
    this.send({ type: "ready" });
  }

  shown(): Shown {
    if (this.rowsChanged && this.announced) {
      const { result, rowCount, version } = this.announced;
      const rows = this.rows.filter(Boolean);
      const whole = rows.length === rowCount;
      this.current = { ...this.current, result: result ? { ...result, rows } : undefined, whole, version };
      this.rowsChanged = false;
    }
    return this.current;
  }

  send(message: ToHost): void {
    this.api.postMessage(message);
  }

  reveal(row: Row, part: "prior" | "strategy"): void {
    this.send({ type: "reveal", row: this.indices.get(row)!, part });
  }

  /** The host is asked only once for each. */
  chartData(row: Row, kind: ChartDataKind): Promise<Answer> {
    const key = this.keyOf(row, kind);
    if (!this.chartDataSets.has(key)) {
      const { announced } = this;
      const request = ++this.requests;
      const reply = new Promise<Answer>((resolve) =>
        this.waiting.set(request, (answer) => {
          if (this.announced === announced) this.answers.set(key, answer);
          resolve(answer);
        }),
      );
      this.chartDataSets.set(key, reply);
      this.send({ type: "chartData", request, row: this.indices.get(row)!, kind });
    }
    return this.chartDataSets.get(key)!;
  }

  chartDataSoFar(row: Row, kind: ChartDataKind): Answer | undefined {
    return this.answers.get(this.keyOf(row, kind));
  }

  savedView({ file, experiment }: PanelStatus): View | undefined {
    const saved = this.api.getState();
    return saved?.uri === file.uri && saved.experiment === experiment ? saved.view : undefined;
  }

  saveView({ file, experiment }: PanelStatus, view: View): void {
    this.api.setState({ uri: file.uri, experiment, view });
  }

  private keyOf(row: Row, kind: ChartDataKind): string {
    return `${kind} ${this.indices.get(row)}`;
  }

  private urgencyOf(message: ToPanel): Urgency {
    if (message.type === "result") return message.rowCount > 0 ? "rows follow" : "now";
    const firstRate = message.type === "rows" && !this.answered && message.rows.some(({ row }) => hasAnswer(row));
    const end = message.type === "status" && this.current.status?.progress && !message.status.progress;
    return firstRate || end ? "now" : "in turn";
  }

  private receive(message: ToPanel): void {
    switch (message.type) {
      case "status":
        this.current = { ...this.current, status: message.status };
        return;
      case "result":
        this.announced = message;
        this.rows = [];
        this.answered = false;
        // In a rerun the old rows stay on show until the first new ones come, so that it does not flash.
        this.rowsChanged = message.result?.name !== this.current.result?.name;
        this.current = { ...this.current, previous: new Map() };
        this.chartDataSets.clear();
        this.answers.clear();
        return;
      case "rows":
        for (const { index, row } of message.rows) {
          this.rows[index] = row;
          this.indices.set(row, index);
          this.answered ||= hasAnswer(row);
        }
        this.rowsChanged = true;
        return;
      case "previousRows":
        for (const row of message.rows) this.current.previous.set(rowName(row), row);
        return;
      case "chartData":
        this.waiting.get(message.request)?.(message.chartData);
        this.waiting.delete(message.request);
        return;
      default:
        message satisfies never;
    }
  }
}
