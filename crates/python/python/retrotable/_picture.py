from dataclasses import dataclass, field


@dataclass(frozen=True)
class Picture:
    """Boards or a solution, drawn. A notebook shows it, and `svg` is the text for a file."""

    svg: str = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.svg
