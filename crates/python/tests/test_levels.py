import pytest

import retrotable

EIGHT = retrotable.open("eight")
SWAPS = {"goal": "abc\ndef", "swap": True, "moves": "slide"}


def test_a_walk_is_as_long_as_asked():
    solver = retrotable.open("8x8")
    assert solver.distances(solver.sample(4, walk=3, seed=1)).tolist() == [3, 3, 3, 3]


def test_levels_of_a_wider_puzzle():
    solver = retrotable.open(SWAPS)
    farthest = len(solver.histogram()) - 1
    assert solver.distances(solver.sample(1, distance="max")).tolist() == [farthest]
    assert solver.distances(solver.sample(3, distance=(1, 3), spread=True)).tolist() == [1, 2, 3]
    assert solver.solution_counts(solver.sample(10, unique=True)) == [1] * 10


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"distance": 3, "walk": 3}, "at most one"),
        ({"distance": "max", "unsolvable": True}, "at most one"),
        ({"distance": "min"}, "distance is"),
        ({"walk": -1}, "walk is"),
        ({"unsolvable": True, "spread": True}, "(?i)unsolvable"),
    ],
)
def test_requests_that_make_no_sense(keywords, message):
    with pytest.raises(retrotable.InputError, match=message):
        EIGHT.sample(1, **keywords)
