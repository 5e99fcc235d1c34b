"""Prints the seconds that one feature takes through Python. `src/interfaces.rs` calls it."""

import sys
import timeit
from collections.abc import Callable

import numpy as np

import retrotable


def main(puzzle: str, feature: str, codes: str, moves: str) -> None:
    solver = retrotable.open(puzzle)
    boards = np.fromfile(codes, np.uint8).reshape(-1, solver.cells)
    is_single = len(boards) == 1
    text = solver.text(boards[0]) if is_single else ""
    calls: dict[str, Callable[[], object]] = {
        "query": (lambda: solver.distance(text)) if is_single else lambda: solver.distances(boards),
        "solve": (lambda: solver.solve(text)) if is_single else lambda: solver.paths(boards),
        "hint": (lambda: solver.hints(text)) if is_single else lambda: solver.all_hints(boards),
        "count": (lambda: solver.count_solutions(text))
        if is_single
        else lambda: [*map(solver.count_solutions, boards)],
        "grade": lambda: solver.grade(text, moves, notation="cell"),
        "sample": lambda: solver.sample(len(boards), seed=1),
        "export": solver.export,
    }
    timer, repeats = timeit.Timer(calls[feature]), 1
    solver.solve(solver.sample(1, seed=1)[0])
    timer.timeit(1)
    while (seconds := timer.timeit(repeats)) < 0.02:
        repeats *= 4
    print(seconds / repeats)


if __name__ == "__main__":
    main(*sys.argv[1:])
