from typing import Literal, NamedTuple


class Hint(NamedTuple):
    """A legal move, and where it leads."""

    move: str
    cell: int
    """The move's number, as in a `path`: with one blank, the cell that it moves to."""
    distance: int
    """The distance after the move; -1 if the board is unsolvable."""


class Grade(NamedTuple):
    """How well a player's moves did. Moves are counted from 0, and only those before an illegal one are played."""

    solves: bool
    played: int
    start: int
    """The distance before the first move; -1 if the board is unsolvable."""
    end: int
    """The distance after the last move that was played."""
    wasted: int
    first_mistake: int | None
    illegal: int | None


class Judgement(NamedTuple):
    """What is known of a program's answer. A claim counts as no moves."""

    verdict: Literal["right", "longer", "unfinished", "illegal", "false_claim", "undecided"]
    solves: bool
    played: int
    illegal: int | None
    grade: Grade | None
    """None if the board was too hard for the time limit."""
    bound: int | None
    """In that case, no solution is shorter."""


class Quick(NamedTuple):
    """What a quick search has found out. Only with the status "solved" is its solution proven to be shortest."""

    status: Literal["solved", "found", "unsolvable", "not_found"]
    length: int | None
    bound: int | None
    """No solution is shorter. None if the board is unsolvable."""
    moves: str | None
    path: list[int] | None
