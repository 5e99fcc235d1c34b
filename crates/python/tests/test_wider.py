"""Puzzles with several blanks or none, pushes, turns and goal patterns."""

import pickle
from pathlib import Path

import numpy as np
import pytest

import retrotable

GAPS = 'goal = "ab.\\ncd."\nblank = "."\nmoves = "slide"'
SWAPS = 'goal = "ab\\ncd"\nswap = true\nmoves = "slide"'
PUSHES = 'goal = "123\\n450"\nblank = "0"\nmoves = "slide"\npush = true'
TURNS = 'goal = "abcd"\n[turns]\nR = [[0, 1, 2, 3]]\nF = [[0, 1]]'
ENDS = 'pieces = "Raa\\naa."\ngoal = ["R??\\n???", "??R\\n???"]\nblank = "."\nmoves = { R = "king", a = "slide" }'


def define(definition, **keywords):
    Path("p.toml").write_text(definition)
    return retrotable.open("p.toml", **keywords)


@pytest.mark.parametrize("definition", [GAPS, SWAPS, PUSHES, TURNS, ENDS])
def test_the_methods_agree_after_a_pickle(definition):
    original = define(definition)
    solver = pickle.loads(pickle.dumps(original))
    assert (solver.goals, solver.turns, solver.codes) == (original.goals, original.turns, original.codes)
    boards, distances = original.export()
    paths, lengths = solver.paths(boards)
    numbers, _ = solver.all_hints(boards)
    assert (lengths == distances).all() and (solver.distances(boards) == distances).all()
    for board, row, length, hinted in zip(boards, paths, lengths, numbers, strict=True):
        assert solver.is_solvable(board)
        assert solver.path(board) == list(row[:length])
        assert solver.grade(board, row[:length]).solves
        assert solver.grade(board, solver.solve(board)).solves
        assert solver.all_solutions(board, limit=1) == [solver.solve(board)]
        assert [hint.cell for hint in solver.hints(board)] == list(hinted[hinted >= 0])


@pytest.mark.parametrize("definition", [GAPS, SWAPS])
def test_numbers_are_pairs_of_cells(definition):
    solver = define(definition)
    boards, _ = solver.export()
    paths, lengths = solver.paths(boards)
    assert paths.dtype == np.uint16
    for board, row, length in zip(boards, paths, lengths, strict=True):
        for number in row[:length]:
            source, target = divmod(number, solver.cells)
            board[[source, target]] = board[[target, source]]
        assert solver.text(board) == solver.goal


def test_numbers_are_places_among_the_turns():
    solver = define(TURNS)
    assert solver.turns == ["R", "R'", "F"]
    assert (solver.solve("dabc"), solver.path("dabc")) == ("R'", [1])
    assert solver.grade("dabc", [65535]).illegal == 0


def test_an_absent_blank_has_no_code():
    solver = define(SWAPS)
    assert solver.codes == {"a": 0, "b": 1, "c": 2, "d": 3}
    with pytest.raises(retrotable.InputError, match="4 is not one of"):
        solver.distances(np.array([[4, 1, 2, 3]] * 100))


def test_a_solved_board_can_become_the_only_goal():
    solver = define(ENDS)
    assert solver.goals == ["R?????", "??R???"]
    assert define(ENDS, goal=solver.goal).goals == [solver.goal]


def test_a_pickle_with_edges_alone_still_loads():
    unpickle, (state,) = retrotable.open("eight").__reduce__()
    del state["definition"]["wider"]
    assert unpickle(state).distance("283104765") == 4
