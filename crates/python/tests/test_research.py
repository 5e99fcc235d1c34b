"""Definitions from memory, the geometry, and the batched questions."""

import itertools
import pickle
from pathlib import Path

import numpy as np
import pytest

import retrotable

EIGHT = retrotable.open("eight")
PUZZLES = {
    "slide": {"goal": "123\n450", "blank": "0", "moves": "slide"},
    "gaps": {"goal": "ab.\ncd.", "blank": ".", "moves": "slide"},
    "swaps": {"goal": "ab\ncd", "swap": True, "moves": "slide"},
    "pushes": {"goal": "123\n450", "blank": "0", "moves": "slide", "push": True},
    "turns": {"goal": "abcde", "turns": {"R": [[0, 1, 2]], "F": [[2, 3, 4]]}},
    "ends": {"pieces": "Rab\naa.", "goal": ["R??\n???"], "blank": ".", "moves": {"R": "king", "a": "slide", "b": []}},
}


@pytest.fixture(params=PUZZLES)
def solver(request):
    return retrotable.open(PUZZLES[request.param])


def every_board(solver):
    return np.array(sorted(set(itertools.permutations(solver.parse(solver.goal)[0]))))


def test_a_file_its_text_and_a_dict_define_the_same_puzzle():
    text = 'goal = "abcd"\n[turns]\nR = [[0, 1, 2, 3]]\nF = [[0, 1]]'
    Path("a=b.toml").write_text(text)
    definition = {"turns": {"R": [range(4)], "F": np.array([[0, 1]])}, "goal": "abcd", "depth": None}
    for source in "a=b.toml", text, definition:
        solver = pickle.loads(pickle.dumps(retrotable.open(source)))
        assert (solver.turns, solver.solve("dabc")) == (["R", "R'", "F"], "R'")


def test_a_dicts_text_stays_as_it_is():
    name = 'a "b" \\ \n\x7f 🐴'
    assert retrotable.open(PUZZLES["slide"] | {"name": name}).name == name


def test_a_bad_definition_names_its_fault():
    endless = []
    endless.append(endless)
    for definition, message in [
        ('goal = "ab*"\nblank = "*"\nedges = [[0, 3]]', "^line 3: `edges`: there is no cell 3"),
        ({"goal": "ab*", "blank": "*", "edges": [[0, 3]]}, "^`edges`: there is no cell 3"),
        ({"goal": {1, 2}}, "not set"),
        ({"goal": endless}, "nested too deeply"),
        ({"goal": "\ud800"}, "not valid text"),
        ({}, "`goal`.* is missing"),
    ]:
        with pytest.raises(retrotable.InputError, match=message):
            retrotable.open(definition)


def test_the_geometry():
    assert retrotable.open({"goal": "#a\nb.", "blank": ".", "moves": "slide"}).geometry == {
        "cells": 3,
        "rows": [[None, 0], [1, 2]],
        "holes": [[0, 0]],
        "labels": {".": 1, "a": 1, "b": 1},
        "blank": ".",
        "moves": {"steps": [{"labels": ["a", "b"], "routes": [[0, 2], [1, 2]]}]},
        "goals": [["a", "b", "."]],
    }


def test_batches_agree_with_single_boards(solver):
    boards = every_board(solver)
    assert solver.texts(boards) == [solver.text(board) for board in boards]
    assert solver.solution_counts(boards) == [len(solver.all_solutions(board)) for board in boards]
    assert solver.are_solvable(boards).tolist() == (solver.distances(boards) >= 0).tolist()
    assert solver.with_depth(1).are_solvable(boards).tolist() == [solver.is_solvable(board) for board in boards]


def test_neighbours_are_the_hinted_moves_applied(solver):
    boards = every_board(solver)
    after, parents, moves = solver.neighbours(boards)
    hinted = [(at, hint.cell, hint.distance) for at, board in enumerate(boards) for hint in solver.hints(board)]
    assert sorted(zip(parents, moves, solver.distances(after), strict=True)) == sorted(hinted)
    assert (solver.apply(boards[parents], moves) == after).all()


def test_applying_the_paths_solves_every_board(solver):
    boards, _ = solver.export()
    paths, distances = solver.paths(boards)
    for step, moves in enumerate(paths.T.astype(int)):
        boards = solver.apply(boards, np.where(step < distances, moves, -1))
    assert not solver.distances(boards).any()


@pytest.mark.parametrize("patterns", [False, True])
def test_no_bound_passes_the_distance(solver, patterns):
    boards, distances = solver.export()
    bounds = solver.lower_bounds(boards, patterns=patterns)
    assert ((bounds >= 0) & (bounds <= distances)).all()
    assert bounds.any()


def test_the_bound_of_sliding_tiles_is_the_manhattan_distance():
    solver = retrotable.open("3x4")
    boards = solver.sample(1000, seed=1).astype(int)
    cells, homes = np.arange(12), boards - 1
    steps = abs(cells // 4 - homes // 4) + abs(cells % 4 - homes % 4)
    manhattan = (steps * (boards != 0)).sum(axis=1)
    assert (solver.lower_bounds(boards) == manhattan).all()
    assert EIGHT.lower_bounds(["123456780"]).tolist() == [-1]
    sharper = solver.lower_bounds(boards, patterns=True)
    assert (sharper >= manhattan).all() and sharper.mean() > manhattan.mean() + 2


def test_no_boards_give_no_answers():
    assert [part.shape for part in EIGHT.neighbours([])] == [(0, 9), (0,), (0,)]
    assert EIGHT.apply([], []).shape == (0, 9)
    assert EIGHT.are_solvable([]).shape == EIGHT.lower_bounds([]).shape == (0,)
    assert EIGHT.texts([]) == EIGHT.solution_counts([]) == []


@pytest.mark.parametrize("number", [0, 4, 9, 257, 65537, -2])
def test_an_illegal_move_names_its_board(number):
    with pytest.raises(retrotable.InputError, match=f"board 1: {number} is not"):
        EIGHT.apply(["283104765"] * 3, [1, number, 1])


@pytest.mark.parametrize("moves", [[1], [1, 1, 1], [1.0, 1.0], "UU", [[1], [1]], np.ma.array([1, 1], mask=[0, 1])])
def test_each_board_needs_one_move(moves):
    with pytest.raises(retrotable.InputError, match="must be 2 integers"):
        EIGHT.apply(["283104765"] * 2, moves)
