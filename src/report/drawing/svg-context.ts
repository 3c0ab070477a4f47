import { color } from "chart.js/helpers";
import { escapeHtml } from "../escape";
import { textWidth, widerFont } from "./text-width";

const anchors: Record<string, string> = { center: "middle", right: "end", end: "end" };
/** How far below each kind of baseline the alphabetic one lies, in ems. Few SVG readers know `dominant-baseline`. */
const baselineDrops: Record<string, number> = { top: 0.8, middle: 0.35, bottom: -0.2 };

const short = (value: number): number => Math.round(100 * value) / 100;

/** As much of a canvas's 2D context as chart.js uses for our charts. It records SVG elements instead of pixels. */
export class SvgContext {
  readonly elements: string[] = [];
  readonly canvas: { width: number; height: number; getContext(): SvgContext };

  fillStyle = "#000";
  strokeStyle = "#000";
  lineWidth = 1;
  font = "12px sans-serif";
  textAlign = "left";
  textBaseline = "alphabetic";
  private dash: number[] = [];
  private frame = { x: 0, y: 0, angle: 0 };

  private path = "";
  private readonly saved: object[] = [];

  constructor(width: number, height: number) {
    this.canvas = { width, height, getContext: () => this };
  }

  save(): void {
    const { fillStyle, strokeStyle, lineWidth, font, textAlign, textBaseline, dash, frame } = this;
    this.saved.push({ fillStyle, strokeStyle, lineWidth, font, textAlign, textBaseline, dash, frame });
  }

  restore(): void {
    Object.assign(this, this.saved.pop());
  }

  translate(x: number, y: number): void {
    this.frame = { ...this.frame, ...this.place(x, y) };
  }

  rotate(angle: number): void {
    this.frame = { ...this.frame, angle: this.frame.angle + angle };
  }

  setLineDash(dash: number[]): void {
    this.dash = dash;
  }

  // A chart is drawn once, at a pixel ratio of 1, on axes that hold all its points. So these have nothing to do.
  setTransform(): void {}
  resetTransform(): void {}
  clearRect(): void {}
  clip(): void {}

  beginPath(): void {
    this.path = "";
  }

  moveTo(x: number, y: number): void {
    this.path += `M${this.coordinates(x, y)}`;
  }

  lineTo(x: number, y: number): void {
    this.path += `${this.path ? "L" : "M"}${this.coordinates(x, y)}`;
  }

  closePath(): void {
    if (this.path) this.path += "Z";
  }

  rect(x: number, y: number, width: number, height: number): void {
    this.moveTo(x, y);
    this.lineTo(x + width, y);
    this.lineTo(x + width, y + height);
    this.lineTo(x, y + height);
    this.closePath();
  }

  /** Only whole circles are ever drawn. */
  arc(x: number, y: number, radius: number): void {
    const halfTo = (end: number): string => `A${short(radius)} ${short(radius)} 0 0 0 ${this.coordinates(end, y)}`;
    this.moveTo(x + radius, y);
    this.path += halfTo(x - radius) + halfTo(x + radius);
  }

  fill(): void {
    if (this.path) this.elements.push(`<path d="${this.path}" ${paint("fill", this.fillStyle)}/>`);
  }

  stroke(): void {
    const dash = this.dash.length > 0 ? ` stroke-dasharray="${this.dash.join(" ")}"` : "";
    const pen = `${paint("stroke", this.strokeStyle)} stroke-width="${this.lineWidth}"${dash}`;
    if (this.path) this.elements.push(`<path d="${this.path}" fill="none" ${pen}/>`);
  }

  fillText(text: string, x: number, y: number): void {
    const at = this.place(x, y + (baselineDrops[this.textBaseline] ?? 0) * this.fontSize());
    const degrees = short((180 * this.frame.angle) / Math.PI);
    const attributes = [
      `x="${short(at.x)}" y="${short(at.y)}" font-size="${this.fontSize()}" ${paint("fill", this.fillStyle)}`,
      anchors[this.textAlign] && `text-anchor="${anchors[this.textAlign]}"`,
      this.font.includes("bold") && `font-weight="bold"`,
      degrees && `transform="rotate(${degrees} ${short(at.x)} ${short(at.y)})"`,
    ];
    this.elements.push(`<text ${attributes.filter(Boolean).join(" ")}>${escapeHtml(text)}</text>`);
  }

  measureText(text: string): { width: number } {
    return { width: widerFont * textWidth(String(text), this.fontSize()) };
  }

  private fontSize(): number {
    return Number(/([\d.]+)px/.exec(this.font)![1]);
  }

  private place(x: number, y: number): { x: number; y: number } {
    const [cos, sin] = [Math.cos(this.frame.angle), Math.sin(this.frame.angle)];
    return { x: this.frame.x + x * cos - y * sin, y: this.frame.y + x * sin + y * cos };
  }

  private coordinates(x: number, y: number): string {
    const at = this.place(x, y);
    return `${short(at.x)} ${short(at.y)}`;
  }
}

/** Drawing programs and converters to PDF do not all read rgba(). */
function paint(role: "fill" | "stroke", style: string): string {
  const parsed = color(style);
  const opacity = parsed.rgb.a < 1 ? ` ${role}-opacity="${short(parsed.rgb.a)}"` : "";
  return `${role}="${parsed.alpha(1).hexString()}"${opacity}`;
}
