"""Exact answers for puzzles of pieces on cells, from precomputed tables.

>>> import retrotable
>>> retrotable.open("eight").distance("283104765")
4
"""

from ._errors import Error, InputError, TableError, TimeLimitError
from ._picture import Picture
from ._records import Grade, Hint, Judgement, Quick
from ._retrotable import Solver, __version__, open

__all__ = [
    "Error",
    "Grade",
    "Hint",
    "InputError",
    "Judgement",
    "Picture",
    "Quick",
    "Solver",
    "TableError",
    "TimeLimitError",
    "__version__",
    "open",
]
