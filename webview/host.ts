import { createBirpc } from "birpc";
import type { ChartData, ChartDataKind, NoChartData } from "../src/engine/rows/chart-data/kinds";
import {
  unpack,
  type PanelPage,
  type PanelRequests,
  type PanelStatus,
  type ResultHeader,
  type SavedState,
} from "../src/report/protocol";
import { rowName } from "../src/report/rates";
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
  /** Counts the times that charts were due to be drawn. */
  chartBeat: number;
}

type Answer = ChartData | NoChartData;

const maxSavedViews = 50;

/** The panel's end of the protocol: a copy of what the service has sent, and the way to ask it for things. */
export class Host {
  private readonly api = acquireVsCodeApi<SavedState<View>>();
  private readonly service;
  private shown: Shown = {
    status: undefined,
    result: undefined,
    whole: true,
    previous: new Map(),
    version: "",
    chartBeat: 0,
  };
  private header: ResultHeader | null = null;
  /** The rows by their index in the result, with gaps while they arrive. */
  private rows: Row[] = [];
  private previous = new Map<string, Row>();
  private readonly indices = new WeakMap<Row, number>();
  /** Chart data of the result on show, by kind and row. */
  private asked = new Map<string, { reply: Promise<Answer>; answer?: Answer }>();

  constructor(draw: (shown: Shown) => void) {
    const show = (changes: Partial<Shown>): void => draw((this.shown = { ...this.shown, ...changes }));
    const page: PanelPage = {
      begin: (header) => {
        [this.header, this.rows, this.previous, this.asked] = [header, [], new Map(), new Map()];
      },
      setRows: (rows) => {
        for (const [index, row] of rows) this.indices.set((this.rows[index] = row), index);
      },
      addPreviousRows: (rows) => rows.forEach((row) => this.previous.set(rowName(row), row)),
      draw: (status, withCharts) => {
        const { header, previous } = this;
        const rows = this.rows.filter(Boolean);
        const [result, whole] = header
          ? [{ ...header.result, rows }, rows.length === header.rowCount]
          : [undefined, true];
        show({
          status,
          result,
          whole,
          previous,
          version: header?.version ?? "",
          chartBeat: this.shown.chartBeat + Number(withCharts),
        });
      },
      setStatus: (status) => show({ status }),
    };
    this.service = createBirpc<PanelRequests, PanelPage>(page, {
      post: (message) => this.api.postMessage(message),
      on: (receive) => addEventListener("message", ({ data }) => receive(data)),
      deserialize: unpack,
      timeout: -1,
    });
    void this.service.ready();
  }

  readonly choose: PanelRequests["choose"] = (experiment) => void this.service.choose(experiment);
  readonly chooseTab: PanelRequests["chooseTab"] = (tab) => void this.service.chooseTab(tab);
  readonly command: PanelRequests["command"] = (command) => void this.service.command(command);
  readonly save: PanelRequests["save"] = (file) => void this.service.save(file);
  readonly savePdf: PanelRequests["savePdf"] = (file, svg) => this.service.savePdf(file, svg);

  /** A message has no undefined in a list, so a batch with no size is left out. */
  readonly arms: PanelRequests["arms"] = (batch) =>
    batch === undefined ? this.service.arms() : this.service.arms(batch);

  /** The focus stays in the panel, unless the user has asked to go there. */
  reveal(row: Row, part: "prior" | "strategy", goThere = false): void {
    void this.service.reveal(this.indices.get(row)!, part, goThere);
  }

  copyAsCode(row: Row): void {
    void this.service.copyAsCode(this.indices.get(row)!);
  }

  /** The service is asked only once for each. */
  chartData(row: Row, kind: ChartDataKind): Promise<Answer> {
    const { asked } = this;
    const key = this.keyOf(row, kind);
    if (!asked.has(key)) {
      const reply = this.service
        .chartData(this.indices.get(row)!, kind)
        .then((answer) => (asked.get(key)!.answer = answer));
      asked.set(key, { reply });
    }
    return asked.get(key)!.reply;
  }

  chartDataSoFar(row: Row, kind: ChartDataKind): Answer | undefined {
    return this.asked.get(this.keyOf(row, kind))?.answer;
  }

  savedView(status: PanelStatus): View | undefined {
    return new Map(this.api.getState()?.views).get(viewKey(status));
  }

  saveView(status: PanelStatus, view: View): void {
    const others = this.api.getState()?.views?.filter(([key]) => key !== viewKey(status)) ?? [];
    const views = [[viewKey(status), view] as [string, View], ...others].slice(0, maxSavedViews);
    this.api.setState({ uri: status.file.uri, experiment: status.experiment, tab: status.tab, views });
  }

  private keyOf(row: Row, kind: ChartDataKind): string {
    return `${kind} ${this.indices.get(row)}`;
  }
}

const viewKey = ({ file, experiment }: PanelStatus): string => `${file.uri} ${experiment}`;
