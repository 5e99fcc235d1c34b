import { useRef, useState } from "preact/hooks";

import type { Look } from "./look";
import type { Position } from "./position";
import { placed, Tray } from "./Tray";

/** What there is to say of a cell, to eyes as a class and to ears in words. */
export type Mark = "movable" | "selected" | "target" | "hinted";

const SPOKEN: Record<Mark, string> = {
  movable: "can move",
  selected: "selected",
  target: "can be reached",
  hinted: "hint",
};
const ARROWS = new Map(Object.entries({ ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }));
/** A pointer that goes farther drags. */
const TAP_PIXELS = 8;

interface Props {
  look: Look;
  position: Position;
  marks: (cell: number) => Mark[];
  onChoose: (cell: number) => void;
  onDrag: (from: number, to: number | undefined) => void;
  /** Whether the arrows alone are for moves, so that they only go from cell to cell with Shift. */
  leavesArrows?: boolean;
}

/** A board whose cells can be chosen, by mouse, touch or keyboard. */
export function Grid({ look, position, marks, onChoose, onDrag, leavesArrows }: Props) {
  const { rows, blank } = look.rules.geometry;
  const labels = look.labels(position.board);
  const [focused, setFocused] = useState(0);
  const press = useRef<{ cell: number; x: number; y: number; isDrag: boolean }>(null);

  const release = (event: PointerEvent) => {
    const start = press.current;
    if (start && Math.hypot(event.clientX - start.x, event.clientY - start.y) > TAP_PIXELS) {
      start.isDrag = true;
      const under = document.elementFromPoint(event.clientX, event.clientY)?.getAttribute("data-cell");
      onDrag(start.cell, under ? Number(under) : undefined);
    }
  };
  const click = (event: MouseEvent, cell: number) => {
    // A screen reader's click has no press before it.
    if (!press.current?.isDrag || event.detail === 0) {
      onChoose(cell);
    }
  };
  const type = (event: KeyboardEvent, cell: number, element: HTMLElement) => {
    const arrow = leavesArrows && !event.shiftKey ? undefined : ARROWS.get(event.key);
    if (arrow && !event.altKey && !event.metaKey) {
      const next = neighbour(look, cell, arrow);
      element.closest("[role=grid]")?.querySelector<HTMLElement>(`[data-cell="${next}"]`)?.focus();
      event.preventDefault();
    } else if (event.key === "Enter" || event.key === " ") {
      onChoose(cell);
      event.preventDefault();
    }
  };

  const cellAt = (cell: number) => (
    <div
      key={cell}
      role="gridcell"
      class={`cell ${marks(cell).join(" ")} ${labels[cell] === blank ? "empty" : ""}`}
      style={placed(look, cell)}
      data-cell={cell}
      data-number={look.numbersCells ? cell : undefined}
      tabIndex={cell === focused ? 0 : -1}
      aria-label={spoken(look, position, cell, marks(cell))}
      onFocus={() => setFocused(cell)}
      onPointerDown={(event) => {
        press.current = { cell, x: event.clientX, y: event.clientY, isDrag: false };
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerUp={release}
      onClick={(event) => click(event, cell)}
      onKeyDown={(event) => type(event, cell, event.currentTarget)}
    />
  );
  return (
    <div class="board">
      <Tray look={look} labels={labels} tokens={position.tokens} marks={(cell) => marks(cell).join(" ")}>
        <div role="grid" aria-label="Board" aria-describedby="keys">
          {rows.map((cells, row) => (
            <div key={row} role="row">
              {cells.map((cell, column) =>
                cell === null ? <div key={`hole ${column}`} role="gridcell" aria-label="hole" /> : cellAt(cell),
              )}
            </div>
          ))}
        </div>
      </Tray>
    </div>
  );
}

function spoken(look: Look, { board }: Position, cell: number, marks: Mark[]): string {
  const name = look.nameOn(board, cell);
  return [look.numbersCells ? `${name} on ${cell}` : name, ...marks.map((mark) => SPOKEN[mark])].join(", ");
}

/** The next cell in a direction, past any holes, or else the same. */
function neighbour(look: Look, cell: number, [down = 0, right = 0]: number[]): number {
  const { row, column } = look.place(cell);
  for (let steps = 1; steps < Math.max(look.rows, look.columns); steps++) {
    const next = look.rules.geometry.rows[row + steps * down]?.[column + steps * right];
    if (typeof next === "number") {
      return next;
    }
  }
  return cell;
}
