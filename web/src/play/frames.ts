// The boards of a game so far, and what is known of each.

import type { Move, Solver } from "retrotable";

import { moved, type Position } from "../board/position";
import type { Assessment } from "../thinking/jobs";

/** Of a solution's moves, so many were `played` before this board. */
export type Known = (Assessment & { readonly played?: number }) | { readonly status: "stopped"; readonly why: string };

export interface Frame extends Position {
  /** The move that led here. */
  readonly move?: Move;
  readonly known?: Known;
}

/** With no more moves left of a solution that may not be shortest, a shortest one is easily found. */
const FEW_MOVES = 20;

export function movesLeft(known: Known | undefined): number | undefined {
  return known && "moves" in known ? known.moves.length - (known.played ?? 0) : undefined;
}

export function nextMove(known: Known | undefined): Move | undefined {
  return known && "moves" in known ? known.moves[known.played ?? 0] : undefined;
}

export function isSame(move: Move, other: Move | undefined): boolean {
  return JSON.stringify(move) === JSON.stringify(other);
}

/** A move that follows the solution keeps the rest of it. */
export function after(rules: Solver, frame: Frame, move: Move): Frame {
  const position = moved(frame, rules.play(frame.board, move), rules.carried(frame.board, move));
  const { known } = frame;
  if (!known || !("moves" in known) || !isSame(move, nextMove(known))) {
    return { ...position, move };
  }
  const rest = { ...known, played: (known.played ?? 0) + 1, bound: Math.max(0, known.bound - 1) };
  const isWorthAnotherLook = rest.status === "found" && (movesLeft(rest) ?? 0) <= FEW_MOVES;
  return { ...position, move, known: isWorthAnotherLook ? undefined : rest };
}
