export const exportFormats = {
  table: { title: "Plain text", extension: "txt" },
  json: { title: "JSON", extension: "json" },
  csv: { title: "CSV", extension: "csv" },
  markdown: { title: "Markdown", extension: "md" },
  latex: { title: "LaTeX", extension: "tex" },
  svg: { title: "SVG figure", extension: "svg" },
  html: { title: "HTML report", extension: "html" },
} as const;

export type ExportFormat = keyof typeof exportFormats;
