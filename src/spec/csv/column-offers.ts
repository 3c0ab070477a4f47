// Completion of a `data` prior's file and headers, from what the file holds.
import { findNodeAtLocation, type Node } from "jsonc-parser";
import { oneLineJson } from "../../text/json";
import { limits } from "../limits";
import { blank, type Offer, type Place, wordOffer } from "../shapes/offers";
import { hasKey } from "../shapes/objects";
import { type Columns, completeColumns, isRateRole, type Role, headerName } from "./columns";
import { guessColumns } from "./guess";
import { type CsvSample, sampleOf } from "./layout";
import { holdsCounts, profilesOf, rankFor, valuesIn } from "./profiles";

function sampleNamed(name: unknown, { files }: Place): CsvSample | undefined {
  try {
    return typeof name === "string" ? sampleOf(files.read(files.resolve(name), limits.fileBytes.most)) : undefined;
  } catch {
    return undefined;
  }
}

function sampleBeside(prior: Node | undefined, place: Place): CsvSample | undefined {
  return prior && sampleNamed(findNodeAtLocation(prior, ["file"])?.value, place);
}

/** A file's name, and after it the `columns` that the file needs. */
export function dataFileOffer(name: string, place: Place): Offer {
  const sample = hasKey(place.parent, "columns") ? undefined : sampleNamed(name, place);
  const columns = sample && !completeColumns({}, sample.header.cells.map(headerName)) && guessColumns(sample);
  if (!columns) return wordOffer(name);
  return { label: name, text: `${blank(name)}, "columns": ${oneLineJson(columns)}`, detail: "with its columns" };
}

export function columnsOffers(place: Place): Offer[] {
  const sample = sampleBeside(place.parent, place);
  const columns: Columns | undefined = sample && guessColumns(sample);
  if (!columns) return [];
  const pairs = Object.entries(columns).map(([role, header]) => `"${role}": ${blank(header)}`);
  return [{ label: oneLineJson(columns), text: `{ ${pairs.join(", ")} }` }];
}

/** The headers above values that could have this role, with the likeliest first. */
export function headerOffers(role: Role, place: Place): Offer[] {
  const sample = sampleBeside(place.parent?.parent?.parent, place);
  return (sample ? profilesOf(sample) : [])
    .filter((column) =>
      role === "arm" ? column.kind !== "rates" : isRateRole(role) ? column.kind === "rates" : holdsCounts(column),
    )
    .map((column) => ({ column, rank: Math.min(rankFor(role, column), column.kind === "text" ? 100 : 200) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ column }) => ({ ...wordOffer(column.header), detail: valuesIn(column) }));
}
