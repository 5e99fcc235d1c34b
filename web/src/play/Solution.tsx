import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Board, Move } from "retrotable";

import type { Look } from "../board/look";
import type { Game } from "./useGame";

/** A longer solution is listed a stretch at a time. */
const STRETCH = 100;

interface Props {
  look: Look;
  game: Game;
  isWatching: boolean;
  onWatch: (isWatching: boolean) => void;
  onClose: () => void;
}

/** The solution that the board is on, to watch or to step through. */
export function Solution({ look, game, isWatching, onWatch, onClose }: Props) {
  const { known } = game.frame;
  const { moves = [], played = 0 } = known && "moves" in known ? known : {};
  const next = moves[played];
  const first = Math.max(0, Math.min(played, moves.length - 1));
  const listed = first - (first % STRETCH);
  const boardAfter = (count: number) => (game.frames.at(count - played - 1) ?? game.frame).board;
  const words = useMemo(
    () => inWords(look, boardAfter(listed), moves.slice(listed, listed + STRETCH)),
    [moves, listed],
  );
  const text = useMemo(() => look.rules.movesText(boardAfter(0), moves), [moves]);
  const unlisted = moves.length - listed - STRETCH;

  // `scrollIntoView` would move the page too.
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const current = list.current?.querySelector<HTMLElement>("[aria-current]");
    list.current?.scrollTo({ top: current ? current.offsetTop - current.offsetHeight : list.current.scrollHeight });
  }, [moves, played]);

  const step = (act: () => void) => () => {
    onWatch(false);
    act();
  };
  if (known && !("moves" in known)) {
    return null;
  }
  return (
    <section class="card solution" aria-label="Solution">
      <div class="heading">
        <h2>{!known ? "Solution" : known.status === "found" ? "A quick solution" : "A shortest solution"}</h2>
        <button class="quiet" onClick={onClose}>
          Hide
        </button>
      </div>
      <div class="actions">
        <button aria-disabled={game.frames.length === 1} onClick={step(game.undo)}>
          Back
        </button>
        <button aria-disabled={!next} onClick={() => onWatch(!isWatching && next !== undefined)}>
          {isWatching ? "Pause" : "Watch"}
        </button>
        <button aria-disabled={!next} onClick={step(() => next && game.play(next))}>
          Next
        </button>
      </div>
      <ol ref={list} start={listed + 1} tabIndex={0} aria-label="Moves">
        {words.map((move, index) => (
          <li
            key={index}
            class={listed + index < played ? "played" : ""}
            aria-current={listed + index === played ? "step" : undefined}
          >
            {move}
          </li>
        ))}
        {unlisted > 0 && <li class="more">and {unlisted.toLocaleString("en")} more</li>}
      </ol>
      <details>
        <summary>As text{look.slides && ", by the way that the gap goes"}</summary>
        <code>{text}</code>
      </details>
    </section>
  );
}

function inWords(look: Look, start: Board, moves: readonly Move[]): string[] {
  const words = [];
  let board = start;
  for (const move of moves) {
    words.push(look.say(board, move));
    board = look.rules.play(board, move);
  }
  return words;
}
