// Slips that analysts' files have. None may lose an arm, or change a figure, in silence.
import { expect, test } from "vitest";
import { caseOf, problemOf, totalsOf } from "./data-helpers.mjs";

const header = "ad,successes,trials\n";
const arms = "c,2,100\nd,30,210\ne,4,90\n";
const notesOf = (csv, columns) => caseOf(csv, columns, { fit: "empirical" }).notes.join("\n");

test.each([
  ["ditto marks", `${header}",6,120\n",7,130\n${arms}`],
  ["ditto marks between tabs", `${header}",6,120\n",7,130\n${arms}`.replaceAll(",", "\t")],
  ["an open quote and an inch mark", `${header}"Big sale,5,100\nMonitor 27",6,120\n${arms}`],
])("%s that would join two lines are a problem", (_, csv) => {
  expect(problemOf(csv).message).toMatch(/line 2: a quoted cell does not end/);
});

test("a name may still have commas and a line break", () => {
  expect(totalsOf(`${header}"Buy, save, win\ntoday",5,100\n${arms}`)).toEqual([4, 41, 500]);
});

test.each([
  ["above the header", `a,5,100\n${header}${arms}`, "line 1, “a”"],
  ["commented out", `${header}# 2 pick,,200\n${arms}`, "line 2, “# 2 pick”"],
])("a line with figures that is %s gets a note", (_, csv, place) => {
  expect(notesOf(csv)).toContain(`left out 1 line with figures, above the header or commented out (${place})`);
});

test("a title and a comment in words get no note", () => {
  expect(notesOf(`Report,for,May\n${header}# Paused, for now, all\n${arms}`)).toBe("");
});

test("a header that comes again in capitals is no arm", () => {
  const csv = "ad,ok\na,1\na,0\nAD,OK\nb,1\nb,0\n";
  expect(totalsOf(csv, { arm: "ad", successes: { ok: 1 } })).toEqual([2, 2, 4]);
});

test("a rate with no % among percentages gets a note", () => {
  expect(notesOf("ad,rate\na,0.5%\nb,0.8\nc,0\nd,1.2%\n")).toMatch(/on 1 line with no % .*\(line 3, “0.8”\)/);
  expect(notesOf("ad,rate %\na,0.5%\nb,0.8\nd,1.2%\n")).toBe("");
});

test("a cell that fails a bound only for being no number gets a note", () => {
  const csv = "server,ms\na,120\na,250ms\na,\nb,90\nb,400\n";
  expect(notesOf(csv, { arm: "server", successes: { ms: { below: 300 } } })).toContain(
    "1 cell under “ms”, such as “250ms”",
  );
});

test.each(["Blue  ad", "Blue ad\u200b"])("%j beside `Blue ad` gets a note", (name) => {
  const csv = `ad,ok\nBlue ad,1\nBlue ad,0\n${name},1\nRed,0\n`;
  expect(notesOf(csv, { arm: "ad", successes: "ok" })).toContain("differ only in spacing");
});

test("a name that has gained a full stop is noted, and one with a stop inside is not", () => {
  const notesFor = (other) => notesOf(`ad,ok\nv11,1\nv11,0\n${other},1\n${other},0\n`, { arm: "ad", successes: "ok" });
  expect(notesFor("v11.")).toContain("a closing stop");
  expect(notesFor("v1.1")).not.toContain("differ only");
});
