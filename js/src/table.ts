// The small entry, `retrotable/table`. It reads tables, and neither builds nor searches.

import start, { Source } from "../wasm/table/table.js";
import type { Boards } from "./batch.js";
import * as checks from "./checks.js";
import { loader } from "./loading.js";
import { Puzzle } from "./puzzle.js";
import type { Board, SampleOptions } from "./types.js";

export * from "./common.js";

/** Loads the WebAssembly from somewhere else than the package. Call it before anything else, or not at all. */
export const load = loader(start, () => new URL("../wasm/table/table_bg.wasm", import.meta.url));

/** A table file. It answers for the boards within its depth, and at once. */
export class Table extends Puzzle {
  #source: Source | undefined;

  private constructor(source: Source) {
    super(source);
    this.#source = source;
  }

  /** Opens the bytes of a `.rtab` file, which are copied. */
  static async open(table: ArrayBuffer | Uint8Array): Promise<Table> {
    await load();
    return new Table(Source.from_table(checks.bytes(table)));
  }

  /** Reads a board as `text` and the command write it: one line, and no other form. */
  parse(text: string): Board {
    return this.ask((source) => source.parse(checks.text("the board", text)));
  }

  /** Reads such a board from each line. */
  parseAll(text: string): Boards {
    const lines = checks.text("the boards", text).split("\n");
    return this.batch(this.allCodes(lines.filter((line) => line.trim() !== "")));
  }

  /** Draws distinct boards uniformly: from those at a distance, or else from all that the table holds. */
  sample(count: number, options: SampleOptions = {}): Boards {
    const { distance, seed } = checks.options(options, ["distance", "seed"]);
    const range = checks.distances(distance ?? [0, this.depth ?? Infinity]);
    return this.batch(this.ask((source) => source.sample(checks.count(count), checks.seed(seed), ...range)));
  }

  close(): void {
    this.#source?.free();
    this.#source = undefined;
  }

  /** @internal */
  protected ask<Answer>(question: (source: Source) => Answer): Answer {
    return question(this.#source ?? checks.refuse("the table has been closed"));
  }
}
