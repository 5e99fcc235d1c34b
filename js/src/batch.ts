import type { Board, BoardLike } from "./types.js";

/** An item for each board of a batch. They are kept in one array of numbers, and each is made when it is asked for. */
export class Batch<Item> implements Iterable<Item> {
  readonly length: number;
  readonly #item: (index: number) => Item;

  /** @internal */
  constructor(length: number, item: (index: number) => Item) {
    this.length = length;
    this.#item = item;
  }

  /** One board's item. It is a `RangeError` if there is no such board. */
  get(index: number): Item {
    if (!Number.isInteger(index) || index < 0 || index >= this.length) {
      throw new RangeError(`there is no board ${index} in a batch of ${this.length}`);
    }
    return this.#item(index);
  }

  *[Symbol.iterator](): Iterator<Item> {
    for (let index = 0; index < this.length; index++) {
      yield this.#item(index);
    }
  }
}

/** Boards, side by side in memory. */
export class Boards extends Batch<Board> {
  /** The codes of each board, one after another. */
  readonly codes: Uint8Array;

  /** @internal */
  constructor(codes: Uint8Array, cells: number) {
    super(codes.length / cells, (index) => codes.slice(index * cells, (index + 1) * cells));
    this.codes = codes;
  }
}

/** Boards as a list, as their codes one after another, or as text. */
export type BoardsLike = Boards | Uint8Array | string | readonly BoardLike[];

/** @internal Lists that each follow their length. A negative length has no list. */
export function lists<Item>(numbers: Int32Array, item: (list: Int32Array, length: number) => Item): Batch<Item> {
  const starts: number[] = [];
  for (let at = 0; at < numbers.length; at += 1 + Math.max(0, numbers[at] ?? 0)) {
    starts.push(at);
  }
  return new Batch(starts.length, (index) => {
    const start = starts[index] ?? 0;
    return item(numbers.subarray(start + 1, starts[index + 1]), numbers[start] ?? 0);
  });
}
