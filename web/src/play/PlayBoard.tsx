import { useMemo, useState } from "preact/hooks";
import type { Board, Move, Step } from "retrotable";

import { Grid, type Mark } from "../board/Grid";
import type { Look } from "../board/look";
import { type Frame, isSame } from "./frames";

interface Props {
  look: Look;
  frame: Frame;
  hint: Move | undefined;
  onMove: (move: Move) => void;
}

/** The board of a game. A piece with one move makes it when it is chosen, and any other waits for its target. */
export function PlayBoard({ look, frame, hint, onMove }: Props) {
  const { rules } = look;
  const { board } = frame;
  const moves = useMemo(() => rules.moves(board), [rules, board]);
  const [selection, setSelection] = useState<{ board: Board; cell: number }>();
  const [previewed, setPreviewed] = useState<Move>();
  const selected = selection?.board === board ? selection.cell : undefined;
  const swaps = "swaps" in rules.geometry.moves;

  const steps = moves.filter((move): move is Step => "from" in move);
  const turns = new Set(moves.flatMap((move) => ("turn" in move ? move.turn : [])));
  const stepsOf = (cell: number | undefined) => steps.filter(({ from, to }) => from === cell || (swaps && to === cell));
  const between = (from: number | undefined, to: number | undefined) =>
    from === to ? undefined : stepsOf(from).find((step) => step.to === to || step.from === to);

  const choose = (cell: number) => {
    const [first, second] = stepsOf(cell);
    const move = between(selected, cell) ?? (second || swaps ? undefined : first);
    setSelection(first && !move && cell !== selected ? { board, cell } : undefined);
    if (move) {
      onMove(move);
    }
  };
  const drag = (from: number, to: number | undefined) => {
    const move = between(from, to);
    if (move) {
      onMove(move);
    } else {
      choose(from);
    }
  };

  const touchedBy = (move: Move | undefined) => {
    const isLegal = move && moves.some((legal) => isSame(legal, move));
    return isLegal ? rules.carried(board, move).flatMap(({ from, to }) => [from, to]) : [];
  };
  const [hinted, turned] = [touchedBy(hint), touchedBy(previewed)];
  const marks = (cell: number): Mark[] => {
    const all: (Mark | false)[] = [
      stepsOf(cell).length > 0 && "movable",
      cell === selected && "selected",
      (between(selected, cell) !== undefined || turned.includes(cell)) && "target",
      hinted.includes(cell) && "hinted",
    ];
    return all.filter((mark) => mark !== false);
  };

  return (
    <>
      <Grid look={look} position={frame} marks={marks} onChoose={choose} onDrag={drag} leavesArrows={look.slides} />
      {rules.turns.length > 0 && (
        <div class="turns" role="group" aria-label="Turns">
          {rules.turns.map((turn) => (
            <button
              key={turn}
              class={isSame({ turn }, hint) ? "hinted" : ""}
              aria-disabled={!turns.has(turn)}
              onClick={() => onMove({ turn })}
              onPointerEnter={(event) => setPreviewed(event.pointerType === "mouse" ? { turn } : undefined)}
              onPointerLeave={() => setPreviewed(undefined)}
            >
              {turn}
            </button>
          ))}
        </div>
      )}
    </>
  );
}
