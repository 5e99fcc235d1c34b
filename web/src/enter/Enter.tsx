import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Board, Solver } from "retrotable";

import { linkTo } from "../address";
import { Grid } from "../board/Grid";
import { type Position, positionOf, swapped } from "../board/position";
import { Goals } from "../board/Tray";
import { useKept } from "../useKept";
import type { Visit } from "../visit";
import { counted, messageOf } from "../words";
import { OtherGoal } from "./OtherGoal";
import { useOtherPuzzle } from "./useOtherPuzzle";

/** Longer text is refused, since it is read on each keystroke. */
const MOST_CHARACTERS = 200_000;

interface Props {
  visit: Visit;
  start: Position;
  onSolve: (board: Board) => void;
}

/** A board of one's own, as text or by arranging the pieces. Each follows the other. */
export function Enter({ visit, start, onSolve }: Props) {
  const { look, name } = visit;
  const [position, setPosition] = useState(start);
  /** Only what was typed outlasts a change of puzzle. */
  const [typed, keep] = useKept("board");
  const [spelling, setSpelling] = useState("");
  const [selected, setSelected] = useState<number>();
  const text = typed ?? look.write(look.labels(position.board));
  const blank = spelling === "" ? undefined : spelling.replace(/^""$/, "");

  const { board, message } = useMemo(() => read(look.rules, text, blank), [text, blank]);
  useLayoutEffect(() => setPosition((last) => (board ? positionOf(board, last) : last)), [board]);
  const found = useOtherPuzzle(board || text.length > MOST_CHARACTERS ? "" : text, name, blank);
  const other = found?.board !== undefined || found?.name !== `${look.rows}x${look.columns}` ? found : undefined;

  const forget = () => keep(undefined);
  const exchange = (first: number, second = first) => {
    setPosition(positionOf(swapped(position.board, first, second), position));
    setSpelling("");
    setSelected(undefined);
    forget();
  };
  const solve = () => {
    forget();
    onSolve(position.board);
  };

  return (
    <div class="enter">
      <section class="card" aria-label="Type or paste">
        <h2>
          <label for="text">Type or paste it</label>
        </h2>
        <textarea
          id="text"
          rows={Math.min(12, Math.max(5, look.rows + 1))}
          spellcheck={false}
          autocapitalize="off"
          wrap="off"
          value={text}
          aria-invalid={!board}
          aria-describedby="reading"
          onInput={(event) => keep(event.currentTarget.value)}
        />
        <div id="reading" role="status">
          {other?.board === undefined ? (
            <p class={board ? "note" : "problem"}>{message}</p>
          ) : (
            <p>
              This is a board of another puzzle.{" "}
              <a href={linkTo({ puzzle: other.name, board: other.board, view: "solution" })} onClick={forget}>
                Solve it as: {other.title}
              </a>
            </p>
          )}
          {other && other.board === undefined && (
            <a href={linkTo({ puzzle: other.name, view: "enter" })}>By its shape, read it as: {other.title}</a>
          )}
          {board && <OtherGoal visit={visit} board={board} onLeave={forget} />}
        </div>
        {look.rules.geometry.blank !== null && (
          <details open={spelling !== "" || message.includes("blank's spelling")}>
            <summary>My blank is spelled otherwise</summary>
            <label class="spelling">
              The blank's spelling. For a space type one, and for an empty field type ""
              <input value={spelling} onInput={(event) => setSpelling(event.currentTarget.value)} />
            </label>
          </details>
        )}
        <div class="actions">
          <button class="primary" disabled={!board} onClick={solve}>
            Solve this board
          </button>
        </div>
        <Goals look={look} />
      </section>
      <section class="stage" aria-label="Arrange the pieces">
        <Grid
          look={look}
          position={position}
          marks={(cell) => (cell === selected ? ["selected"] : [])}
          onChoose={(cell) => (selected === undefined ? setSelected(cell) : exchange(selected, cell))}
          onDrag={exchange}
        />
        <p class="note" id="keys">
          Or arrange it: drag a piece onto another cell, or choose two cells to exchange.
        </p>
      </section>
    </div>
  );
}

/** The first board of some text, and what there is to say. */
function read(rules: Solver, text: string, blank: string | undefined): { board?: Board; message: string } {
  if (text.length > MOST_CHARACTERS) {
    return { message: "This is too long. Paste one board." };
  }
  try {
    const boards = rules.parseAll(text, { blank });
    const [board] = boards;
    const forms = "Rows, one line, lists, a spreadsheet's cells or a drawn box will all do.";
    return { board, message: boards.length > 1 ? `This is the first of ${counted(boards.length, "board")}.` : forms };
  } catch (error) {
    return { message: messageOf(error) };
  }
}
