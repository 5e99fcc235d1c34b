import { useEffect, useRef } from "preact/hooks";
import type { Move } from "retrotable";

import { swapped } from "../board/position";
import { OtherGoal } from "../enter/OtherGoal";
import type { Visit } from "../visit";
import { counted } from "../words";
import { type Known, movesLeft } from "./frames";
import type { Game } from "./useGame";

interface Props {
  visit: Visit;
  game: Game;
  hint: Move | undefined;
  /** Whether a screen reader is spared each change. */
  isQuiet: boolean;
  /** Whether it is what the user has come for. */
  takesFocus: boolean;
}

/** How far the board is from the goal, or why there is no way. */
export function Standing({ visit, game, hint, isQuiet, takesFocus }: Props) {
  const { look } = visit;
  const { board, known, move } = game.frame;
  const before = game.frames.at(-2);
  const [figure, unit] = headline(known, game);
  const status = useRef<HTMLDivElement>(null);
  useEffect(() => (takesFocus ? status.current?.focus() : undefined), []);
  const swap = known?.status === "unsolvable" && known.swap;
  return (
    <div class="verdict">
      <div ref={status} tabIndex={-1} role="status" aria-live={isQuiet ? "off" : "polite"} aria-busy={!known}>
        {before && move && <span class="unseen">{look.say(before.board, move)}. </span>}
        <p class="figure">
          <strong class={unit ? "" : "words"}>{figure}</strong> {unit}
        </p>
        <OtherGoal visit={visit} board={board} />
        <p class="remark">{known && remark(visit, game, known)}</p>
        <p class="hint">{hint && `Next: ${look.say(board, hint)}`}</p>
      </div>
      {swap && <button onClick={() => game.begin(swapped(board, ...swap))}>Exchange them</button>}
      {known?.status === "stopped" && <button onClick={game.retry}>Try again</button>}
      {(known?.status === "found" || known?.status === "not_found") && (
        <button onClick={game.prove}>Search for the shortest</button>
      )}
    </div>
  );
}

function moves(count: number): string {
  return counted(count, "move");
}

function headline(known: Known | undefined, game: Game): [string, string] {
  const left = movesLeft(known) ?? 0;
  const unit = left === 1 ? "move left" : "moves left";
  switch (known?.status) {
    case undefined:
      return ["…", "moves left"];
    case "solved":
      return left === 0 && !game.isBlank ? ["Solved!", ""] : [String(left), unit];
    case "found":
      return [`≤ ${left.toLocaleString("en")}`, unit];
    case "not_found":
      return [`≥ ${known.bound}`, unit];
    case "unsolvable":
      return ["No solution", ""];
    case "stopped":
      return ["?", unit];
  }
}

function remark({ look }: Visit, game: Game, known: Known): string {
  switch (known.status) {
    case "solved":
      return score(game);
    case "found":
      return `A quick solution, which may not be the shortest. The shortest has at least ${moves(known.bound)}.`;
    case "not_found":
      return "No solution turned up in the time, though there may be one.";
    case "stopped":
      return known.why;
    case "unsolvable": {
      const names = known.swap?.map((cell) => look.nameOn(game.frame.board, cell)).join(" and ");
      return names
        ? `With ${names} exchanged it could be solved, but no moves exchange those two and leave the rest.`
        : "Moves only reach some arrangements of these pieces, and from here the goal is not among them.";
    }
  }
}

function score({ frames, frame }: Game): string {
  const played = frames.length - 1;
  const [first] = frames;
  const left = movesLeft(frame.known) ?? 0;
  const shortest = first?.known?.status === "solved" ? movesLeft(first.known) : undefined;
  if (played === 0) {
    return left === 0 ? "This is the goal." : "No solution is shorter.";
  }
  if (shortest === undefined) {
    return `${moves(played)} played.`;
  }
  if (left === 0) {
    return played === shortest
      ? `In ${moves(played)}, the fewest possible.`
      : `In ${moves(played)}. It can be done in ${shortest}.`;
  }
  const wasted = played + left - shortest;
  return `${moves(played)} played, ${wasted === 0 ? "none" : wasted} wasted.`;
}
