import type { Shape } from "./look";

const BASE = "M25 80h50a5 5 0 0 1 5 5v5H20v-5a5 5 0 0 1 5-5z";

/** Each one's outline, and the lines on it. */
const PATHS: Record<Shape, [string, string]> = {
  knight: [
    "M30 80h45c3-23 1-44-12-55-4-3-8-5-13-6l-3-10-6 9-8-6 1 12c-5 6-9 17-16 28-2 4 0 8 4 10 3 2 6 1 8-2l4-4c6 0 12-3 16-9 1 13-17 16-20 33z",
    "M38 33v1M24 53v1M57 29c9 9 11 25 10 43",
  ],
  king: [
    "M31 80c1-12-13-20-13-32 0-12 16-17 28-5V28h-8v-8h8v-9h8v9h8v8h-8v15c12-12 28-7 28 5 0 12-14 20-13 32z",
    "M50 49v20M34 70h32",
  ],
  queen: ["M30 80 15 30l19 24 1-34 10 30 5-38 5 38 10-30 1 34 19-24-15 50z", "M33 70h34"],
  rook: ["M30 80l5-38-8-6V16h11v8h7v-8h10v8h7v-8h11v20l-8 6 5 38z", "M38 42h24"],
  bishop: ["M33 80l6-14c-16-10-10-30 7-42a7 7 0 1 1 8 0c17 12 23 32 7 42l6 14z", "M57 36l-8 14M42 66h16"],
};

export function Chessman({ shape }: { shape: Shape }) {
  const [outline, lines] = PATHS[shape];
  return (
    <svg viewBox="0 0 100 100">
      <path d={outline + BASE} />
      <path class="lines" d={lines} />
    </svg>
  );
}
