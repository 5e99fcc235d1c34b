// Prints the seconds of one call of the npm package: `node bench/bindings.js ENTRY FEATURE FILE [CODES]`.

import { readFileSync } from "node:fs";

import { Solver } from "retrotable";
import { Table } from "retrotable/table";

const [entry, feature, file, codes] = process.argv.slice(2);
const bytes = readFileSync(file);
const Kind = entry === "table" ? Table : Solver;
const puzzle = file.endsWith(".toml") ? await Solver.define(bytes.toString()) : await Kind.open(bytes);
const boards = codes && new Uint8Array(readFileSync(codes));
const call = {
  distance: () => puzzle.distance(boards),
  distances: () => puzzle.distances(boards),
  solutions: () => puzzle.solutions(boards),
  hints: () => puzzle.allHints(boards),
  sample: () => puzzle.sample(boards.length / puzzle.cells, { distance: [0, 15], seed: 1 }),
  complete: () => puzzle.build("complete"),
  defined: () => puzzle.build(),
}[feature];

// The first round warms the compiler up.
let seconds;
for (let round = 0; round < 2; round++) {
  const start = performance.now();
  let calls = 0;
  for (; performance.now() - start < 100; calls++) {
    call();
  }
  seconds = (performance.now() - start) / 1000 / calls;
}
console.log(seconds);
