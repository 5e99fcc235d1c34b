from typing import Any


class Error(Exception):
    """Something could not be done. The message says why."""


class InputError(Error, ValueError):
    """A board, a definition or a request is wrong."""


class TableError(Error):
    """A table file is missing, damaged or newer than this release."""


class TimeLimitError(Error, TimeoutError):
    """A search ran past its time limit."""

    board: str | None = None
    """The board that was given up, as text."""
    bound: int | None = None
    """No solution of that board is shorter."""
    answers: Any = None
    """From a batch: what the call would have returned for the boards before that one."""
