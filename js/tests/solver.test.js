import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { BEYOND, RetrotableError, Solver, UNSOLVABLE } from "retrotable";
import { Table } from "retrotable/table";

const file = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));
const example = (name, options) => Solver.define(file(`examples/${name}.toml`).toString(), options);
const refusal = (kind, message) => (error) => {
  assert.ok(error instanceof RetrotableError, error);
  assert.equal(error.kind, kind);
  assert.match(error.message, message);
  return true;
};

const eight = await Solver.open("eight");
const eightTable = await Table.open(file("data/eight.rtab"));

test("published distances", async () => {
  const far = "01011/110*1/01110/01010/00100";
  const knights = await Solver.open("knights");
  assert.deepEqual([...knights.distances(["10110/01*11/10111/01001/00000", far])], [7, BEYOND]);
  assert.equal((await Solver.open("knights", { exact: true })).distance(far), 18);
  assert.equal(knights.solve(far).length, 18);
  assert.equal((await example("guarini")).distance("B.B/.../W.W"), 16);
  assert.equal((await example("pancakes")).histogram().at(-1), 5804);
  assert.equal((await example("cube")).histogram().length - 1, 11);
  // The first of Korf's hundred, turned half round.
  const korf = [14, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3].reverse().map((tile) => (16 - tile) % 16);
  assert.equal((await Solver.open("4x4")).distance(korf), 57);
});

test("a build gives the bytes that a native one does", async () => {
  assert.ok(file("data/eight.rtab").equals(eight.build()));
  assert.ok(file("data/knights.rtab").equals((await Solver.open("knights")).build()));
});

for (const [entry, puzzle] of Object.entries({ solver: eight, table: eightTable })) {
  test(`${entry}: one board`, () => {
    const board = puzzle.parse("283104765");
    assert.deepEqual([...board], [2, 8, 3, 1, 0, 4, 7, 6, 5]);
    assert.equal(puzzle.movesText(board, puzzle.solve(board)), "ULDR");
    assert.deepEqual(puzzle.hints(board)[0], { move: { from: 1, to: 4 }, distance: 3 });
    assert.equal(puzzle.text(puzzle.play([...board], { from: 1, to: 4 })), "203184765");
    assert.deepEqual([puzzle.distance("213804765"), puzzle.solve("213804765")], [UNSOLVABLE, null]);
    assert.deepEqual(puzzle.solve(puzzle.goal()), []);
    assert.deepEqual([...puzzle.distances("283104765\r\n\r\n123804765\r\n")], [4, 0]);
    assert.deepEqual([...puzzle.distances([])], []);
  });

  test(`${entry}: a seed gives the command's boards`, () => {
    assert.equal(puzzle.text(puzzle.sample(1, { distance: 4, seed: 1 }).get(0)), "123845076");
    assert.notDeepEqual(puzzle.sample(9).codes, puzzle.sample(9).codes);
  });

  test(`${entry}: nothing is rounded, wrapped or guessed`, () => {
    const board = [2, 8, 3, 1, 0, 4, 7, 6, 5];
    const many = new Uint8Array(Array(5000).fill(board).flat());
    for (const [call, message] of [
      [() => puzzle.distance(board.with(0, 258)), /code must be a whole number/],
      [() => puzzle.distance(board.with(0, 2.5)), /code must be a whole number/],
      [() => puzzle.distance(new Uint8Array([...board, ...board])), /found 18 cells/],
      [() => puzzle.distance(283104765), /its codes or its text/],
      [() => puzzle.distance(null), /its codes or its text/],
      [() => puzzle.distance("283104766"), /2 of `6`/],
      [() => puzzle.distances([board, board.slice(1), [...board, 2]]), /^board 1: found 8 cells/],
      [() => puzzle.distances(many.with(9 * 4000, 9)), /^board 4000: 9 is not/],
      [() => puzzle.distances(many.subarray(0, 20)), /^board 2: found 2 cells/],
      [() => puzzle.play(board, { from: 257, to: 4 }), /`from` must be/],
      [() => puzzle.play(board, { from: 0, to: 4 }), /not legal/],
      [() => puzzle.movesText(board, null), /move must be an object/],
      [() => puzzle.sample(1, { distanse: 3 }), /"distanse" is no option/],
      [() => puzzle.sample(1, { distance: [1, 2, 3] }), /distance/],
      [() => puzzle.sample(1, { spread: "false" }), /spread/],
      [() => puzzle.sample(1, null), /options/],
      [() => puzzle.sample(-1), /count/],
      [() => puzzle.sample(2 ** 32 - 1), /only 181440 exist|at most/],
      [() => puzzle.sample(1, { distance: 65540 }), /distance/],
      [() => puzzle.sample(1, { distance: 31 }), /farthest need 30/],
      [() => puzzle.sample(1, { seed: -1n }), /seed/],
    ]) {
      assert.throws(call, refusal("input", message));
    }
  });
}

