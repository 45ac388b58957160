"""A saved file as JSON text, and back.

One call that encodes or parses a large table would hold the GIL, and with it the window. So a
marker stands in for each table's numbers, which are converted a piece at a time.
"""

import base64
import io
import json
import re
import secrets
from pathlib import Path
from typing import Any

import msgspec

from engine.files.atomic import replacing
from engine.files.schema import SavedFile
from engine.limits import MAX_SAVED_BYTES
from engine.messages import InputError, Progress, tr

# Base 64 turns three bytes into four letters.
PIECE_BYTES, PIECE_LETTERS = 3 * 2**18, 4 * 2**18
TABLE_START = re.compile(rb'"x":\[\d+,"')


def write_json(saved: SavedFile, path: Path, progress: Progress) -> None:
    """Leaves the markers in `saved`."""
    marker = secrets.token_bytes(18)
    tables = [dataset.x.data for dataset in saved.datasets]
    for dataset in saved.datasets:
        dataset.x.data = marker
    *texts, ending = msgspec.json.encode(saved).split(base64.b64encode(marker))
    size = sum(map(len, texts)) + sum(map(len, tables)) * 4 / 3
    if size > MAX_SAVED_BYTES:
        raise InputError(tr("This work is too large to open again. Remove pinned runs, or Reset."))
    with replacing(path) as file:
        for text, table in zip(texts, tables, strict=True):
            file.write(text)
            for start in range(0, len(table), PIECE_BYTES):
                file.write(base64.b64encode(table[start : start + PIECE_BYTES]))
                progress(0.4 + 0.5 * file.tell() / size)
        file.write(ending)
        progress(0.9)


def read_json(path: Path, progress: Progress) -> Any:
    text, marker = path.read_bytes(), secrets.token_hex(12)
    kept: list[bytes] = []
    tables: dict[str, bytes] = {}
    done = end = 0
    while found := TABLE_START.search(text, end):
        start, end = found.end(), text.index(b'"', found.end())
        if end - start > PIECE_LETTERS:
            name = f"{marker}{len(tables)}"
            tables[name] = _decoded(memoryview(text)[start:end], progress)
            kept += [text[done:start], name.encode()]
            done = end

    def with_table(item: dict[str, Any]) -> dict[str, Any]:
        match item:
            case {"x": [crc32, str(name)]} if name in tables:
                item["x"] = [crc32, tables[name]]
        return item

    return json.loads(b"".join([*kept, text[done:]]), object_hook=with_table if tables else None)


def _decoded(letters: memoryview, progress: Progress) -> bytes:
    decoded = io.BytesIO()  # Joining a list of pieces would hold the table twice.
    for start in range(0, len(letters), PIECE_LETTERS):
        decoded.write(base64.b64decode(letters[start : start + PIECE_LETTERS], validate=True))
        progress(0.4 * start / len(letters))
    return decoded.getvalue()
