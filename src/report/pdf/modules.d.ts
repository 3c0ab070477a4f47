// The build embeds a font's bytes.
declare module "*.ttf" {
  const bytes: Uint8Array;
  export default bytes;
}

declare module "pdfkit/output" {
  export function toBytes(document: PDFKit.PDFDocument): Promise<Uint8Array>;
}
