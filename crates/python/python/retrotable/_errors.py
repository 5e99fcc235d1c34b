class Error(Exception):
    """Something could not be done. The message says why."""


class InputError(Error, ValueError):
    """A board, a definition or a request is wrong."""


class TableError(Error):
    """A table file is missing, damaged or newer than this release."""


class TimeLimitError(Error, TimeoutError):
    """A search ran past its time limit."""
