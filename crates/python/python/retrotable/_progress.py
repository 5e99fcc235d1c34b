import sys


def show(done: int, total: int) -> None:
    """What `progress=True` does: rewrites one line of standard error, which a notebook shows too."""
    print(f"\r{done:,} of {total:,} boards", end="\n" if done == total else "", file=sys.stderr, flush=True)
