import { extname } from "node:path";
import { type ExportFormat, exportFormats } from "../report/formats";

const formats = Object.keys(exportFormats) as ExportFormat[];

/** A table under one of these names would only look like a damaged file. */
const binaryExtension = /^\.(png|jpe?g|pdf|xlsx?|docx?)$/;

/** The format that the options ask for, by its name or by the extension of the output. */
export function formatFor(
  { format, out = "", chart }: { format?: ExportFormat; out?: string; chart?: string },
  refuse: (message: string) => never,
): ExportFormat {
  const extension = extname(out).toLowerCase();
  if (!format && binaryExtension.test(extension)) {
    refuse(`there is no ${extension} format. Use .svg for a figure, .csv for a spreadsheet or .html for a report.`);
  }
  format ??= formats.find((name) => `.${exportFormats[name].extension}` === extension) ?? "table";
  if (chart !== undefined && format !== "svg" && format !== "html") refuse("--chart needs --format svg or html.");
  return format;
}
