import type { Look } from "../board/look";
import { type Frame, movesLeft, solutionOf } from "./frames";
import type { Game } from "./useGame";

const MOVES_LISTED = 100;

interface Props {
  look: Look;
  game: Game;
  isWatching: boolean;
  onWatch: (isWatching: boolean) => void;
  onClose: () => void;
}

/** The moves from the present board on, to watch or to step through. */
export function Solution({ look, game, isWatching, onWatch, onClose }: Props) {
  const { board, known } = game.frame;
  const [next] = solutionOf(known, 1);
  const unlisted = (movesLeft(known) ?? 0) - MOVES_LISTED;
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
      <ol tabIndex={0} aria-label="Moves">
        {inWords(look, game.frame).map((words, index) => (
          <li key={index}>{words}</li>
        ))}
        {unlisted > 0 && <li class="more">and {unlisted.toLocaleString("en")} more</li>}
      </ol>
      {next && !isWatching && (
        <details>
          <summary>As text{look.slides && ", by the way that the gap goes"}</summary>
          <code>{look.rules.movesText(board, solutionOf(known))}</code>
        </details>
      )}
    </section>
  );
}

function inWords(look: Look, frame: Frame): string[] {
  const words = [];
  let { board } = frame;
  for (const move of solutionOf(frame.known, MOVES_LISTED)) {
    words.push(look.say(board, move));
    board = look.rules.play(board, move);
  }
  return words;
}
