import type { Board, Step } from "retrotable";

/** A board in which each piece, and each blank, is known by a token, so that it can be seen to move. */
export interface Position {
  readonly board: Board;
  /** By cell. */
  readonly tokens: readonly number[];
}

/** Each piece is one of its kind in `before`, and if it can be, the one on the same cell. */
export function positionOf(board: Board, before?: Position): Position {
  if (!before) {
    return { board, tokens: [...board.keys()] };
  }
  const changed = [...board.keys()].filter((cell) => board[cell] !== before.board[cell]);
  const tokens = [...before.tokens];
  const free = new Set(changed);
  for (const cell of changed) {
    const origin = [...free].find((other) => before.board[other] === board[cell]) ?? cell;
    tokens[cell] = before.tokens[origin] ?? cell;
    free.delete(origin);
  }
  return { board, tokens };
}

/** After a move that carried some pieces. A blank takes the cell that is left over. */
export function moved(before: Position, board: Board, carried: readonly Step[]): Position {
  const left = carried.find((step) => !carried.some((other) => other.to === step.from));
  const filled = carried.find((step) => !carried.some((other) => other.from === step.to));
  const blank = left && filled ? [{ from: filled.to, to: left.from }] : [];
  const tokens = [...before.tokens];
  for (const { from, to } of [...carried, ...blank]) {
    tokens[to] = before.tokens[from] ?? to;
  }
  return { board, tokens };
}

export function swapped(board: Board, first: number, second: number): Board {
  return board.with(first, board[second] ?? 0).with(second, board[first] ?? 0);
}
