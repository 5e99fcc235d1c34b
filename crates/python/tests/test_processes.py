"""Pickles, copies and forks."""

import copy
import os
import pickle
import signal
import threading
import time
from pathlib import Path

import pytest

import retrotable

LETTERS = "name = 'letters'\ngoal = '''\nabc\nde*'''\nblank = '*'\nmoves = 'slide'\ndepth = 5"


def round_trip(solver: retrotable.Solver) -> retrotable.Solver:
    loaded: retrotable.Solver = pickle.loads(pickle.dumps(solver))
    return loaded


def test_a_pickle_keeps_the_goal_and_the_depth() -> None:
    goal = [2, 1, 3, 4, 5, 0]
    solver = retrotable.open("2x3", goal=goal).with_depth(1)
    goal.sort()
    for other in [round_trip(solver), copy.copy(solver), copy.deepcopy(solver)]:
        assert other.distances(["213450", "213405", "213045"]).tolist() == [0, 1, -1]


def test_a_pickle_needs_no_definition_file() -> None:
    Path("p.toml").write_text(LETTERS)
    solver = retrotable.open("p.toml", goal="edc/ba*")
    Path("p.toml").write_text(LETTERS.replace("abc", "xyz"))
    loaded = round_trip(round_trip(solver))
    assert (loaded.name, loaded.goal, loaded.depth, loaded.codes) == ("letters", "edcba*", 5, solver.codes)
    round_trip(solver.with_depth(None)).build("p.rtab")
    assert retrotable.open("p.rtab").depth == 5


@pytest.mark.parametrize("cache", ["mine", None])
def test_paths_do_not_move_with_the_working_directory(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch, cache: str | None
) -> None:
    monkeypatch.setenv("RETROTABLE_CACHE_DIR", "usual")
    retrotable.open("2x3").build("t.rtab", depth=2)
    solver = retrotable.open("t.rtab", cache=cache)
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    assert round_trip(solver).histogram() == [1, 2, 3]
    round_trip(solver).build(complete=True)
    assert list((tmp_path / (cache or "usual")).glob("*.rtab"))
    assert not list(Path().iterdir())


def test_a_pickle_knows_its_table() -> None:
    retrotable.open("2x3").build("t.rtab", depth=2)
    solver = retrotable.open("t.rtab")
    other_goal = retrotable.open("t.rtab", goal="213450")
    retrotable.open("2x3").build("t.rtab", depth=2, force=True)
    assert round_trip(solver).depth == 2

    for other, depth in [("3x2", 2), ("2x3", 3)]:
        retrotable.open(other).build("t.rtab", depth=depth, force=True)
        with pytest.raises(retrotable.TableError, match=r"t\.rtab: it is not the table"):
            round_trip(solver.with_depth(1))
    Path("t.rtab").unlink()
    with pytest.raises(retrotable.TableError, match=r"t\.rtab"):
        round_trip(solver)
    assert copy.deepcopy(solver).histogram() == [1, 2, 3]
    assert round_trip(other_goal).distance("213405") == 1


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_forked_workers_draw_different_boards() -> None:
    solver = retrotable.open("4x4")
    solver.sample(1)
    drawn = set()
    for _ in range(4):
        source, sink = os.pipe()
        child = os.fork()
        if child == 0:
            try:
                os.write(sink, solver.sample(2).tobytes())
            finally:
                os._exit(0)
        os.close(sink)
        drawn.add(os.read(source, 32))
        os.close(source)
        os.waitpid(child, 0)
    assert len(drawn) == 4


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_fork_during_another_threads_build_gets_the_table():
    solver = retrotable.open("3x4", cache="cache", threads=1)
    builder = threading.Thread(target=solver.histogram)
    builder.start()
    while builder.is_alive() and not list(Path("cache").glob("*.lock")):
        time.sleep(0.001)
    child = os.fork()
    if child == 0:
        signal.alarm(50)
        os._exit(len(solver.histogram()))
    builder.join()
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 54
