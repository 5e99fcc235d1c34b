// How a puzzle is drawn and spoken of. All of it follows from the geometry, and none from a puzzle's name.

import type { Board, Move, Route, Solver } from "retrotable";

export type Shape = "knight" | "king" | "rook" | "bishop" | "queen";

export interface Face {
  /** For ears. */
  readonly name: string;
  /** What is written on it. */
  readonly text: string;
  readonly shape?: Shape;
  /** A hue in degrees, or a colour's name. */
  readonly colour: number | string;
}

export interface Place {
  readonly row: number;
  readonly column: number;
}

const COLOURS = ["red", "green", "blue", "yellow", "orange", "white"];
const HUES = [30, 80, 160, 235, 300, 350];
const SIDES = new Map(Object.entries({ w: "white", "0": "white", b: "black", "1": "black" }));
const DIRECTIONS = new Map(Object.entries({ "-1,0": "up", "1,0": "down", "0,-1": "left", "0,1": "right" }));

export class Look {
  readonly rows: number;
  readonly columns: number;
  /** Whether there is one blank, and every move is along a row or a column. */
  readonly slides: boolean;
  readonly isChess: boolean;
  /** The steps to draw as lines, where the cells alone would not show them. */
  readonly links: readonly Route[];
  readonly #places: Place[] = [];
  readonly #faces = new Map<string, Face>();

