// The slow work. Only a worker runs it.

import { type Board, type Move, RetrotableError, type Solver } from "retrotable";

import { swapped } from "../board/position";

/** What is known of a board. No solution is shorter than `bound`. */
export type Assessment =
  | { readonly status: "solved" | "found"; readonly moves: readonly Move[]; readonly bound: number }
  | { readonly status: "not_found"; readonly bound: number }
  /** With the pieces on the two cells of `swap` exchanged, it could be solved. */
  | { readonly status: "unsolvable"; readonly swap?: readonly [number, number] };

export type Survey = { readonly histogram: number[]; readonly hardest: Board[] } | { readonly seconds: number | null };

export interface Worker {
  readonly solver: Solver;
  /** Gives up on searching after so long. */
  within<Answer>(seconds: number, work: () => Answer): Answer | undefined;
}

/** A complete table that costs no more is built for the asking. */
const CHEAP_SECONDS = 1.5;
/** On more cells, a random board is past any exact search. */
const MOST_CELLS_FOR_EXACT = 20;
const EXACT_SECONDS = 3;
const HARDEST_SHOWN = 6;

export const jobs = {
  assess(worker: Worker, board: Board): Assessment {
    const { solver } = worker;
    const tryExact = solver.cells <= MOST_CELLS_FOR_EXACT || isCheap(solver);
    const exact = tryExact ? worker.within(EXACT_SECONDS, () => jobs.prove(worker, board)) : undefined;
    const assessment = exact ?? solver.solveQuickly(board);
    return assessment.status === "unsolvable" && !exact ? unsolvable(solver, board) : assessment;
  },

  prove({ solver }: Worker, board: Board): Assessment {
    const moves = solver.solve(board);
    return moves ? { status: "solved", moves, bound: moves.length } : unsolvable(solver, board);
  },

  /** The greatest distance, where boards can be drawn at each. */
  farthest({ solver }: Worker): number | null {
    return isCheap(solver) ? solver.histogram().length - 1 : null;
  },

  /** At a distance where there is a table, and else scrambled by so many moves. With null, any solvable board. */
  draw({ solver }: Worker, moves: number | null): Board {
    const options = moves === null ? {} : isCheap(solver) ? { distance: moves } : { walk: moves };
    return solver.sample(1, options).get(0);
  },

  /** Unless it is to `insist`, a table that takes long only gets its price. */
  survey({ solver }: Worker, insist: boolean): Survey {
    const seconds = solver.completeCost();
    if (solver.depth === null && (seconds === null || (seconds > CHEAP_SECONDS && !insist))) {
      return { seconds };
    }
    const histogram = solver.histogram();
    const count = Math.min(HARDEST_SHOWN, histogram.at(-1) ?? 0);
    return { histogram, hardest: [...solver.sample(count, { distance: histogram.length - 1, seed: 1 })] };
  },

  /** The smallest that holds what the definition asks for. */
  table({ solver }: Worker): Uint8Array<ArrayBuffer> {
    try {
      return solver.build(solver.depth ?? "compact");
    } catch (error) {
      // A puzzle of which few arrangements can be reached has no compact table.
      if (error instanceof RetrotableError && error.kind === "input") {
        return solver.build();
      }
      throw error;
    }
  },

  /** JSON lines that the command reads, the easiest first. */
  levels({ solver }: Worker, wanted: number): string {
    const layers = solver.histogram().slice(1);
    const available = layers.reduce((sum, boards) => sum + boards, 0);
    const boards = solver.sample(Math.min(wanted, available), { distance: [1, layers.length], spread: true });
    const lines = Array.from(solver.solutions(boards), (moves, index) => {
      const board = boards.get(index);
      const level = { board: solver.text(board), distance: moves?.length, moves: solver.movesText(board, moves ?? []) };
      return `${JSON.stringify(level)}\n`;
    });
    return lines.join("");
  },
};

function isCheap(solver: Solver): boolean {
  return (solver.completeCost() ?? Infinity) <= CHEAP_SECONDS;
}

/** Looks for two pieces whose exchange mends the board. The last come first, as in the famous 14 and 15. */
function unsolvable(solver: Solver, board: Board): Assessment {
  const MOST_TRIED = 40;
  const hasTable = isCheap(solver);
  const cells = [...board.keys()].filter((cell) => solver.label(board[cell] ?? 0) !== solver.geometry.blank);
  const tried = cells.slice(-MOST_TRIED).reverse();
  for (const [index, second] of tried.entries()) {
    for (const first of tried.slice(index + 1)) {
      const mended = swapped(board, first, second);
      if (solver.solvability(mended) ?? (hasTable && solver.distance(mended) >= 0)) {
        return { status: "unsolvable", swap: [first, second] };
      }
    }
  }
  return { status: "unsolvable" };
}
