// The puzzles on offer: the built-in ones, and every file in `examples`.

import type { Source } from "./engine";

export interface Entry {
  readonly title: string;
  readonly about: string;
  /** The board to begin with. Otherwise one is drawn. */
  readonly start?: string;
}

export const FIRST = "eight";

const SLIDE = "Slide the tiles into the gap until they are in order.";

const DESCRIBED = new Map<string, Entry>(
  Object.entries({
    eight: { title: "8-puzzle, ring", about: "Slide the tiles until they run round the edge.", start: "216408753" },
    "3x3": { title: "8-puzzle", about: SLIDE },
    "4x4": { title: "15-puzzle", about: SLIDE },
    "5x5": { title: "24-puzzle", about: SLIDE },
    "10x10": { title: "99-puzzle", about: SLIDE },
    knights: {
      title: "Knights",
      about: "A knight leaps into the empty square. Bring each side home.",
      start: "10110/01*11/10111/01001/00000",
    },
    guarini: { title: "Guarini's knights", about: "Make the two sides change places.", start: "B.B/.../W.W" },
    hippodrome: {
      title: "Hippodrome",
      about: "Each piece moves as in chess. Race the knights to the top row.",
      start: "KKK./RRRR/BBBB/NNNN",
    },
    "eight-push": { title: "8-puzzle with pushes", about: "One move pushes one or two tiles towards the gap." },
    "two-gaps": { title: "Two gaps", about: "The 8-puzzle without its 8. Every board can be solved." },
    stripes: { title: "Stripes", about: "Slide the colours into stripes. Tiles of one colour are alike." },
    garden: { title: "Garden", about: "Pieces step into the gap from any side, or across a corner." },
    camels: { title: "Camels", about: "A piece leaps three cells and one across, or steps along its row." },
    planets: { title: "Planets", about: "A planet moves along a line, into the empty place." },
    "swap-game": { title: "Swap game", about: "Swap two neighbours at a time until the numbers are in order." },
    pancakes: { title: "Pancakes", about: "Flip the first few at a time until the stack is in order." },
    topspin: { title: "TopSpin", about: "Shift the ring, and let the wheel reverse the first four." },
    cube: { title: "2×2×2 cube", about: "The cube, unfolded. Turn the upper, right and front faces." },
  }),
);

const FILES = import.meta.glob<string>("../../examples/*.toml", { query: "?raw", import: "default", eager: true });

/** The text of each example, by its name. */
export const EXAMPLES = new Map(
  Object.entries(FILES).map(([path, toml]) => [path.replace(/^.*\/|\.toml$/g, ""), toml]),
);

export const NAMES = [...new Set([...DESCRIBED.keys(), ...EXAMPLES.keys()])];

/** Any other name is taken for a size, such as 3x5. */
export function entryOf(name: string): Entry {
  return DESCRIBED.get(name) ?? { title: name, about: EXAMPLES.has(name) ? "" : SLIDE };
}

export function sourceOf(name: string): Source {
  const toml = EXAMPLES.get(name);
  return toml === undefined ? { name } : { toml };
}