  /** `rules` is asked nothing slow. */
  constructor(readonly rules: Solver) {
    const { rows, moves, blank, labels } = rules.geometry;
    for (const [row, cells] of rows.entries()) {
      this.#places.push(...cells.flatMap((cell, column) => (cell === null ? [] : [{ row, column }])));
    }
    this.rows = rows.length;
    this.columns = Math.max(...rows.map((row) => row.length));

    const gaits = "steps" in moves ? moves.steps : [];
    const routes = "pushes" in moves ? moves.pushes : gaits.flatMap((gait) => gait.routes);
    const isStraight = (route: Route) => route.slice(1).every((cell, at) => this.direction(route[at] ?? 0, cell));
    this.slides = blank !== null && labels[blank] === 1 && gaits.length <= 1 && routes.every(isStraight);

    const kinds = Object.keys(labels).filter((label) => label !== blank);
    const shapes = gaits.map((gait) => this.#shapeOf(gait.routes));
    // Pieces that only slide, or that all move alike and are no knights, are tiles.
    this.isChess = shapes.length > 1 ? shapes.some((shape) => shape && shape !== "rook") : shapes[0] === "knight";
    // Many long lines would be a tangle.
    const long = routes.filter((route) => this.#span(route).some((side) => side > 1));
    const isSparse = long.length <= this.rows + this.columns && routes.every((route) => route.length === 2);
    this.links = gaits.length === 1 && !this.isChess && isSparse && this.#isIrregular(routes) ? routes : [];
    for (const label of kinds) {
      const shape = this.isChess ? shapes[gaits.findIndex((gait) => gait.labels.includes(label))] : undefined;
      const isAlone = gaits.some((gait) => gait.labels.length === 1 && gait.labels[0] === label);
      this.#faces.set(label, shape ? this.#chessFace(label, kinds, shape, isAlone) : this.#tileFace(label, kinds));
    }
  }

  place(cell: number): Place {
    return this.#places[cell] ?? { row: 0, column: 0 };
  }

  /** A blank has none. */
  face(label: string): Face | undefined {
    return this.#faces.get(label);
  }

  labels(board: Board): string[] {
    return Array.from(board, (code) => this.rules.label(code));
  }

  nameOn(board: Board, cell: number): string {
    return this.face(this.rules.label(board[cell] ?? 0))?.name ?? "empty";
  }

  /** `up`, `down`, `left` or `right`, if the cells lie side by side. */
  direction(from: number, to: number): string | undefined {
    return DIRECTIONS.get(this.#offset(from, to).join());
  }

  /** A legal move in words. */
  say(board: Board, move: Move): string {
    if ("turn" in move) {
      return move.turn;
    }
    const [first, second] = [move.from, move.to].map((cell) => this.nameOn(board, cell));
    if ("swaps" in this.rules.geometry.moves) {
      return `swap ${first} on ${move.from} with ${second} on ${move.to}`;
    }
    const carried = this.rules.carried(board, move);
    const direction = this.slides && carried[0] && this.direction(carried[0].from, carried[0].to);
    const names = carried.map(({ from }) => this.nameOn(board, from)).join(" and ");
    return direction ? `${names} ${direction}` : `${first} from ${move.from} to ${move.to}`;
  }

  /** Whether moves are told by the numbers of cells. */
  get numbersCells(): boolean {
    return !this.slides && this.rules.turns.length === 0;
  }

  /** A board as its rows, in a form that can be read again. */
  write(labels: readonly (string | null)[], between = "\n"): string {
    const row = (cells: readonly (number | null)[]) =>
      cells.map((cell) => (cell === null ? "#" : (labels[cell] ?? "?")));
    return this.rules.geometry.rows.map((cells) => row(cells).join(" ")).join(between);
  }

  #offset(from: number, to: number): [number, number] {
    return [this.place(to).row - this.place(from).row, this.place(to).column - this.place(from).column];
  }

  /** The shorter and the longer side of what a route spans. */
  #span(route: Route): number[] {
    return this.#offset(route[0] ?? 0, route.at(-1) ?? 0)
      .map(Math.abs)
      .sort((a, b) => a - b);
  }

  #shapeOf(routes: readonly Route[]): Shape | undefined {
    const spans = routes.map((route) => this.#span(route));
    const straight = spans.filter(([short]) => short === 0).length;
    const diagonal = spans.filter(([short, long]) => short === long).length;
    if (spans.length > 0 && spans.every((span) => span.join() === "1,2")) {
      return "knight";
    }
    if (spans.length === 0 || straight + diagonal < spans.length) {
      return undefined;
    }
    // With one blank, no piece goes farther than a step.
    const goesFar = routes.some((route) => route.length > 2);
    return straight === 0 ? "bishop" : diagonal === 0 ? "rook" : goesFar ? "queen" : "king";
  }

  /** Whether the steps are other than those between all cells that share a side, or all that touch. */
  #isIrregular(routes: readonly Route[]): boolean {
    const cells = [...this.#places.keys()];
    const pairs = cells.flatMap((first) => cells.slice(first + 1).map((second) => this.#span([first, second]).join()));
    const spans = routes.map((route) => this.#span(route).join());
    const count = (all: string[], span: string) => all.filter((other) => other === span).length;
    const [sides, corners] = [count(spans, "0,1"), count(spans, "1,1")];
    const isRegular = sides === count(pairs, "0,1") && (corners === 0 || corners === count(pairs, "1,1"));
    return sides + corners < routes.length || !isRegular;
  }

  #chessFace(label: string, kinds: string[], shape: Shape, isAlone: boolean): Face {
    const sides = kinds.map((kind) => SIDES.get(kind.toLowerCase()));
    const side =
      sides.includes("white") && sides.includes("black") && kinds.length === 2 && sides[kinds.indexOf(label)];
    if (side) {
      return { name: `${side} ${shape}`, text: "", shape, colour: side };
    }
    if (isAlone) {
      return {
        name: shape,
        text: "",
        shape,
        colour: this.rules.geometry.goals[0]?.includes(label) ? "black" : "white",
      };
    }
    return { name: `${shape} ${label}`, text: label, shape, colour: this.#hue(label, kinds) };
  }

  #tileFace(label: string, kinds: string[]): Face {
    const named = (kind: string) => COLOURS.find((colour) => [colour, colour[0]].includes(kind.toLowerCase()));
    const colour = kinds.every(named) ? named(label) : undefined;
    return { name: colour ?? label, text: label, colour: colour ?? this.#hue(label, kinds) };
  }

  /** Pieces that all differ take the hue of their home's row, so that a solved board shows bands. */
  #hue(label: string, kinds: string[]): number {
    const { labels, goals } = this.rules.geometry;
    const home = goals[0]?.indexOf(label) ?? -1;
    const isBanded = home >= 0 && kinds.every((kind) => labels[kind] === 1);
    if (isBanded && this.rows > 1) {
      return HUES[this.place(home).row % HUES.length] ?? 0;
    }
    const kind = isBanded ? home : kinds.indexOf(label);
    return kinds.length <= HUES.length ? (HUES[kind] ?? 0) : 30 + (300 * kind) / kinds.length;
  }
}
