import { record } from "../shapes/record";
import { number, text } from "../shapes/scalars";
import { offering, refined, type Shape } from "../shapes/shape";
import { columnsOffers, headerOffers } from "./column-offers";
import type { Columns, Role } from "./columns";

const header = (role: Role): Shape<string> => offering(text(), (place) => headerOffers(role, place));

const trialsOfAll = number({ whole: true, min: 1, example: 100 });
const trials: Shape<string | number> = {
  takes: `text, or ${trialsOfAll.takes}`,
  schema: {},
  offers: (place) => [
    ...headerOffers("trials", place),
    ...trialsOfAll.offers(place).map((offer) => ({ ...offer, detail: "on every line", group: "trials" })),
  ],
  read: (node, reading) => (node.type === "number" ? trialsOfAll : header("trials")).read(node, reading),
};

export const columnKeys = record<Required<Columns>>("the columns", {
  arm: {
    shape: header("arm"),
    help: "The header above the names of arms. Lines with the same name are summed, and without `trials`, each is one trial.",
  },
  rate: { shape: header("rate"), help: "The header above each arm's success rate." },
  failureRate: { shape: header("failureRate"), help: "The header above each arm's failure rate." },
  successes: { shape: header("successes"), help: "The header above the successes. They need not be whole." },
  failures: { shape: header("failures"), help: "The header above the failures. They need not be whole." },
  trials: { shape: trials, help: "The header above the counts of trials, or one count for every line." },
});

export const columnsShape = refined(
  { ...columnKeys, takes: "other names for the headers", offers: columnsOffers },
  ({ values, sound }, node, reading) => {
    const headers = Object.values(values);
    if (new Set(headers).size < headers.length) return reading.report(node, "Give each key a header of its own.");
    return sound ? values : undefined;
  },
);
