/** A file's text, made as it is read. The whole of a large sweep's would take more memory than its rows. */
export type Pieces = () => Iterable<string>;

/** Few enough that the text of a piece dies young. */
const rowsInPiece = 50;

export function* inBatches<Item>(items: Item[]): Generator<Item[]> {
  for (let first = 0; first < items.length; first += rowsInPiece) yield items.slice(first, first + rowsInPiece);
}
