import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { exportResults } from "../src/report/export";
import { type ExportFormat, fileFormats } from "../src/report/formats";
import type { SavedFile } from "../src/report/protocol";
import { isFiltered, rowCount, tableRequest } from "../src/report/view/view";
import type { Host } from "./host";
import type { SectionProperties } from "./section";
import { Button, Checkbox } from "./toolkit";

type FileType = { title: string; extension: string };
type FileName = Omit<SavedFile, "bytes">;

const tableFormats: ExportFormat[] = ["csv", "json", "markdown", "latex", "html"];
/** Three times 96 dots to the inch is enough for print. A canvas can hold only so many. */
const png = { scale: 3, maxPixels: 64e6, maxSide: 16_000 };

export function RowExports({
  host,
  shown,
  viewed,
  change,
  chartName,
}: SectionProperties & { chartName: string }): VNode {
  const { result, view } = viewed;
  const { columns, digits, csv } = tableRequest(viewed);
  const text: Properties["text"] = (format, keepsFilter) =>
    exportResults({ format: 1, version: shown.version, experiments: [result] }, format, {
      view: keepsFilter ? view : { ...view, filter: undefined },
      chartData: (_, row, kind) => host.chartData(result.rows[row], kind),
    });
  const filtered = isFiltered(viewed) ? rowCount(viewed) : undefined;
  return (
    <Exports things="rows" name={result.name} {...{ host, chartName, filtered, text }}>
      {((columns ?? digits) !== undefined || viewed.notation.quantity !== "failures") && (
        <Checkbox
          label="CSV follows the table"
          title="Give CSV the chosen columns and digits, and successes or regrets if the table shows those"
          checked={!!csv}
          onChange={(csv) => change({ csv })}
        />
      )}
    </Exports>
  );
}

interface Properties {
  host: Host;
  things: "rows" | "arms";
  /** Files are named after these. */
  name: string;
  chartName: string;
  /** How many pass the filter, in words. It is undefined if all do. */
  filtered: string | undefined;
  text(format: ExportFormat, keepsFilter: boolean): Promise<string>;
  /** Any further choices. */
  children?: ComponentChildren;
}

/** Each export is made from the view, so it holds what is on show. */
export function Exports(properties: Properties): VNode {
  const { host, things, chartName, children } = properties;
  const [notice, setNotice] = useState("");
  const [making, setMaking] = useState(false);
  const [allRows, setAllRows] = useState(false);
  const filtered = allRows ? undefined : properties.filtered;
  const text = (format: ExportFormat): Promise<string> => properties.text(format, filtered !== undefined);

  /** `deliver` may answer with a warning. */
  const button = (
    name: string,
    { title, extension }: FileType,
    deliver: (file: FileName) => Promise<string | void>,
  ): VNode => {
    const save = async (): Promise<void> => {
      if (making) return;
      setMaking(true);
      setNotice("");
      const fileName = `${fileStem(name)}${filtered ? "-filtered" : ""}.${extension}`;
      setNotice((await deliver({ fileName, title }).catch((error: Error) => error.message)) ?? "");
      setMaking(false);
    };
    return <Button onClick={save}>{title.split(" ")[0]}</Button>;
  };
  const saving = (make: () => Promise<string | Blob>) => async (file: FileName) =>
    host.save({ ...file, bytes: new Uint8Array(await new Blob([await make()]).arrayBuffer()) });
  const chartFile = `${properties.name} ${chartName}`;
  return (
    <div class="exports" role="group" aria-label="Export" aria-busy={making}>
      <span class="quiet">This chart</span>
      <div class="bar">
        {button(
          chartFile,
          fileFormats.svg,
          saving(() => text("svg")),
        )}
        {button(chartFile, fileFormats.pdf, async (file) => host.savePdf(file, await text("svg")))}
        {button(
          chartFile,
          { title: "PNG image", extension: "png" },
          saving(async () => pngOf(await text("svg"))),
        )}
        {making && <span class="quiet">Preparing…</span>}
      </div>
      <span class="quiet">{filtered ?? `All ${things}`}</span>
      <div class="bar">
        {tableFormats.map((format) =>
          button(
            properties.name,
            fileFormats[format],
            saving(() => text(format)),
          ),
        )}
      </div>
      {properties.filtered && (
        <Checkbox
          label={`Export all ${things}`}
          title="Leave the filter out of exports"
          checked={allRows}
          onChange={setAllRows}
        />
      )}
      {children}
      {notice && (
        <p class="banner" role="alert">
          {notice}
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
