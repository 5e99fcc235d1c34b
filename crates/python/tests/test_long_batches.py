"""Progress, the answers that outlive a time limit, and a cluster."""

import pickle
import re
from pathlib import Path

import numpy as np
import pytest
from dask.distributed import Client, LocalCluster

import retrotable

EIGHT = retrotable.open("eight")
BATCHED = ["distances", "paths", "all_hints", "are_solvable", "solution_counts"]


def one_hard_board():
    """A solver, and boards at the distances 0, 1, too far and 0."""
    solver = retrotable.open("8x8", time_limit=0.2)
    goal = solver.parse(solver.goal)
    return solver, np.vstack([goal, solver.apply(goal, [62]), solver.sample(1, seed=1), goal])


@pytest.mark.parametrize("progress", [None, True])
@pytest.mark.parametrize("form", [np.array, list])
def test_a_time_limit_keeps_the_distances_so_far(form, progress):
    solver, boards = one_hard_board()
    with pytest.raises(retrotable.TimeLimitError) as raised:
        solver.distances(form(boards), progress=progress)
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.answers.tolist(), error.answers.dtype) == ([0, 1], np.int32)
    assert error.board == solver.text(boards[2])
    assert error.bound >= solver.lower_bounds(boards)[2]


def test_a_time_limit_keeps_paths_and_counts():
    solver, boards = one_hard_board()
    with pytest.raises(retrotable.TimeLimitError) as raised:
        solver.paths(boards)
    assert [part.tolist() for part in raised.value.answers] == [[[0], [63]], [0, 1]]
    with pytest.raises(retrotable.TimeLimitError) as raised:
        solver.solution_counts(boards)
    assert raised.value.answers == [1, 1]
    with pytest.raises(retrotable.TimeLimitError) as raised:
        solver.all_hints(boards)
    assert [part.tolist() for part in raised.value.answers] == [part.tolist() for part in solver.all_hints(boards[:2])]
    with pytest.raises(retrotable.TimeLimitError) as raised:
        solver.distance(boards[2])
    assert raised.value.answers is None


@pytest.mark.parametrize("method", BATCHED)
def test_progress_is_shown_only_on_request(method, capsys):
    ask, boards = getattr(EIGHT, method), EIGHT.sample(1200, seed=1)
    quiet = ask(boards)
    ask(boards, progress=False)
    assert capsys.readouterr().err == ""
    np.testing.assert_equal(ask(boards, progress=True), quiet)
    shown = capsys.readouterr().err
    assert shown.startswith("\r0 of 1,200 boards\r") and shown.endswith("\r1,200 of 1,200 boards\n")


def test_progress_comes_before_a_hard_board_is_over():
    solver, boards = one_hard_board()
    calls = []
    with pytest.raises(retrotable.TimeLimitError):
        solver.distances(boards[1:], progress=lambda *call: calls.append(call))
    assert calls == [(0, 3), (1, 3)]


@pytest.mark.parametrize("method", BATCHED)
def test_an_exception_from_progress_ends_the_call(method):
    with pytest.raises(ZeroDivisionError):
        getattr(EIGHT, method)(["283104765"], progress=lambda done, total: 1 / (total - done))
    with pytest.raises(retrotable.InputError, match="progress is"):
        getattr(EIGHT, method)(["283104765"], progress="yes")


def test_the_manuals_labelling_on_a_cluster():
    page = (Path(__file__).parents[3] / "docs/python.md").read_text(encoding="utf-8")
    manual = {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], manual)
    swaps = retrotable.open({"goal": "abc\ndef", "swap": True, "moves": "slide"}, threads=1)
    boards, distances = swaps.export()
    hard_solver, hard_boards = one_hard_board()
    loopback = {"host": "127.0.0.1", "dashboard_address": None}
    no_dashboard = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, scheduler_kwargs=no_dashboard, **loopback) as cluster,
        Client(cluster) as client,
    ):
        assert (manual["label"](client, swaps, boards, share=100) == distances).all()
        assert manual["label"](client, hard_solver, hard_boards).tolist() == [0, 1, -2, 0]
