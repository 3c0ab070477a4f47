// What a spec or a reader asks for as a column, made into a field.
import { figureCalled } from "../../figures/catalogue";
import { inQuantity } from "../../figures/quantity";
import type { PrintedCheck, Row } from "../../run/rows";
import type { ColumnRequest } from "../../spec/presentation";
import { asPrinted, printedChecksOf, printedPlaces } from "../findings/printed";
import { formatFigure, type Notation } from "../notation";
import { formatPlaces } from "../numbers";
import { allFields, isSymbol, parameter, type TableField } from "./fields";

export const printedPrefix = "printed.";

/** A word that is no figure's key is a parameter's. */
export function fieldNamed(name: string, notation: Notation): TableField {
  if (name.startsWith(printedPrefix)) return printed(name.slice(printedPrefix.length), notation);
  return allFields(notation).find(({ key }) => key === name) ?? parameter(name.replace(/^parameters\./, ""));
}

export function chosenField(request: ColumnRequest, notation: Notation): TableField {
  const { figure, title, digits } = request;
  const field = fieldNamed(figure, { ...notation, places: digits ?? notation.places });
  return {
    ...field,
    ...(title !== undefined && { title, kind: field.kind === "name" ? "name" : isSymbol(title) ? "symbol" : "number" }),
    ...(digits !== undefined && { text: (row) => withDigits(field, row, digits) }),
    request,
  };
}

/** Rates and regrets have theirs from the notation. */
function withDigits(field: TableField, row: Row, digits: number): string {
  const value = field.value(row);
  if (typeof value !== "number" || field.kind === "name") return field.text(row);
  if (field.unit === "share") return `${formatPlaces(100 * value, digits)}%`;
  return field.unit === undefined || field.unit === "number" ? formatPlaces(value, digits) : field.text(row);
}

/** A value of the `published` file, with the digits that it has there. */
function printed(key: string, notation: Notation): TableField {
  const ours = fieldNamed(key, notation);
  const isRate = figureCalled(key)?.unit === "rate";
  const checkOf = (row: Row): PrintedCheck | undefined => printedChecksOf(row).find(({ figure }) => figure === key);
  const value = (row: Row): number | null => {
    const check = checkOf(row);
    return !check ? null : isRate ? inQuantity(check.printed, notation.quantity, row) : check.printed;
  };
  return {
    key: printedPrefix + key,
    title: `Printed ${ours.kind === "symbol" || ours.isParameter || key === "berryBound" ? ours.title : ours.title.toLowerCase()}`,
    help: "As the published file has it",
    kind: "number",
    scope: ours.scope,
    value,
    text(row) {
      const check = checkOf(row)!;
      if (!isRate || notation.quantity === "failures") return asPrinted(check);
      const places = notation.quantity === "successes" ? printedPlaces(check) : notation.places;
      return formatFigure(value(row)!, "rate", { ...notation, places });
    },
  };
}
