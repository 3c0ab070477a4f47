import { record } from "../shapes/record";
import { number, text } from "../shapes/scalars";
import { offering, refined, type Shape } from "../shapes/shape";
import { columnsOffers, headerOffers, outcomeTestOffers } from "./column-offers";
import { type Columns, repeatsHeader, type Role } from "./columns";
import { lineTestShape } from "./line-test-shape";
import type { LineTest } from "./line-tests";

const header = (role: Role): Shape<string> => offering(text(), (place) => headerOffers(role, place));

const count = (role: Role): Shape<string | LineTest> => ({
  ...lineTestShape,
  takes: `text, or ${lineTestShape.takes}`,
  offers: (place) => [...headerOffers(role, place), ...outcomeTestOffers(role, place)],
  read: (node, reading) => (node.type === "object" ? lineTestShape : header(role)).read(node, reading),
});

const trialsOfAll = number({ whole: true, min: 1, example: 100 });
const trialsOfEach = count("trials");
const trials: Shape<string | number | LineTest> = {
  ...trialsOfEach,
  takes: `text, ${lineTestShape.takes}, or ${trialsOfAll.takes}`,
  offers: (place) => [
    ...trialsOfEach.offers(place),
    ...trialsOfAll.offers(place).map((offer) => ({ ...offer, detail: "on every line", group: "trials" })),
  ],
  read: (node, reading) => (node.type === "number" ? trialsOfAll : trialsOfEach).read(node, reading),
};

const orTest = "or a test, which counts 1 for each line that passes";

export const columnKeys = record<Required<Columns>>("the columns", {
  arm: {
    shape: header("arm"),
    help: "The header above the names of arms. Lines with the same name are summed, and without `trials`, each is one trial.",
  },
  rate: { shape: header("rate"), help: "The header above each arm's success rate." },
  failureRate: { shape: header("failureRate"), help: "The header above each arm's failure rate." },
  successes: { shape: count("successes"), help: `The header above the successes, which need not be whole, ${orTest}.` },
  failures: { shape: count("failures"), help: `The header above the failures, which need not be whole, ${orTest}.` },
  trials: { shape: trials, help: `The header above the trials, one count for every line, ${orTest}.` },
});

export const columnsShape = refined(
  { ...columnKeys, takes: "other names for the headers", offers: columnsOffers },
  ({ values, sound }, node, reading) => {
    if (repeatsHeader(values)) return reading.report(node, "Give each key a header of its own.");
    return sound ? values : undefined;
  },
);
