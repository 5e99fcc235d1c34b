import { useEffect, useState } from "preact/hooks";
import type { Board } from "retrotable";

import { messageOf } from "../engine";
import { Cancelled, type Thinker } from "../thinking/thinker";

/** Where there is no table, a board is scrambled. */
const SCRAMBLE = { usual: 20, most: 100 };

interface Props {
  thinker: Thinker;
  drawsAtOnce: boolean;
  onBoard: (board: Board) => void;
}

export function NewBoard({ thinker, drawsAtOnce, onBoard }: Props) {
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
  const draw = async (wanted: number | null) => onBoard(await thinker.ask("draw", wanted));
  const drawMeasured = async () => draw(await measure());
  useEffect(() => attempt(drawsAtOnce ? drawMeasured : measure), []);

  const unit = moves === 1 ? "move" : "moves";
  const level = farthest === null ? `Scrambled by ${moves} ${unit}` : `Exactly ${moves} ${unit} from the goal`;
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
        <button onClick={() => attempt(drawMeasured)}>New board</button>
        <button onClick={() => attempt(() => draw(null))}>Fully shuffled</button>
      </div>
      <p class="problem" role="alert">
        {problem}
      </p>
    </section>
  );
}
