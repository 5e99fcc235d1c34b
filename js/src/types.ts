/** The distance of a board that has no solution within the depth. */
export const BEYOND = -1;
/** The distance of a board that has no solution at all. */
export const UNSOLVABLE = -2;

/** A code for each cell, in reading order and without holes. A label that is a number up to 255 is its own code. */
export type Board = Uint8Array;

/** A board as its codes, or as text. */
export type BoardLike = ArrayLike<number> | string;

/** A piece goes from one cell to a blank, pushing any between; or the pieces of two cells swap. */
export interface Step {
  readonly from: number;
  readonly to: number;
}

/** A turn, by its name. */
export interface Turn {
  readonly turn: string;
}

export type Move = Step | Turn;

/** A legal move, and the distance after it. */
export interface Hint {
  readonly move: Move;
  readonly distance: number;
}

/** As `retrotable info --format json` gives it. */
export interface Geometry {
  readonly cells: number;
  /** The number of the cell at each place, or null for a hole. */
  readonly rows: readonly (readonly (number | null)[])[];
  /** The row and column of each hole. */
  readonly holes: readonly (readonly [number, number])[];
  /** How many cells hold each label. */
  readonly labels: Readonly<Record<string, number>>;
  readonly blank: string | null;
  readonly moves:
    | { readonly steps: readonly { readonly labels: readonly string[]; readonly routes: readonly Route[] }[] }
    | { readonly pushes: readonly Route[] }
    | { readonly swaps: readonly Route[] }
    | { readonly turns: readonly { readonly name: string; readonly sources: readonly number[] }[] };
  /** Each goal's label for each cell, or null where anything will do. */
  readonly goals: readonly (readonly (string | null)[])[];
}

/** The cells that a move passes over, with both ends. */
export type Route = readonly number[];

export interface ParseOptions {
  /** Another spelling of the blank. */
  readonly blank?: string;
}

export interface SampleOptions {
  /** A number of moves, or the least and the most. */
  readonly distance?: number | readonly [number, number];
  /** A seed gives the boards that it gives the command. Without one, each call draws others. */
  readonly seed?: number | bigint;
}
