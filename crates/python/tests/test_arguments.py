"""Codes, numbers and masks."""

import contextlib
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import retrotable

EIGHT = retrotable.open("eight")
CODES = [2, 8, 3, 1, 0, 4, 7, 6, 5]
Call = Callable[[Any], Any]

NUMBERS: dict[str, Call] = {
    "threads": lambda number: retrotable.open("2x2", threads=number).histogram(),
    "memory": lambda number: retrotable.open("2x2", memory=number).histogram(),
    "with_depth": lambda number: retrotable.open("2x2").with_depth(number).histogram(),
    "build": lambda number: retrotable.open("2x2").build(depth=number),
    "count": lambda number: EIGHT.sample(number),
    "count at a distance": lambda number: EIGHT.sample(number, distance=9),
    "seed": lambda number: EIGHT.sample(1, seed=number),
    "distance": lambda number: EIGHT.sample(1, distance=number),
    "low": lambda number: EIGHT.sample(1, distance=(number, None)),
    "high": lambda number: EIGHT.sample(1, distance=(0, number)),
    "limit": lambda number: EIGHT.all_solutions(CODES, limit=number),
    "move": lambda number: EIGHT.grade(CODES, [1, number]),
    "code": lambda number: EIGHT.distance([2, 8, number, 1, 0, 4, 7, 6, 5]),
    "code in rows": lambda number: EIGHT.distance([[2, 8, number], [1, 0, 4], [7, 6, 5]]),
    "code in a batch": lambda number: EIGHT.distances([CODES, [2, 8, number, 1, 0, 4, 7, 6, 5]]),
}
OF_ONE_BOARD: list[Call] = [
    EIGHT.text,
    EIGHT.is_solvable,
    EIGHT.distance,
    EIGHT.solve,
    EIGHT.path,
    EIGHT.hints,
    EIGHT.count_solutions,
    EIGHT.all_solutions,
    lambda board: EIGHT.grade(board, "U"),
    lambda board: retrotable.open("eight", goal=board).goal,
]


class Wrapper:
    def __init__(self, array: Any) -> None:
        self.array = array

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        return self.array


def test_codes_follow_the_definition_under_another_goal() -> None:
    Path("p.toml").write_text("goal = '''\nabc\nde*'''\nblank = '*'\nmoves = 'slide'")
    defined = retrotable.open("p.toml")
    goal = defined.parse("ed*/cba")[0]
    solver = retrotable.open("p.toml", goal=goal)
    assert solver.codes == solver.with_depth(3).codes == defined.codes
    assert solver.distance(goal) == 0
    assert solver.distances(goal[None]).tolist() == [0]
    assert (solver.sample(1, distance=0)[0] == goal).all()
    assert (solver.with_depth(0).export()[0] == goal).all()


@pytest.mark.parametrize("call", NUMBERS.values(), ids=NUMBERS.keys())
def test_a_bad_number_is_an_input_error(call: Call) -> None:
    masked = np.ma.masked_array(3, mask=True)
    for number in [-1, np.int8(-1), -(2**70), 2**64, 10**5000, 1.5, float("nan"), masked, np.ma.masked]:
        with pytest.raises(retrotable.InputError):
            call(number)


@pytest.mark.parametrize("call", NUMBERS.values(), ids=NUMBERS.keys())
def test_a_large_number_works_or_is_an_input_error(call: Call) -> None:
    for number in [0, np.uint8(3), 255, 256, 2**16 - 1, 2**16, 2**63, 2**64 - 1]:
        with contextlib.suppress(retrotable.InputError):
            call(number)


def test_time_limits() -> None:
    for seconds in [-1, float("nan"), float("inf"), 1e30, 10**400]:
        with pytest.raises(retrotable.InputError, match="time_limit"):
            retrotable.open("eight", time_limit=seconds)
    for limit in [None, 0, 1e19]:
        solver = retrotable.open("8x8", time_limit=limit)
        assert solver.distance([*range(1, 63), 0, 63]) == 1


@pytest.mark.parametrize("board", [[[2, 8, 3], [1, 0], [7, 6, 5]], [*CODES[:8], None], "\ud800", ["\ud800"], 5, None])
def test_what_is_no_board_is_an_input_error(board: Any) -> None:
    with pytest.raises(retrotable.InputError):
        EIGHT.distance(board)
    with pytest.raises(retrotable.InputError, match="board 1: "):
        EIGHT.distances([CODES, board])


@pytest.mark.parametrize("call", OF_ONE_BOARD)
def test_a_masked_board(call: Call) -> None:
    assert call(np.ma.masked_equal(CODES, 99)) == call(CODES)
    board = np.ma.masked_equal(CODES, 4)
    rows = board.reshape(3, 3)
    for form in [board, rows, list(board), list(rows), deque(rows), [list(row) for row in rows], Wrapper(board)]:
        with pytest.raises(retrotable.InputError, match="masked"):
            call(form)


@pytest.mark.parametrize("call", [EIGHT.distances, EIGHT.paths, EIGHT.all_hints])
def test_a_masked_board_of_a_batch_is_named(call: Call) -> None:
    boards = np.ma.masked_array(np.tile(CODES, (4, 1)), mask=False)
    np.testing.assert_equal(call(boards), call(boards.data))
    boards[2:, 4] = np.ma.masked
    texts = np.ma.masked_array(["283104765"] * 3, mask=[False, False, True])
    for form in [boards, boards.reshape(4, 3, 3), boards.copy("F"), list(boards), Wrapper(boards), texts]:
        with pytest.raises(retrotable.InputError, match="board 2: a cell is masked"):
            call(form)
