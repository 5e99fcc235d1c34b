"""Reads the pickles of release 0.1.0, which name this function and hold the arguments of `open`."""

from typing import Any

from ._retrotable import Solver, open


def reopen(arguments: tuple[Any, ...], depth: int | None) -> Solver:
    puzzle, goal, threads, memory, cache, time_limit = arguments
    solver = open(puzzle, goal=goal, threads=threads, memory=memory, cache=cache, time_limit=time_limit)
    return solver.with_depth(depth)
