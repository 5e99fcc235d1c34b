/** What sort of thing went wrong. */
export type ErrorKind = "input" | "table" | "time_limit" | "interrupted" | "other";

/** What every call throws. */
export class RetrotableError extends Error {
  override readonly name = "RetrotableError";

  constructor(
    readonly kind: ErrorKind,
    message: string,
    /** The line of a definition or of board text that is at fault, counted from 1. */
    readonly line?: number,
  ) {
    super(message);
  }
}
