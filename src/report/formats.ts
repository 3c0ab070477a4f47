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

/** The formats of text, and PDF. */
export const fileFormats = { ...exportFormats, pdf: { title: "PDF figure", extension: "pdf" } } as const;

export type FileFormat = keyof typeof fileFormats;

/** The `warning`, in plain text, tells of characters that its fonts lack. */
export type SvgToPdf = (svg: string) => Promise<{ bytes: Uint8Array; warning?: string }>;
