"""A definition that is a dict, as the TOML that the library reads. The library alone judges what it says."""

import json
from collections.abc import Mapping

from ._errors import InputError

# A definition nests only a few levels deep. The limit stops a list that holds itself.
MAX_LEVELS = 10


def document(definition: Mapping[object, object]) -> str:
    """A key whose value is None is left out."""
    return "\n".join(entry(key, value, 1) for key, value in definition.items() if value is not None)


def entry(key: object, value: object, level: int) -> str:
    return f"{string(str(key))} = {inline(value, level)}"


def inline(value: object, level: int) -> str:
    if level > MAX_LEVELS:
        raise InputError("the definition is nested too deeply")
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        value = value.tolist()
    if isinstance(value, str):
        return string(value)
    if isinstance(value, bool | int | float):
        return str(value).lower()
    if isinstance(value, Mapping):
        return "{" + ", ".join(entry(key, item, level + 1) for key, item in value.items()) + "}"
    if isinstance(value, list | tuple | range):
        return "[" + ", ".join(inline(item, level + 1) for item in value) + "]"
    raise InputError(f"a definition holds text, numbers, lists and dicts, not {type(value).__name__}")


def string(text: str) -> str:
    # TOML has JSON's escapes, but no surrogate pairs, and it also escapes the delete character.
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")
