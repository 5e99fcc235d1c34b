import { useEffect, useRef, useState } from "preact/hooks";
import type { Board, Move } from "retrotable";

import { positionOf } from "../board/position";
import { Cancelled, type Thinker } from "../thinking/thinker";
import type { Visit } from "../visit";
import { messageOf } from "../words";
import { after, type Frame, isSame, type Known } from "./frames";

export interface Game {
  /** From the first board to the present one. */
  readonly frames: readonly Frame[];
  readonly frame: Frame;
  /** Whether there is still no board but the goal. */
  readonly isBlank: boolean;
  readonly begin: (board: Board) => void;
  /** Begins with a board that takes a while, unless the player has done something else by then. */
  readonly beginWith: (draw: () => Promise<Board>) => Promise<void>;
  readonly play: (move: Move) => void;
  /** Takes back so many moves. */
  readonly undo: (moves?: number) => void;
  /** Assesses the board once more. */
  readonly retry: () => void;
  /** Searches for a shortest solution, for as long as that takes. */
  readonly prove: () => void;
}

/** The game, in which each board that is reached gets its assessment. */
export function useGame({ look: { rules }, board: first }: Visit, thinker: Thinker): Game {
  const [start] = useState<Frame>(() => positionOf(first ?? rules.goal()));
  const [frames, setFrames] = useState<readonly Frame[]>([start]);
  const [isAssessing, setAssessing] = useState(false);
  const isProving = useRef(false);
  const actions = useRef(0);
  const frame = frames.at(-1) ?? start;

  const learn = (board: Board, known: Known | undefined) => {
    setFrames((all) => all.map((other) => (other.board === board ? { ...other, known } : other)));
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

  /** Whatever the player does ends a search that has no end of its own. Returns the action's number. */
  const act = () => {
    if (isProving.current) {
      thinker.cancel();
    }
    return ++actions.current;
  };
  const change = (update: (all: readonly Frame[], last: Frame) => readonly Frame[]) => {
    act();
    setFrames((all) => update(all, all.at(-1) ?? start));
  };
  const begin = (board: Board) => change((_, last) => [positionOf(board, last)]);
  const beginWith = async (draw: () => Promise<Board>) => {
    const action = act();
    const board = await draw();
    if (action === actions.current) {
      begin(board);
    }
  };
  // Two clicks may come before the next drawing, and the second then be illegal.
  const play = (move: Move) =>
    change((all, last) => {
      const isLegal = rules.moves(last.board).some((legal) => isSame(legal, move));
      return isLegal ? [...all, after(rules, last, move)] : all;
    });
  const prove = async () => {
    if (isProving.current) {
      return;
    }
    isProving.current = true;
    const known = await thinker.ask("prove", frame.board).catch(stopped);
    isProving.current = false;
    // A quick solution, or a bound, is worth more than a failure.
    if (known.status !== "stopped") {
      learn(frame.board, known);
    }
  };
  return {
    frames,
    frame,
    isBlank: !first && frame.board === start.board,
    begin,
    beginWith,
    play,
    undo: (moves = 1) => change((all) => all.slice(0, Math.max(1, all.length - moves))),
    retry: () => learn(frame.board, undefined),
    prove: () => void prove(),
  };
}

function stopped(error: unknown): Known {
  return { status: "stopped", why: error instanceof Cancelled ? "The search was cancelled." : messageOf(error) };
}
