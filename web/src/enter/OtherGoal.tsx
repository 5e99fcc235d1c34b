import type { Board } from "retrotable";

import { linkTo } from "../address";
import type { Visit } from "../visit";
import { useOtherPuzzle } from "./useOtherPuzzle";

const GOALS = new Map([
  ["eight", "1 2 3 / 8 _ 4 / 7 6 5"],
  ["3x3", "1 2 3 / 4 5 6 / 7 8 _"],
]);

/** The 8-puzzle has two usual goals, and a board that cannot reach one can reach the other. */
export function OtherGoal({
  visit: { name, look },
  board,
  onLeave,
}: {
  visit: Visit;
  board: Board;
  onLeave?: () => void;
}) {
  const isStranded = GOALS.has(name ?? "") && look.rules.solvability(board) === false;
  const other = useOtherPuzzle(isStranded ? look.rules.text(board) : "", name);
  return (
    other && (
      <p class="other-goal">
        This board cannot reach the goal that is shown, but it can reach the other usual one.{" "}
        <a href={linkTo({ puzzle: other.name, board: other.board, view: "solution" })} onClick={onLeave}>
          Solve it for {GOALS.get(other.name)}
        </a>
      </p>
    )
  );
}
