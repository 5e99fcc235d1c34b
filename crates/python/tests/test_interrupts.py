"""Ctrl-C, and other errors that are not the input's fault."""

import itertools
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

import retrotable

EIGHT = retrotable.open("eight")
CODES = [2, 8, 3, 1, 0, 4, 7, 6, 5]


@pytest.fixture(autouse=True)
def heed_ctrl_c():
    """A shell starts its background jobs with SIGINT ignored."""
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, handler)


@pytest.mark.parametrize("slow", ["build", "search"])
def test_ctrl_c_interrupts(slow: str) -> None:
    solver = retrotable.open("4x4" if slow == "build" else "8x8")
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        solver.build("deep.rtab", depth=30) if slow == "build" else solver.distances(solver.sample(1))
    assert not Path("deep.rtab").exists()
    assert solver.distance(solver.goal) == 0


@pytest.mark.parametrize(
    "call",
    [
        lambda solver: solver.verify(),
        lambda solver: solver.export(),
        lambda solver: solver.sample(60_000_000),
        lambda solver: solver.sample(30_000_000, distance=(0, 30)),
    ],
)
def test_ctrl_c_interrupts_work_on_a_table(call):
    solver = retrotable.open("knights", threads=1).with_depth(None)
    solver.histogram()
    threading.Timer(0.02, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        call(solver)


def test_ctrl_c_interrupts_a_list_of_solutions() -> None:
    Path("p.toml").write_text("goal = '''\n" + ("a" * 16 + "\n") * 15 + "a" * 15 + ".'''\nblank = '.'\nmoves = 'slide'")
    solver = retrotable.open("p.toml")
    board = "." + "a" * 255
    assert solver.count_solutions(board) == 155_117_520
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        solver.all_solutions(board, limit=10**9)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer that does without the GIL")
@pytest.mark.parametrize("item", [CODES, "283104765", [CODES[:3], CODES[3:6], CODES[6:]], 1])
def test_ctrl_c_interrupts_reading_a_list(item: Any) -> None:
    items: Any = itertools.repeat(item, 20_000_000)
    handler = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.01)
            EIGHT.grade(CODES, items) if item == 1 else EIGHT.distances(items)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)
    assert next(items, None) is not None


@pytest.mark.parametrize("error", [KeyboardInterrupt, MemoryError, SystemExit])
@pytest.mark.parametrize(
    "call",
    [
        lambda value: EIGHT.distance(value),
        lambda value: EIGHT.distance([value, *CODES[1:]]),
        lambda value: EIGHT.distances(value),
        lambda value: EIGHT.distances([CODES, value]),
        lambda value: EIGHT.paths([[value, *CODES[1:]]]),
        lambda value: EIGHT.grade(CODES, [value]),
        lambda value: EIGHT.sample(value),
        lambda value: EIGHT.sample(1, distance=value),
        lambda value: EIGHT.sample(1, distance=(0, value)),
        lambda value: retrotable.open("eight", time_limit=value),
    ],
)
def test_other_errors_are_not_blamed_on_the_input(call: Callable[[Any], Any], error: type[BaseException]) -> None:
    class Failing:
        def __index__(self) -> int:
            raise error

        def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
            raise error

    with pytest.raises(error):
        call(Failing())


def test_ctrl_c_while_numpy_is_first_imported() -> None:
    script = """
import sys, retrotable
class Interrupting:
    def find_spec(self, *arguments):
        raise KeyboardInterrupt
sys.meta_path.insert(0, Interrupting())
try:
    retrotable.open("eight").sample(1)
except KeyboardInterrupt:
    print("interrupted")
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "interrupted\n"
