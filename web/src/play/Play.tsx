import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Board, Move } from "retrotable";

import { amendAddress } from "../address";
import type { Look } from "../board/look";
import { Goals } from "../board/Tray";
import { Busy } from "../thinking/Busy";
import type { Thinking } from "../thinking/useThinker";
import type { Visit } from "../visit";
import { movesLeft, nextMove } from "./frames";
import { NewBoard } from "./NewBoard";
import { PlayBoard } from "./PlayBoard";
import { Solution } from "./Solution";
import { Standing } from "./Standing";
import type { Game } from "./useGame";

interface Props {
  visit: Visit;
  game: Game;
  thinking: Thinking;
  showsSolution: boolean;
  onShowSolution: (shows: boolean) => void;
}

export function Play({ visit, game, thinking, showsSolution, onShowSolution }: Props) {
  const { look } = visit;
  const { board, known } = game.frame;
  const [hintedBoard, setHintedBoard] = useState<Board>();
  const [isWatching, setWatching] = useState(false);
  const next = nextMove(known);
  const hint = !isWatching && (hintedBoard === board || showsSolution) ? next : undefined;
  const hasNoMove = known !== undefined && !next;

  const byHand = (act: () => void) => () => {
    setWatching(false);
    act();
  };
  const play = (move: Move) => byHand(() => game.play(move))();
  const undo = byHand(() => game.undo());
  const hideSolution = byHand(() => onShowSolution(false));

  useEffect(() => {
    if (hasNoMove) {
      setWatching(false);
    }
    const timer = isWatching && next && setTimeout(() => game.play(next), pace(movesLeft(known) ?? 0));
    return () => clearTimeout(timer || undefined);
  }, [isWatching, game.frame]);

  // Browsers limit how often the address may change.
  useLayoutEffect(() => {
    if (!isWatching && !game.isBlank) {
      const puzzle = visit.name === undefined ? {} : { puzzle: visit.name, definition: undefined };
      amendAddress({ ...puzzle, board: look.rules.text(board) });
    }
  }, [isWatching, board]);

  useLayoutEffect(() => {
    const type = (event: KeyboardEvent) => {
      const isForAnother = event.target instanceof Element && event.target.matches("input, select, textarea, ol");
      const slide = event.shiftKey ? undefined : slideFor(look, board, event.key);
      const act = slide ? () => play(slide) : { h: () => setHintedBoard(board), z: undo }[event.key.toLowerCase()];
      if (act && !isForAnother && !event.altKey && !event.ctrlKey && !event.metaKey) {
        event.preventDefault();
        act();
      }
    };
    addEventListener("keydown", type);
    return () => removeEventListener("keydown", type);
  });

  const watch = () => {
    onShowSolution(true);
    setWatching(true);
  };
  const isAtStart = game.frames.length === 1;
  return (
    <div class="play">
      <section class={`stage ${!isAtStart && look.rules.isGoal(board) ? "won" : ""}`} aria-label="Game">
        <PlayBoard look={look} frame={game.frame} hint={hint} onMove={play} />
        <div class="actions">
          <button aria-disabled={isAtStart} onClick={undo}>
            Undo
          </button>
          <button aria-disabled={isAtStart} onClick={byHand(() => game.undo(Infinity))}>
            Restart
          </button>
          <button aria-disabled={hasNoMove} onClick={() => setHintedBoard(board)}>
            Hint
          </button>
          <button class="primary" aria-disabled={hasNoMove} onClick={hasNoMove ? undefined : watch}>
            Solve
          </button>
        </div>
        <p class="keys" id="keys">
          {keysOf(look)}
          <br />
          <kbd>H</kbd> gives a hint, and <kbd>Z</kbd> undoes.
        </p>
      </section>
      <section class="card standing" aria-label="Moves left">
        <Standing visit={visit} game={game} hint={hint} isQuiet={isWatching} takesFocus={showsSolution} />
        <Goals look={look} />
        <Busy thinking={thinking} />
      </section>
      <div class="side">
        {showsSolution && (
          <Solution look={look} game={game} isWatching={isWatching} onWatch={setWatching} onClose={hideSolution} />
        )}
        <NewBoard thinker={thinking.thinker} game={game} onAsk={hideSolution} />
      </div>
    </div>
  );
}

/** The milliseconds between moves. A long solution is watched faster. */
function pace(left: number): number {
  return Math.max(25, Math.min(420, 12000 / left));
}

/** The single tile that an arrow slides. */
function slideFor(look: Look, board: Board, key: string): Move | undefined {
  const direction = look.slides ? /^Arrow(.+)/.exec(key)?.[1]?.toLowerCase() : undefined;
  const goesThere = (move: Move) => "from" in move && look.direction(move.from, move.to) === direction;
  return direction ? look.rules.moves(board).find(goesThere) : undefined;
}

function keysOf(look: Look): string {
  if (look.rules.turns.length > 0) {
    return "The buttons make the turns.";
  }
  return look.slides
    ? "Tap a tile, or slide one with the arrow keys. Shift and the arrows go from cell to cell."
    : "Tap or drag a piece, or choose it with the arrow keys and Enter.";
}
