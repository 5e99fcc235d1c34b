// What both entries export.

export type { Batch, Boards, BoardsLike } from "./batch.js";
export { type ErrorKind, RetrotableError } from "./error.js";
export type { Wasm } from "./loading.js";
export type { Puzzle } from "./puzzle.js";
export * from "./types.js";
