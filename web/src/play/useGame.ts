import { useEffect, useRef, useState } from "preact/hooks";
import type { Board, Move } from "retrotable";

import { positionOf } from "../board/position";
import { messageOf } from "../engine";
import { Cancelled, type Thinker } from "../thinking/thinker";
import type { Visit } from "../visit";
import { after, type Frame, isSame, type Known } from "./frames";

export interface Game {
  /** From the first board to the present one. */
  readonly frames: readonly Frame[];
  readonly frame: Frame;
  /** Whether there is still no board but the goal. */
  readonly isBlank: boolean;
  readonly begin: (board: Board) => void;
  readonly play: (move: Move) => void;
  /** Takes back so many moves. */
  readonly undo: (moves?: number) => void;
  /** Searches for a shortest solution, for as long as that takes. */
  readonly prove: () => void;
}

/** The game, in which each board that is reached gets its assessment. */
export function useGame({ look: { rules }, board: first }: Visit, thinker: Thinker): Game {
  const [start] = useState<Frame>(() => positionOf(first ?? rules.goal()));
  const [frames, setFrames] = useState<readonly Frame[]>([start]);
  const [isAssessing, setAssessing] = useState(false);
  const isProving = useRef(false);
  const frame = frames.at(-1) ?? start;

  const learn = (board: Board, known: Known) => {
    setFrames((all) => all.map((other) => (other.board === board ? { ...other, known } : other)));
  };
  const stopped = (error: unknown): Known => {
    return { status: "stopped", why: error instanceof Cancelled ? "The search was cancelled." : messageOf(error) };
  };

  // One at a time, so that the boards that a quick player passes are skipped.
  useEffect(() => {
    if (frame.known || isAssessing) {
      return;
    }
    setAssessing(true);
    const assessed = thinker.ask("assess", frame.board).catch(stopped);
    void assessed.then((known) => {
      learn(frame.board, known);
      setAssessing(false);
    });
  }, [frame, isAssessing, thinker]);

  const change = (update: (all: readonly Frame[], last: Frame) => readonly Frame[]) => {
    if (isProving.current) {
      thinker.cancel();
    }
    setFrames((all) => update(all, all.at(-1) ?? start));
  };
  const prove = async () => {
    if (isProving.current) {
      return;
    }
    isProving.current = true;
    try {
      learn(frame.board, await thinker.ask("prove", frame.board));
    } catch (error) {
      if (!(error instanceof Cancelled)) {
        learn(frame.board, stopped(error));
      }
    }
    isProving.current = false;
  };
  return {
    frames,
    frame,
    isBlank: !first && frame.board === start.board,
    begin: (board) => change((_, last) => [positionOf(board, last)]),
    // Two clicks may come before the next drawing, and the second then be illegal.
    play: (move) =>
      change((all, last) =>
        rules.moves(last.board).some((legal) => isSame(legal, move)) ? [...all, after(rules, last, move)] : all,
      ),
    undo: (moves = 1) => change((all) => all.slice(0, Math.max(1, all.length - moves))),
    prove: () => void prove(),
  };
}
