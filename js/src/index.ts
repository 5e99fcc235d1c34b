// The main entry: any puzzle, with builds in memory and searches.

import start, { Settings, Source } from "../wasm/solver/solver.js";
import type { Boards } from "./batch.js";
import * as checks from "./checks.js";
import { loader } from "./loading.js";
import { Puzzle } from "./puzzle.js";
import type { Board, BoardLike, Geometry, Move, ParseOptions, SampleOptions } from "./types.js";
import { type Progress, Watcher } from "./watcher.js";

export * from "./common.js";
export type { Progress };

/** Loads the WebAssembly from somewhere else than the package. Call it before anything else, or not at all. */
export const load = loader(start, () => new URL("../wasm/solver/solver_bg.wasm", import.meta.url));

export interface Options {
  /** Whether distances go on past the depth of the definition or the table, as solutions and hints always do. */
  readonly exact?: boolean;
  /** The bytes that a build stays within. By default 1 GB. */
  readonly memory?: number;
  /** The seconds to search for one board, or `Infinity`. By default 300. */
  readonly timeLimit?: number;
  /** Is told of builds and long searches, some times a second. It stops them by returning `false`. */
  readonly onProgress?: (progress: Progress) => unknown;
}

export interface LevelOptions extends Omit<SampleOptions, "distance"> {
  /** A number of moves, the least and the most, or the greatest that there is. By default, any solvable board. */
  readonly distance?: SampleOptions["distance"] | "max";
  /** In place of a distance: the ends of walks of so many random moves from the goal, which needs no table. */
  readonly walk?: number;
  /** Equally many at each distance, the nearest first. */
  readonly spread?: boolean;
  /** Only boards with exactly one shortest solution. */
  readonly unique?: boolean;
}

/** No solution is shorter than `bound`. One that is only `found` may not be the shortest. */
export type Quick =
  | { readonly status: "solved" | "found"; readonly moves: Move[]; readonly bound: number }
  | { readonly status: "not_found"; readonly moves: null; readonly bound: number }
  | { readonly status: "unsolvable"; readonly moves: null; readonly bound: null };

/** Answers questions about one puzzle. It builds the tables that it needs on first use, and searches past them. */
export class Solver extends Puzzle {
  readonly geometry: Geometry;
  #source: Source | undefined;
  readonly #watcher: Watcher;

  private constructor(source: Source, watcher: Watcher) {
    super(source);
    this.geometry = JSON.parse(source.geometry()) as Geometry;
    this.#source = source;
    this.#watcher = watcher;
  }

  /** Opens `knights`, `eight`, a sliding puzzle such as `4x4`, or the bytes of a `.rtab` file. */
  static open(puzzle: string | ArrayBuffer | Uint8Array, options: Options = {}): Promise<Solver> {
    return Solver.#make(options, (settings) =>
      typeof puzzle === "string" ? Source.named(puzzle, settings) : Source.from_table(checks.bytes(puzzle), settings),
    );
  }

  /** Opens the text of a definition. */
  static define(toml: string, options: Options = {}): Promise<Solver> {
    return Solver.#make(options, (settings) => Source.defined(checks.text("the definition", toml), settings));
  }

  static async #make(options: Options, open: (settings: Settings) => Source): Promise<Solver> {
    checks.options(options, ["exact", "memory", "timeLimit", "onProgress"]);
    const exact = checks.flag("exact", options.exact);
    const memory = checks.positive("memory", options.memory ?? 1e9);
    const timeLimit = checks.positive("timeLimit", options.timeLimit ?? 300);
    const watcher = new Watcher(options.onProgress);
    await load();
    return new Solver(open(new Settings(memory, timeLimit, exact, watcher)), watcher);
  }

  /** Reads one board, in any form that the command reads. */
  parse(text: string, options: ParseOptions = {}): Board {
    return this.ask((source) => source.parse(checks.text("the board", text), blankOf(options)));
  }

  /** Reads any number of such boards. */
  parseAll(text: string, options: ParseOptions = {}): Boards {
    return this.batch(this.ask((source) => source.parse_all(checks.text("the boards", text), blankOf(options))));
  }

  /** A short solution within a second or two, and a shortest one where that is as quick. `effort` multiplies the work. */
  solveQuickly(board: BoardLike, effort = 1): Quick {
    const quick = this.ask((source) =>
      source.solve_quickly(this.codes(board), checks.whole("effort", effort, 65535, 1)),
    );
    const { status, moves, bound } = quick;
    quick.free();
    return { status, moves: moves ? this.unpackAll(moves) : null, bound: bound ?? null } as Quick;
  }

  /** Draws distinct boards, and except for walks uniformly. */
  sample(count: number, options: LevelOptions = {}): Boards {
    const { seed } = checks.options(options, ["distance", "seed", "walk", "spread", "unique"]);
    const spread = checks.flag("spread", options.spread);
    const unique = checks.flag("unique", options.unique);
    const pool = poolOf(options);
    return this.batch(
      this.ask((source) => source.sample(checks.count(count), checks.seed(seed), ...pool, spread, unique)),
    );
  }

  /** The bytes of a table file: complete, compact, to a depth, or by default as the definition says. */
  build(extent?: "complete" | "compact" | number): Uint8Array<ArrayBuffer> {
    const isNamed = extent === undefined || extent === "complete" || extent === "compact";
    if (!isNamed && typeof extent !== "number") {
      checks.refuse('a table is "complete", "compact", or to a depth');
    }
    const depth = isNamed ? 0 : checks.whole("the depth", extent, checks.MOST_MOVES - 1);
    return this.ask((source) => source.build(isNamed ? (extent ?? "") : "depth", depth)) as Uint8Array<ArrayBuffer>;
  }

  /** Roughly the seconds that the complete table takes to build, or null if it does not fit the memory. */
  completeCost(): number | null {
    return this.ask((source) => source.complete_cost()) ?? null;
  }

  close(): void {
    this.#watcher.around(() => this.#source?.free());
    this.#source = undefined;
  }

  /** @internal */
  protected ask<Answer>(question: (source: Source) => Answer): Answer {
    return this.#watcher.around(() => question(this.#source ?? checks.refuse("the solver has been closed")));
  }
}

function poolOf({ distance, walk }: LevelOptions): [pool: string, least: number, most: number] {
  if (walk !== undefined) {
    return distance === undefined
      ? ["walk", 0, checks.whole("walk", walk, checks.MOST_MOVES)]
      : checks.refuse("give a distance or a walk, but not both");
  }
  if (distance === undefined) {
    return ["solvable", 0, 0];
  }
  return distance === "max" ? ["farthest", 0, 0] : ["distances", ...checks.distances(distance)];
}

function blankOf(options: ParseOptions): string | undefined {
  const { blank } = checks.options(options, ["blank"]);
  return blank === undefined ? undefined : checks.text("the blank", blank);
}
