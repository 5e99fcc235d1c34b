import { useEffect, useState } from "preact/hooks";

import { Cancelled, type Thinker } from "../thinking/thinker";
import { counted, messageOf } from "../words";
import type { Game } from "./useGame";

/** Where there is no table, a board is scrambled. */
const SCRAMBLE = { usual: 20, most: 100 };

interface Props {
  thinker: Thinker;
  game: Game;
  /** Is told when the player asks for one. */
  onAsk: () => void;
}

export function NewBoard({ thinker, game, onAsk }: Props) {
  /** Null where it is not to be known. */
  const [farthest, setFarthest] = useState<number | null>();
  const [moves, setMoves] = useState(SCRAMBLE.usual);
  const [problem, setProblem] = useState("");

  const attempt = (work: () => Promise<unknown>) => {
    setProblem("");
    work().catch((error: unknown) => setProblem(error instanceof Cancelled ? "" : messageOf(error)));
  };
  /** Returns the moves to draw at. */
  const measure = async () => {
    if (farthest !== undefined) {
      return moves;
    }
    const found = await thinker.ask("farthest", undefined);
    const usual = found === null ? SCRAMBLE.usual : Math.min(SCRAMBLE.usual, Math.ceil(found * 0.4));
    setFarthest(found);
    setMoves(usual);
    return usual;
  };
  const draw = (isShuffled: boolean) =>
    game.beginWith(async () => thinker.ask("draw", isShuffled ? null : await measure()));
  const ask = (isShuffled: boolean) => {
    onAsk();
    attempt(() => draw(isShuffled));
  };
  useEffect(() => attempt(game.isBlank ? () => draw(false) : measure), []);

  const amount = counted(moves, "move");
  const level = farthest === null ? `Scrambled by ${amount}` : `Exactly ${amount} from the goal`;
  return (
    <section class="card" aria-label="New board">
      <h2>New board</h2>
      <label class="level">
        <span>
          {farthest === undefined ? "Difficulty" : level}
          {moves === farthest && ", the hardest"}
        </span>
        <input
          type="range"
          min={Math.min(1, farthest ?? 1)}
          max={farthest ?? SCRAMBLE.most}
          value={moves}
          disabled={farthest === undefined}
          onInput={(event) => setMoves(event.currentTarget.valueAsNumber)}
        />
      </label>
      <div class="actions">
        <button onClick={() => ask(false)}>New board</button>
        <button onClick={() => ask(true)}>Fully shuffled</button>
      </div>
      <p class="problem" role="alert">
        {problem}
      </p>
    </section>
  );
}
