/** A file's text, made as it is read. The whole of a large sweep's would take more memory than its rows. */
export type Pieces = () => Iterable<string>;

/** Few enough that the text of a piece dies young. */
export const rowsInPiece = 50;
