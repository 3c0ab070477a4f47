/** A file's text, made as it is read. The whole of a large sweep's would take more memory than its rows. */
export type Pieces = () => Iterable<string>;

/** A piece has so few rows that its text is collected as garbage while it is still young. */
export const rowsInPiece = 50;
