"""Boards in Python's own forms, as text for the library's reader."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

Result = TypeVar("Result")


def is_text(source: object) -> bool:
    return isinstance(source, (str, bytes, os.PathLike)) or hasattr(source, "read")


def text_of(source: Any) -> bytes:
    if isinstance(source, os.PathLike):
        with open(source, "rb") as file:
            return file.read()
    if hasattr(source, "read"):
        source = source.read()
    elif not is_text(source):
        source = _written(source)
    return source.encode() if isinstance(source, str) else bytes(source)


def _written(source: Any) -> str:
    import json  # Imports that few calls need wait, so that `import queens` is quick.

    def dumps(value: object) -> str:
        return json.dumps(value, default=_plain, ensure_ascii=False)

    items = _plain(source)
    if not isinstance(items, list):
        return items if isinstance(items, str) else dumps(items)
    items = [item if isinstance(item, (int, list, tuple, str)) or item is None else _plain(item) for item in items]
    if any(isinstance(item, str) and "\n" in item.strip() for item in items):
        return "\n\n".join(item if isinstance(item, str) else dumps(item) for item in items)
    if any(isinstance(item, (list, tuple, dict)) for item in items):
        # The reader would take these for words around the boards.
        for number, item in enumerate(items, 1):
            if not isinstance(item, (list, tuple, dict)) or not item and len(items) > 1:
                raise ValueError(f"item {number} is {item!r}, which is neither a board nor a row")
        if len(items) == len(items[0]) == 1 and isinstance(items[0], (list, tuple)):
            return dumps(items[0])  # One board of size 1, and no matrix.
    return dumps(items)


def _plain(value: Any) -> Any:
    """One level of it, as a text, a number, a list or a dict."""
    if hasattr(value, "_as_text"):
        return value._as_text()
    if type(value).__module__ == "chess":
        return str(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return {_key(key): entry for key, entry in value.items() if entry is not None}
    if isinstance(value, Iterable):
        return list(value)
    if isinstance(value, float):
        return value
    raise TypeError(f"a board is a list, an array, a text or a path, not {type(value).__name__}")


def _key(key: Any) -> Any:
    return key.tolist() if hasattr(key, "tolist") else key


def read_with(source: object, reading: dict[str, Any], attempt: Callable[[bytes, dict[str, Any]], Result]) -> Result:
    """Settles what a text would leave open, as Python does: numbers count from 0 if they can, and rows come first."""
    text = text_of(source)
    if is_text(source):
        return attempt(text, reading)

    def from_base(base: str | None) -> Result:
        try:
            return attempt(text, {**reading, "base": base})
        except ValueError as error:
            if reading["pairs"] or "whether the row or the column" not in str(error):
                raise
        return attempt(text, {**reading, "base": base, "pairs": "row,column"})

    try:
        return from_base(reading["base"] or "0")
    except ValueError:
        if reading["base"]:
            raise
    return from_base(None)