for (const name of ["two-gaps", "eight-push", "swap-game", "guarini", "pancakes", "planets"]) {
  test(`${name}: every layout agrees with a naive search`, async () => {
    const solver = await example(name);
    const distances = new Map([[solver.text(solver.goal()), 0]]);
    for (const [text, distance] of distances) {
      for (const move of distances.size < 2000 ? solver.moves(text) : []) {
        const next = solver.text(solver.play(text, move));
        distances.set(next, distances.get(next) ?? distance + 1);
      }
    }
    const boards = [...distances.keys()];
    const expected = [...distances.values()];
    const extents = name === "guarini" ? ["complete"] : ["complete", "compact"];
    const tables = await Promise.all(
      [...extents, expected.at(-1) + 1].map((extent) => Table.open(solver.build(extent))),
    );
    for (const puzzle of [solver, ...tables]) {
      assert.deepEqual([...puzzle.distances(boards)], expected);
      const [solutions, hints, moves] = [puzzle.solutions(boards), puzzle.allHints(boards), puzzle.allMoves(boards)];
      for (let index = 1; index < boards.length; index += 7) {
        assert.ok(puzzle.isGoal(puzzle.play(boards[index], solutions.get(index))));
        assert.deepEqual(hints.get(index)[0], { move: solutions.get(index)[0], distance: expected[index] - 1 });
        assert.equal(hints.get(index).length, moves.get(index).length);
      }
    }
  });
}

test("a solver reads what the command reads, and a table only what it writes", async () => {
  const box = "+---+---+---+\n| 2 | 8 | 3 |\n| 1 |   | 4 |\n| 7 | 6 | 5 |\n+---+---+---+";
  for (const text of [box, "[[2, 8, 3], [1, 0, 4], [7, 6, 5]]", "\uFEFF2\t8\t3\r\n1\t0\t4\r\n7\t6\t5\r\n"]) {
    assert.equal(eight.distance(text), 4);
  }
  assert.equal(eight.distance(eight.parse("2,8,3\n1,,4\n7,6,5", { blank: "" })), 4);
  assert.throws(() => eight.distances("board,goal\n283104765,283104765"), refusal("input", /goal of its own/));
  assert.throws(() => eightTable.parse(box), refusal("input", /as the command writes it/));
  const fifteen = await Table.open((await Solver.open("4x4")).build(2));
  assert.equal(fifteen.distance("1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15"), 1);
  assert.throws(() => fifteen.parse("1 2 3 4 5 6 7 8 9 10 11 12 13 14 015"), refusal("input", /as the command/));
});

test("levels, and a quick solution", async () => {
  const levels = eight.sample(3, { distance: [4, 20], spread: true, unique: true, seed: 7n });
  assert.deepEqual([...eight.distances(levels)], [4, 12, 20]);
  assert.equal(eight.distance(eight.sample(1, { distance: "max" }).get(0)), 30);
  const large = await Solver.open("7x7");
  const [board] = large.sample(1, { seed: 1 });
  const quick = large.solveQuickly(board);
  assert.ok(quick.status === "found" && quick.bound < quick.moves.length);
  assert.ok(large.isGoal(large.play(board, quick.moves)));
  assert.equal(large.solveQuickly(large.sample(1, { walk: 5 }).get(0)).status, "solved");
});

test("limits", async () => {
  const large = await Solver.open("8x8", { timeLimit: 0.05 });
  assert.throws(() => large.distance(large.sample(1).get(0)), refusal("time_limit", /needs at least/));
  const tight = await Solver.open("3x4", { memory: 20e6 });
  assert.equal(tight.completeCost(), null);
  assert.throws(() => tight.build("complete"), refusal("input", /the limit is 20.0 MB/));
});

test("progress can stop a build, throw, or try to meddle, and the solver lives on", async () => {
  let listen;
  const solver = await Solver.open("2x4", { onProgress: (progress) => listen(progress) });
  listen = (progress) => progress.kind !== "building";
  assert.throws(() => solver.histogram(), refusal("interrupted", /interrupted/));
  listen = () => assert.fail("mine");
  assert.throws(() => solver.histogram(), /mine/);
  listen = () => solver.close();
  assert.throws(() => solver.histogram(), refusal("input", /its own `onProgress`/));
  listen = () => {};
  assert.equal(solver.distance("07214365"), 36);
  solver.close();
  assert.throws(() => solver.goal(), refusal("input", /closed/));
});

test("bad puzzles and tables", async () => {
  await assert.rejects(Solver.open("nine"), refusal("input", /is no puzzle/));
  await assert.rejects(Solver.define("goal = 'ab*'\nblank = '*'\nmoves = 'hop'"), { kind: "input", line: 3 });
  await assert.rejects(Table.open("eight.rtab"), refusal("input", /bytes/));
  await assert.rejects(Table.open(file("data/eight.rtab").subarray(0, 5000)), refusal("table", /the table/));
  const damaged = await Table.open(file("data/eight.rtab").map((byte, at) => (at === 60_000 ? ~byte : byte)));
  assert.throws(() => damaged.distances(eight.sample(5000)), refusal("table", /damaged/));
});
