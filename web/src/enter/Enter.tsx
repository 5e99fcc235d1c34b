import { useState } from "preact/hooks";
import type { Board } from "retrotable";

import { linkTo } from "../address";
import { Grid } from "../board/Grid";
import { type Position, positionOf, swapped } from "../board/position";
import { Goals } from "../board/Tray";
import { messageOf } from "../engine";
import type { Visit } from "../visit";
import { useOtherPuzzle } from "./useOtherPuzzle";

/** Longer text is refused, since it is read on each keystroke. */
const MOST_CHARACTERS = 200_000;

interface Props {
  visit: Visit;
  start: Position;
  onSolve: (board: Board) => void;
}

/** A board of one's own, as text or by arranging the pieces. Each follows the other. */
export function Enter({ visit: { look, name }, start, onSolve }: Props) {
  const textOf = (board: Board) => look.write(look.labels(board));
  const [position, setPosition] = useState(start);
  const [typed, setTyped] = useState({ text: textOf(start.board), blank: "", problem: "", remark: "" });
  const [selected, setSelected] = useState<number>();
  const other = useOtherPuzzle(typed.problem && typed.text.length <= MOST_CHARACTERS ? typed.text : "", name);

  const read = (text: string, blank: string) => {
    const outcome = { text, blank, problem: "", remark: "" };
    try {
      if (text.length > MOST_CHARACTERS) {
        throw new Error("this is too long; paste one board");
      }
      const boards = look.rules.parseAll(text, { blank: blank === "" ? undefined : blank === '""' ? "" : blank });
      const [board] = boards;
      if (!board) {
        throw new Error("there is no board yet");
      }
      setPosition(positionOf(board, position));
      outcome.remark = boards.length > 1 ? `This is the first of ${boards.length} boards.` : "";
    } catch (error) {
      outcome.problem = messageOf(error);
    }
    setTyped(outcome);
  };
  const arrange = (board: Board) => {
    setPosition(positionOf(board, position));
    setTyped({ text: textOf(board), blank: "", problem: "", remark: "" });
    setSelected(undefined);
  };
  const exchange = (first: number, second = first) => arrange(swapped(position.board, first, second));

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
          value={typed.text}
          aria-invalid={typed.problem !== ""}
          aria-describedby="reading"
          onInput={(event) => read(event.currentTarget.value, typed.blank)}
        />
        <div id="reading" role="status">
          {other ? (
            <p>
              This is a board of another puzzle.{" "}
              <a href={linkTo({ puzzle: other.name, board: other.board, view: "solution" })}>
                Solve it as: {other.title}
              </a>
            </p>
          ) : (
            <p class={typed.problem ? "problem" : "note"}>
              {typed.problem ||
                typed.remark ||
                "Rows, one line, lists, a spreadsheet's cells or a drawn box will all do."}
            </p>
          )}
        </div>
        {look.rules.geometry.blank !== null && (
          <details>
            <summary>My blank is spelled otherwise</summary>
            <label class="spelling">
              Its spelling, a space, or "" for an empty field
              <input value={typed.blank} onInput={(event) => read(typed.text, event.currentTarget.value)} />
            </label>
          </details>
        )}
        <div class="actions">
          <button class="primary" disabled={typed.problem !== ""} onClick={() => onSolve(position.board)}>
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
