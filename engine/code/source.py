"""A student's code as text: typed, or read from a script or a notebook."""

import json
from dataclasses import dataclass
from pathlib import Path

from engine.limits import MAX_CODE_FILE_BYTES
from engine.messages import InputError, tr, unreadable

SUFFIXES = (".py", ".ipynb")


@dataclass(frozen=True)
class Source:
    cells: tuple[str, ...]  # A script is one cell. A notebook's text cells are empty.
    is_notebook: bool = False
    folder: Path | None = None  # where the files beside it are


def read_source(path: Path) -> Source:
    if path.suffix.lower() not in SUFFIXES:
        message = tr("“{name}” is not a .py file or an .ipynb notebook.")
        raise InputError(message.format(name=path.name))
    try:
        size = path.stat().st_size
        data = path.read_bytes() if size <= MAX_CODE_FILE_BYTES and path.is_file() else b""
    except OSError as error:
        raise unreadable(path.name, error) from error
    if size > MAX_CODE_FILE_BYTES:
        message = tr("“{name}” is over {most} MB. If it is a notebook, clear its outputs.")
        raise InputError(message.format(name=path.name, most=MAX_CODE_FILE_BYTES // 10**6))
    is_notebook = path.suffix.lower() == ".ipynb"
    cells = notebook_cells(data, path.name) if is_notebook else (decoded(data, path.name),)
    return Source(cells, is_notebook, path.resolve().parent)


def decoded(data: bytes, name: str) -> str:
    try:
        text = data.decode("utf-8")
    except UnicodeDecodeError:
        from engine.tables.reading.text import find_encoding

        try:
            text = data.decode(find_encoding(data), errors="replace")
        except InputError as error:
            raise InputError(tr("“{name}” is not text.").format(name=name)) from error
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def notebook_cells(data: bytes, name: str) -> tuple[str, ...]:
    try:
        cells = json.loads(decoded(data, name))["cells"]
        texts = ("".join(cell["source"]) if cell["cell_type"] == "code" else "" for cell in cells)
        return tuple(map(writable, texts))
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        message = tr("“{name}” is damaged, or is not a Jupyter notebook.")
        raise InputError(message.format(name=name)) from error


def writable(text: str) -> str:
    """JSON, an input method and a file's name can each hold half a character, as no file can."""
    return text.encode(errors="replace").decode()
