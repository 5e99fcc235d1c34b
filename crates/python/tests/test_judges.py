"""A goal for each board, the order that breaks ties, and checking answers."""

import pickle

import pytest

import retrotable

EIGHT = retrotable.open("eight")
GAPS = {"goal": "ab.\nac.", "blank": ".", "moves": "slide"}


@pytest.mark.parametrize("puzzle", ["2x3", GAPS])
def test_a_boards_own_goal_answers_as_a_solver_of_that_goal_does(puzzle):
    solver = retrotable.open(puzzle)
    boards, goals = solver.sample(20, seed=1), solver.sample(20, seed=2)
    paths, distances = solver.paths(boards, goals=goals)
    assert (solver.distances(boards, goals=goals) == distances).all()
    for board, goal, path, distance in zip(boards, goals, paths, distances, strict=True):
        aimed = retrotable.open(puzzle, goal=goal)
        assert solver.distance(board, goal=goal) == aimed.distance(board) == distance
        assert solver.path(board, goal=goal) == aimed.path(board) == path[:distance].tolist()
        assert solver.solve(board, goal=goal) == aimed.solve(board)
        assert solver.check(board, aimed.solve(board), goal=goal).verdict == "right"


def test_many_pairs_in_arrays_agree_with_those_of_mixed_types():
    boards, goals = EIGHT.sample(70_000, seed=1), EIGHT.sample(70_000, seed=2)
    assert (EIGHT.distances(boards, goals=goals) == EIGHT.distances(boards, goals=goals.astype("int64"))).all()
    goals[69_000] = 1
    with pytest.raises(retrotable.InputError, match="goals: board 69000"):
        EIGHT.distances(boards, goals=goals)


def test_a_time_limit_keeps_the_pairs_so_far():
    solver = retrotable.open("8x8", time_limit=0.2)
    goal, far = solver.goal, solver.text(solver.sample(1, seed=1)[0])
    with pytest.raises(retrotable.TimeLimitError) as raised:
        solver.distances([far, goal, far], goals=[far, goal, goal])
    assert (raised.value.answers.tolist(), raised.value.board) == ([0, 0], far)


def test_bad_goals_are_named():
    with pytest.raises(retrotable.InputError, match="2 boards, but 1 goal"):
        EIGHT.distances([EIGHT.goal] * 2, goals=[EIGHT.goal])
    with pytest.raises(retrotable.InputError, match=r"^goals: board 0: "):
        EIGHT.distances([EIGHT.goal], goals=["12"])
    with pytest.raises(retrotable.InputError, match=r"^goal: "):
        EIGHT.solve(EIGHT.goal, goal="12")


def test_a_goal_field_is_never_dropped():
    text = "goal,board\n123456780,120453786\n"
    boards, goals = EIGHT.parse_pairs(text)
    assert (EIGHT.texts(boards), EIGHT.texts(goals)) == (["120453786"], ["123456780"])
    for call in EIGHT.parse, EIGHT.distances:
        with pytest.raises(retrotable.InputError, match="parse_pairs"):
            call(text)


def test_the_preferred_solution_is_the_first_in_that_order():
    original = retrotable.open("eight", prefer="dlru", lowercase=True)
    solver = pickle.loads(pickle.dumps(original)).with_depth(None)
    for board in EIGHT.sample(20, distance=(20, 30), seed=1):
        assert solver.solve(board) == min(EIGHT.all_solutions(board)).lower()
    for puzzle, order in ("eight", "dlr"), ("knights", "dlru"):
        with pytest.raises(retrotable.InputError):
            retrotable.open(puzzle, prefer=order)


def test_a_pickle_with_no_style_still_loads():
    unpickle, (state,) = EIGHT.__reduce__()
    del state["style"]
    assert unpickle(state).solve("283104765") == "ULDR"


def test_claims_and_paths_are_judged():
    for claim in None, "unsolvable", -1, "-1":
        assert EIGHT.check("123456780", claim).verdict == "right"
        assert EIGHT.check("283104765", claim).verdict == "false_claim"
    assert EIGHT.with_depth(3).check("283104765", -1).verdict == "right"
    assert EIGHT.check("283104765", [1, 0, 3, 4]) == ("right", True, 4, None, EIGHT.grade("283104765", "ULDR"), None)


def test_a_board_too_hard_is_still_judged():
    solver = retrotable.open("8x8", time_limit=0.1)
    board = solver.sample(1, seed=1)
    judgement = solver.check(board[0], [255])
    assert judgement[:5] == ("illegal", False, 0, 0, None)
    assert judgement.bound >= solver.lower_bounds(board)[0]


def test_a_quick_solution_says_whether_it_is_shortest():
    assert EIGHT.solve_quickly("283104765") == retrotable.Quick("solved", 4, 4, "ULDR", [1, 0, 3, 4])
    assert EIGHT.solve_quickly("123456780") == retrotable.Quick("unsolvable", None, None, None, None)
    solver = retrotable.open("6x6", time_limit=0.01)
    board = solver.sample(1, seed=1)[0]
    quick = solver.solve_quickly(board)
    assert quick.status == "found" and quick.bound < quick.length == len(quick.moves)
    assert solver.check(board, quick.path).solves
    with pytest.raises(retrotable.InputError, match="effort"):
        solver.solve_quickly(board, effort=0)
