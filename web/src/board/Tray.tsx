import type { ComponentChildren } from "preact";
import type { Route } from "retrotable";

import { Chessman } from "./Chessman";
import type { Face, Look } from "./look";

interface Props {
  look: Look;
  /** By cell, with null where anything will do. */
  labels: readonly (string | null)[];
  tokens?: readonly number[];
  /** Further classes for the piece on a cell. */
  marks?: (cell: number) => string;
  children?: ComponentChildren;
}

/** A board for eyes alone. Each piece keeps its element, so a change of place is animated. */
export function Tray({ look, labels, tokens, marks, children }: Props) {
  const cells = [...labels.keys()];
  const tokenOn = (cell: number) => tokens?.[cell] ?? cell;
  // Short labels share one size, and a longer one gets its own.
  const letters = labels.some((label) => [...(label ?? "")].length > 2) ? 3 : 2;
  const style = { "--rows": look.rows, "--columns": look.columns, "--letters": letters };
  const kinds = Object.entries({
    chess: look.isChess,
    linked: look.links.length > 0,
    dotted: look.numbersCells && look.rules.geometry.blank !== null,
  });
  return (
    <div class={["tray", ...kinds.flatMap(([kind, is]) => (is ? kind : []))].join(" ")} style={style}>
      <div aria-hidden="true">
        <Links look={look} />
        {cells.map((cell) => (
          <div key={cell} class={`well ${isDark(look, cell) ? "dark" : ""}`} style={placed(look, cell)}>
            {labels[cell] === null && "?"}
          </div>
        ))}
      </div>
      <div aria-hidden="true">
        {cells
          .toSorted((a, b) => tokenOn(a) - tokenOn(b))
          .map((cell) => {
            const label = labels[cell];
            const face = typeof label === "string" && look.face(label);
            return (
              face && (
                <div key={tokenOn(cell)} class={`piece ${marks?.(cell) ?? ""}`} style={placed(look, cell)}>
                  <Piece face={face} />
                </div>
              )
            );
          })}
      </div>
      {children}
    </div>
  );
}

/** A small board that cannot be played. */
export function Picture({ look, labels, caption }: { look: Look; labels: Props["labels"]; caption: string }) {
  const names = labels.map((label) => (label === null ? "any" : (look.face(label)?.name ?? "empty")));
  return (
    <div class="picture" role="img" aria-label={`${caption}: ${look.write(names, "; ").replaceAll("#", "")}`}>
      <Tray look={look} labels={labels} />
    </div>
  );
}

const GOALS_SHOWN = 3;

export function Goals({ look }: { look: Look }) {
  const { goals } = look.rules.geometry;
  return (
    <div class="goals">
      <h2>{goals.length === 1 ? "Goal" : `Any of ${goals.length} goals`}</h2>
      {goals.slice(0, GOALS_SHOWN).map((goal, index) => (
        <Picture key={index} look={look} labels={goal} caption="Goal" />
      ))}
    </div>
  );
}

export function placed(look: Look, cell: number) {
  const { row, column } = look.place(cell);
  return { "--row": row, "--column": column };
}

function isDark(look: Look, cell: number): boolean {
  const { row, column } = look.place(cell);
  return (row + column) % 2 === 1;
}

function Piece({ face: { shape, text, colour } }: { face: Face }) {
  const isHue = typeof colour === "number";
  return (
    <div class={`${shape ? "chessman" : "tile"} ${isHue ? "" : colour}`} style={isHue ? { "--hue": colour } : {}}>
      {shape && <Chessman shape={shape} />}
      <span style={{ "--own-letters": [...text.replace(/\u200d./gu, "")].length }}>{text}</span>
    </div>
  );
}

/** A step that passes over other cells is an arc, so that it seems to join none of them. */
function Links({ look }: { look: Look }) {
  const line = ([from = 0, to = 0]: Route) => {
    const [start, end] = [look.place(from), look.place(to)];
    const [down, right] = [end.row - start.row, end.column - start.column];
    const length = Math.hypot(down, right);
    const isInLine = down === 0 || right === 0 || Math.abs(down) === Math.abs(right);
    const bend = length >= 2 && isInLine ? 0.9 / length : 0;
    return `M${start.column} ${start.row}q${right / 2 + down * bend} ${down / 2 - right * bend} ${right} ${down}`;
  };
  return (
    <svg class="links" viewBox={`-0.5 -0.5 ${look.columns} ${look.rows}`}>
      <path d={look.links.map(line).join("")} />
    </svg>
  );
}
