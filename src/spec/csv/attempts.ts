// Reads a file in one way or in several, and keeps what each gives.
import { armsIn, type MeasuredArms } from "./arms";
import { completeColumns, type DataQuery, headerName } from "./columns";
import { collectComplaints, type Complaint } from "./complaints";
import { readTable } from "./data-table";
import type { CsvLayout } from "./layout";

export interface Attempt {
  query: DataQuery;
  /** There are arms only if there is no complaint. */
  arms?: MeasuredArms;
  complaints: Complaint[];
}

/** The query with the columns that go without saying, or undefined if it does not say enough of this table. */
export function inFull(query: DataQuery, { header }: CsvLayout): DataQuery | undefined {
  const columns = completeColumns(query, header.cells.map(headerName));
  return columns && { ...query, columns };
}

/**
 * Splits the file once, and returns a function that reads it by any of these queries, which must each say enough.
 * It also takes them with other keys, as long as they name no other header.
 */
export function attempting(bytes: Uint8Array, layout: CsvLayout, queries: DataQuery[]): (query: DataQuery) => Attempt {
  const ofFile = collectComplaints();
  const fullQueries = queries.map((query) => inFull(query, layout)!);
  const table = readTable(bytes, layout, fullQueries, ofFile.complain);
  return (query) => {
    if (!table) return { query, complaints: ofFile.complaints };
    const { complaints, complain } = collectComplaints();
    const arms = armsIn(table, inFull(query, layout)!, complain);
    return { query, arms: complaints.length === 0 ? arms : undefined, complaints };
  };
}
