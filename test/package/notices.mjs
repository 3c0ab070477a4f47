import { readdirSync, readFileSync } from "node:fs";
import { expect } from "vitest";

const read = (path) => readFileSync(path, "utf8").replaceAll("\r\n", "\n");

/** Each `bundled` library is named above its own licence text, and no `absent` one is named. */
export function expectNotices(notices, { bundled, absent }) {
  const sections = notices.split(/^=+$(?=\n\n\S+ \d)/m);
  const sectionsOf = (name) => {
    const { version } = JSON.parse(read(`node_modules/${name}/package.json`));
    return sections.filter((section) => section.includes(`\n${name} ${version} (`)).join("");
  };
  for (const name of [...bundled, "@stdlib/math-base-special-betainc"]) {
    const licence = readdirSync(`node_modules/${name}`).find((file) => /^licen[cs]e/i.test(file));
    expect(sectionsOf(name), name).toContain(read(`node_modules/${name}/${licence}`).trim());
  }
  // This one has no licence file.
  expect(sectionsOf("fft.js")).toMatch(/^Copyright Fedor Indutny[^]*Permission is hereby granted/m);
  for (const name of absent) expect(sectionsOf(name), name).toBe("");
}
