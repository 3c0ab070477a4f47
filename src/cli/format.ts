import { extname } from "node:path";
import { type FileFormat, fileFormats } from "../report/formats";
import type { TableRequest } from "../spec/presentation";
import { joined } from "../spec/wording";

const formats = Object.keys(fileFormats) as FileFormat[];

/** A table under one of these names would only look like a damaged file. */
const binaryExtension = /^\.(png|jpe?g|xlsx?|docx?)$/;

interface Asked extends Pick<TableRequest, "columns" | "digits"> {
  format?: FileFormat;
  out?: string;
  chart?: string;
}

export const chartFormats: FileFormat[] = ["svg", "pdf", "html"];
const tableFormats: FileFormat[] = ["table", "csv", "markdown", "latex", "html"];

/** The format that the options ask for, by its name or by the extension of the output. */
export function formatFor(
  { format, out = "", chart, columns, digits }: Asked,
  refuse: (message: string) => never,
): FileFormat {
  const extension = extname(out).toLowerCase();
  if (!format && binaryExtension.test(extension)) {
    refuse(
      `there is no ${extension} format. Use .pdf or .svg for a figure, .csv for a spreadsheet or .html for a report.`,
    );
  }
  format ??= formats.find((name) => `.${fileFormats[name].extension}` === extension) ?? "table";
  if (chart !== undefined && !chartFormats.includes(format)) refuse(`--chart needs --format ${joined(chartFormats)}.`);
  if ((columns ?? digits) !== undefined && !tableFormats.includes(format)) {
    refuse(`${columns ? "--columns" : "--digits"} needs --format ${joined(tableFormats)}.`);
  }
  if (format === "pdf" && ["", "-"].includes(out) && process.stdout.isTTY) refuse("a PDF needs --out, or a pipe.");
  return format;
}
