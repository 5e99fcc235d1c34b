import doctest
import itertools
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import retrotable

EIGHT = retrotable.open("eight")
CODES = [2, 8, 3, 1, 0, 4, 7, 6, 5]


def naive_distances(goal, columns):
    distances, queue = {goal: 0}, [goal]
    for board in queue:
        blank = board.index(0)
        for cell in range(len(goal)):
            if abs(cell // columns - blank // columns) + abs(cell % columns - blank % columns) == 1:
                moved = list(board)
                moved[blank], moved[cell] = moved[cell], 0
                if tuple(moved) not in distances:
                    distances[tuple(moved)] = distances[board] + 1
                    queue.append(tuple(moved))
    return distances


def test_the_manual():
    page = (Path(__file__).parents[3] / "docs/python.md").read_text(encoding="utf-8").replace("```", "\n")
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(page, {}, "python.md", None, 0))
    assert results.attempted > 10
    assert results.failed == 0


@pytest.mark.parametrize(
    "board", ["283104765", "283\n1x4\n765", CODES, tuple(CODES), np.array(CODES), np.reshape(CODES, (3, 3)).tolist()]
)
def test_every_form_of_a_board(board):
    assert EIGHT.distance(board) == 4
    assert EIGHT.distances([board, board]).tolist() == [4, 4]


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", ">i4"])
def test_arrays_agree_with_a_naive_search(dtype):
    naive = naive_distances((1, 2, 3, 4, 5, 0), 3)
    boards = list(itertools.permutations(range(6)))
    wanted = np.array([naive.get(board, -1) for board in boards] * 200)
    solver, array = retrotable.open("2x3"), np.array(boards * 200, dtype=dtype)
    assert (solver.distances(array) == wanted).all()
    assert (solver.distances(array.reshape(-1, 2, 3)) == wanted).all()
    assert (solver.distances(np.asfortranarray(array)) == wanted).all()
    assert (solver.distances(array[::-3]) == wanted[::-3]).all()
    assert solver.distances(array[:0]).shape == (0,)


@pytest.mark.parametrize("code", [1, 9, 256, -256])
def test_the_first_bad_board_of_an_array_is_named(code):
    boards = np.tile(CODES, (300_000, 1))
    boards[[100_000, 299_000], 4] = code
    with pytest.raises(retrotable.InputError, match="board 100000: "):
        EIGHT.distances(boards)


def test_errors_carry_the_librarys_messages(tmp_path):
    (tmp_path / "bad.rtab").write_text("text")
    for error, message, call in [
        (ValueError, "line 1: the board has 2 of `6`", lambda: EIGHT.distance("283/104/766")),
        (ValueError, "board 1: ", lambda: EIGHT.distances(["283104765", "28"])),
        (ValueError, "shape", lambda: retrotable.open("2x3").distances(np.zeros((5, 3, 2), int))),
        (ValueError, "shape", lambda: EIGHT.distances(np.array(CODES))),
        (ValueError, "integers", lambda: EIGHT.distances(np.array([CODES], float))),
        (ValueError, "is no puzzle", lambda: retrotable.open("nine")),
        (ValueError, "only 148 exist", lambda: EIGHT.sample(149, distance=30)),
        (retrotable.TableError, "bad.rtab", lambda: retrotable.open("bad.rtab")),
        (TimeoutError, "at least", lambda: (s := retrotable.open("8x8", time_limit=0.05)).solve(s.sample(1)[0])),
    ]:
        with pytest.raises(error, match=message) as raised:
            call()
        assert isinstance(raised.value, retrotable.Error)


def test_samples_solutions_and_the_export_agree():
    knights = retrotable.open("knights")
    boards = knights.sample(500, distance=(13, 15), seed=1)
    assert (boards == knights.sample(500, distance=(13, 15), seed=1)).all()
    paths, distances = knights.paths(boards)
    assert (distances == knights.distances(boards)).all()
    for board, path, distance in zip(boards, paths, distances, strict=True):
        assert path[:distance].tolist() == knights.path(board)
    cells, after = knights.all_hints(boards)
    assert (cells[:, 0] == paths[:, 0]).all()
    assert (after[:, 0] == distances - 1).all()
    assert knights.grade(boards[0], knights.solve(boards[0])).solves
    assert knights.grade(boards[0], paths[0, : distances[0]]).solves
    boards, distances = knights.export()
    assert np.bincount(distances).tolist() == knights.histogram()
    assert (knights.distances(boards) == distances).all()


def test_other_threads_run_during_a_batch():
    boards, inside = np.tile(np.array(CODES, np.uint8), (5_000_000, 1)), threading.Event()
    interval = sys.getswitchinterval()
    # With no forced switches, this thread only runs again once the worker lets go of the GIL.
    sys.setswitchinterval(100)
    try:
        worker = threading.Thread(target=lambda: (inside.set(), EIGHT.distances(boards), inside.clear()))
        worker.start()
        assert inside.is_set()
        worker.join()
    finally:
        sys.setswitchinterval(interval)


def test_column_numbers_above_boards_need_a_choice():
    text = "0,1,2,3,4,5,6,7,8\n2,8,3,1,0,4,7,6,5\n"
    with pytest.raises(retrotable.InputError, match="header=True"):
        EIGHT.distances(text)
    assert EIGHT.parse(text, header=True).tolist() == [CODES]
    assert EIGHT.parse(text, header=False).tolist() == [list(range(9)), CODES]


def test_moves_as_labels():
    assert EIGHT.solve(CODES, notation="label") == "8 2 1 8"
    assert EIGHT.grade(CODES, "8 2 1 8", notation="label").solves
    for board, labels in [("283104765", "1468"), ("123804765", "2468")]:
        assert sorted(hint.move for hint in EIGHT.hints(board, notation="label")) == list(labels)
    with pytest.raises(retrotable.InputError, match="all differ"):
        retrotable.open("knights").solve("111110111100*110000100000", notation="label")
