import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { NamedChart } from "../src/report/charts/catalogue";
import type { ChartDescription } from "../src/report/charts/description";
import { type ExportFormat, exportFormats, exportResults } from "../src/report/export";
import { svgReport } from "../src/report/writers/svg";
import type { SectionProperties } from "./section";
import { Button } from "./toolkit";

type Properties = Pick<SectionProperties, "host" | "shown"> & { chart: NamedChart; figure: ChartDescription };

const wholeFormats: ExportFormat[] = ["csv", "json", "markdown", "latex", "html"];
/** Three times 96 dots to the inch is enough for print. */
const pngScale = 3;

/** Figures are exported as they are on show. The other formats hold every row. */
export function Exports({ host, shown: { result, version }, chart, figure }: Properties): VNode {
  const [failure, setFailure] = useState("");
  const svg = (): string => {
    if (figure.plots.length === 0) throw new Error("The chart has nothing in it yet.");
    return svgReport([{ result, chart, figure }], version);
  };
  const whole = (format: ExportFormat): Promise<string> =>
    exportResults({ format: 1, version, experiments: [result] }, format, {
      chartData: (_, row, kind) => host.chartData(result.rows[row], kind),
    });

  const button = (name: string, { title, extension }: FileType, make: () => Contents | Promise<Contents>): VNode => {
    const save = async (): Promise<void> => {
      try {
        const bytes = new Uint8Array(await new Blob([await make()]).arrayBuffer());
        host.send({ type: "save", fileName: `${fileStem(name)}.${extension}`, title, bytes });
        setFailure("");
      } catch (error) {
        setFailure((error as Error).message);
      }
    };
    return <Button onClick={save}>{title.split(" ")[0]}</Button>;
  };
  const figureName = `${result.name} ${chart.name}`;
  return (
    <div class="exports" role="group" aria-label="Export">
      <span class="quiet">This chart</span>
      <div class="bar">
        {button(figureName, exportFormats.svg, svg)}
        {button(figureName, { title: "PNG image", extension: "png" }, () => pngOf(svg()))}
      </div>
      <span class="quiet">All rows</span>
      <div class="bar">
        {wholeFormats.map((format) => button(result.name, exportFormats[format], () => whole(format)))}
      </div>
      {failure && (
        <p class="banner" role="alert">
          {failure}
        </p>
      )}
    </div>
  );
}

type FileType = { title: string; extension: string };
type Contents = string | Blob;

function fileStem(name: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["results"];
  return words.join("-").slice(0, 80);
}

async function pngOf(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(pngScale * image.width, pngScale * image.height);
  canvas.getContext("2d")!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
