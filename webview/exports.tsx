import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type ExportFormat, exportFormats, exportResults } from "../src/report/export";
import { isFiltered, rowCount } from "../src/report/view/view";
import type { SectionProperties } from "./section";
import { Button, Checkbox } from "./toolkit";

type FileType = { title: string; extension: string };

const tableFormats: ExportFormat[] = ["csv", "json", "markdown", "latex", "html"];
/** Three times 96 dots to the inch is enough for print. A canvas can hold only so many. */
const png = { scale: 3, maxPixels: 64e6, maxSide: 16_000 };

/** Each export is made from the view, so it holds what is on show. */
export function Exports({ host, shown, viewed, chartName }: SectionProperties & { chartName: string }): VNode {
  const { result } = viewed;
  const [failure, setFailure] = useState("");
  const [making, setMaking] = useState(false);
  const [allRows, setAllRows] = useState(false);
  const filtered = isFiltered(viewed) && !allRows;

  const text = (format: ExportFormat): Promise<string> =>
    exportResults({ format: 1, version: shown.version, experiments: [result] }, format, {
      view: filtered ? viewed.view : { ...viewed.view, filter: undefined },
      chartData: (_, row, kind) => host.chartData(result.rows[row], kind),
    });
  const button = (name: string, { title, extension }: FileType, make: () => Promise<string | Blob>): VNode => {
    const save = async (): Promise<void> => {
      if (making) return;
      setMaking(true);
      setFailure("");
      try {
        const bytes = new Uint8Array(await new Blob([await make()]).arrayBuffer());
        const fileName = `${fileStem(name)}${filtered ? "-filtered" : ""}.${extension}`;
        host.save({ fileName, title, bytes });
      } catch (error) {
        setFailure((error as Error).message);
      }
      setMaking(false);
    };
    return <Button onClick={save}>{title.split(" ")[0]}</Button>;
  };
  const chartFile = `${result.name} ${chartName}`;
  return (
    <div class="exports" role="group" aria-label="Export" aria-busy={making}>
      <span class="quiet">This chart</span>
      <div class="bar">
        {button(chartFile, exportFormats.svg, () => text("svg"))}
        {button(chartFile, { title: "PNG image", extension: "png" }, async () => pngOf(await text("svg")))}
        {making && <span class="quiet">Preparing…</span>}
      </div>
      <span class="quiet">{filtered ? rowCount(viewed) : "All rows"}</span>
      <div class="bar">
        {tableFormats.map((format) => button(result.name, exportFormats[format], () => text(format)))}
      </div>
      {isFiltered(viewed) && (
        <Checkbox
          label="Export all rows"
          title="Leave the filter out of exports"
          checked={allRows}
          onChange={setAllRows}
        />
      )}
      {failure && (
        <p class="banner" role="alert">
          {failure}
        </p>
      )}
    </div>
  );
}

function fileStem(name: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["results"];
  return words.join("-").slice(0, 80);
}

async function pngOf(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const { width, height } = image;
  const scale = Math.min(png.scale, Math.sqrt(png.maxPixels / (width * height)), png.maxSide / Math.max(width, height));
  const canvas = new OffscreenCanvas(Math.floor(scale * width), Math.floor(scale * height));
  canvas.getContext("2d")!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
