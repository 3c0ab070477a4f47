export function image(description: string, svg: string): string {
  return `![${description}](data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")})`;
}

export function paragraphs(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}
