import type { Source } from "../wasm/table/table.js";
import { type Batch, Boards, type BoardsLike, lists } from "./batch.js";
import * as checks from "./checks.js";
import { RetrotableError } from "./error.js";
import type { Board, BoardLike, Hint, Move, Step, Turn } from "./types.js";

/** @internal What both modules have. */
export type Common = Omit<Source, "parse" | "sample">;

/** What a `Solver` and a `Table` both answer. */
export abstract class Puzzle {
  readonly name: string;
  /** Past this, a distance is `BEYOND`. */
  readonly depth: number | null;
  /** How many cells a board has. */
  readonly cells: number;
  /** The names of the turns, if the puzzle has any. */
  readonly turns: readonly string[];

  /** @internal */
  protected constructor(source: Common) {
    this.name = source.name();
    this.depth = source.depth() ?? null;
    this.cells = source.cells();
    this.turns = source.turns().split(" ").filter(Boolean);
  }

  /** @internal Every call goes through here. */
  protected abstract ask<Answer>(question: (source: Common) => Answer): Answer;

  /** Frees the memory now, for other tables to use. Otherwise the garbage collector does. */
  abstract close(): void;

  /** Reads one board. */
  abstract parse(text: string): Board;

  /** Reads any number of boards. */
  abstract parseAll(text: string): Boards;

  /** A solved board. */
  goal(): Board {
    return this.ask((source) => source.goal());
  }

  isGoal(board: BoardLike): boolean {
    return this.ask((source) => source.is_goal(this.codes(board)));
  }

  /** Whether a board can be solved, where the rules alone tell. Otherwise it is null, and the distance tells. */
  solvability(board: BoardLike): boolean | null {
    return this.ask((source) => source.solvability(this.codes(board))) ?? null;
  }

  /** The label of the pieces with this code. */
  label(code: number): string {
    return this.ask((source) => source.label(checks.whole("a code", code, 255)));
  }

  /** A board as one line. */
  text(board: BoardLike): string {
    return this.ask((source) => source.text(this.codes(board)));
  }

  /** A board's legal moves. */
  moves(board: BoardLike): Move[] {
    return this.allMoves(this.codes(board)).get(0);
  }

  allMoves(boards: BoardsLike): Batch<Move[]> {
    const numbers = this.ask((source) => source.moves(this.allCodes(boards)));
    return lists(numbers, (list) => this.unpackAll(list));
  }

  /** The board after one or more moves, which must be legal. */
  play(board: BoardLike, moves: Move | readonly Move[]): Board {
    return this.ask((source) => source.play(this.codes(board), this.#packAll(moves)));
  }

  /** Where each piece goes that a legal move carries, for drawing it. */
  carried(board: BoardLike, move: Move): Step[] {
    const cells = this.ask((source) => source.carried(this.codes(board), this.#pack(move)));
    return pairs(cells, (from, to) => ({ from, to }));
  }

  /** Legal moves as the command writes them. */
  movesText(board: BoardLike, moves: Move | readonly Move[]): string {
    return this.ask((source) => source.moves_text(this.codes(board), this.#packAll(moves)));
  }

  /** The moves of a shortest solution, `BEYOND` or `UNSOLVABLE`. */
  distance(board: BoardLike): number {
    return this.distances(this.codes(board))[0] ?? NaN;
  }

  distances(boards: BoardsLike): Int32Array {
    return this.ask((source) => source.distances(this.allCodes(boards)));
  }

  /** A shortest solution, or null if there is none. A `Table` also has none past its depth. */
  solve(board: BoardLike): Move[] | null {
    return this.solutions(this.codes(board)).get(0);
  }

  solutions(boards: BoardsLike): Batch<Move[] | null> {
    const numbers = this.ask((source) => source.solutions(this.allCodes(boards)));
    return lists(numbers, (list, distance) => (distance < 0 ? null : this.unpackAll(list)));
  }

  /** Each legal move with the distance after it. The best comes first. */
  hints(board: BoardLike): Hint[] {
    return this.allHints(this.codes(board)).get(0);
  }

  allHints(boards: BoardsLike): Batch<Hint[]> {
    const numbers = this.ask((source) => source.hints(this.allCodes(boards)));
    return lists(numbers, (list) => pairs(list, (move, distance) => ({ move: this.#unpack(move), distance })));
  }

  /** How many boards lie at each distance, within the depth. */
  histogram(): number[] {
    return Array.from(
      this.ask((source) => source.histogram()),
      Number,
    );
  }

  /** @internal */
  protected batch(codes: Uint8Array): Boards {
    return new Boards(codes, this.cells);
  }

  /** @internal The codes of exactly one board. */
  protected codes(board: BoardLike): Uint8Array {
    if (typeof board === "string") {
      return this.parse(board);
    }
    if (typeof (board as Partial<ArrayLike<unknown>> | null | undefined)?.length !== "number") {
      return checks.refuse("a board must be its codes or its text");
    }
    if (board.length !== this.cells) {
      return checks.refuse(`found ${board.length} cells, but a board has ${this.cells}`);
    }
    const code = (value: unknown): number => checks.whole("a code", value, 255);
    return board instanceof Uint8Array ? board : Uint8Array.from(board as ArrayLike<unknown>, code);
  }

  /** @internal */
  protected unpackAll(numbers: Int32Array): Move[] {
    return Array.from(numbers, (number) => this.#unpack(number));
  }

  /** @internal The codes of some boards, one after another. */
  protected allCodes(boards: BoardsLike): Uint8Array {
    if (boards instanceof Uint8Array) {
      return boards;
    }
    if (boards instanceof Boards) {
      return boards.codes;
    }
    if (typeof boards === "string") {
      return this.parseAll(boards).codes;
    }
    if (!(boards instanceof Array)) {
      return checks.refuse("a batch must be an array of boards, a Uint8Array of their codes, or text");
    }
    const codes = new Uint8Array(boards.length * this.cells);
    for (const [index, board] of boards.entries()) {
      try {
        codes.set(this.codes(board), index * this.cells);
      } catch (error) {
        throw error instanceof RetrotableError
          ? new RetrotableError(error.kind, `board ${index}: ${error.message}`)
          : error;
      }
    }
    return codes;
  }

  #unpack(number: number): Move {
    const turn = this.turns[number >> 16];
    return turn === undefined ? { from: number & 255, to: (number >> 8) & 255 } : { turn };
  }

  #pack(move: Move): number {
    if (!((move as unknown) instanceof Object)) {
      checks.refuse("a move must be an object, such as { from: 1, to: 4 }");
    }
    const { from, to, turn }: Partial<Step & Turn> = move;
    if (this.turns.length === 0) {
      const last = this.cells - 1;
      return checks.whole("a move's `from`", from, last) | (checks.whole("a move's `to`", to, last) << 8);
    }
    const index = this.turns.indexOf(checks.text("a move's `turn`", turn));
    return index < 0 ? checks.refuse(`this puzzle has no turn ${JSON.stringify(turn)}`) : index << 16;
  }

  #packAll(moves: Move | readonly Move[]): Int32Array {
    return Int32Array.from([moves].flat(), (move) => this.#pack(move));
  }
}

function pairs<Item>(numbers: ArrayLike<number>, item: (first: number, second: number) => Item): Item[] {
  return Array.from({ length: numbers.length / 2 }, (_, at) => item(numbers[2 * at] ?? 0, numbers[2 * at + 1] ?? 0));
}
