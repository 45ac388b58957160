"""The shape of a version 1 `.logitlab` file, as msgspec checks it. See docs/files.md."""

import zlib
from typing import Annotated, Any, Literal

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import ArrayLike, NDArray

from engine import limits
from engine.problem.dataset import Names
from engine.problem.settings import Settings
from engine.runs.comparing import MOST_PINS
from engine.runs.run import Ending
from engine.runs.workspace import View

VERSION = 1
Count = Annotated[int, Meta(ge=0, le=limits.MAX_STEPS)]


class Array(Struct, array_like=True):
    """Raw bytes keep every bit of a float, and the checksum shows damage to them."""

    crc32: int
    data: bytes

    @staticmethod
    def of(values: ArrayLike, dtype: str = "<f8") -> "Array":
        data = np.asarray(values, dtype=dtype).tobytes()
        return Array(zlib.crc32(data), data)

    def values(self, *shape: int, dtype: str = "<f8") -> NDArray[Any]:
        if zlib.crc32(self.data) != self.crc32:
            raise ValueError("a checksum does not match")
        return np.frombuffer(self.data, dtype=dtype).reshape(shape)


class Header(Struct):
    format: Literal["logitlab"]
    version: Annotated[int, Meta(ge=1)]


class Strict(Struct, forbid_unknown_fields=True):
    pass


class SavedDataset(Strict):
    parent: Count | None
    edits: Count
    size: Count
    names: Names
    rows: Array | None
    x: Array
    y: Array
    alive: Array


class SavedModel(Strict):
    features: Annotated[int, Meta(ge=1, le=2)]
    degree: Annotated[int, Meta(ge=1, le=limits.MAX_DEGREE)]
    parameters: Array


class SavedSegment(Strict):
    step: Count
    dataset: Count
    settings: Count
    model: SavedModel
    memory: Array | None
    path_start: Count
    cost_start: Count


class SavedState(Strict):
    step: Count
    cost: Annotated[float, Meta(ge=0, le=1.7976931348623157e308)]
    theta: Array
    memory: Array
    gradient: Array


class SavedRun(Strict):
    segments: Annotated[list[SavedSegment], Meta(min_length=1)]
    model: SavedModel
    head: SavedState | None
    checkpoints: list[SavedState]
    sparsity: Annotated[int, Meta(ge=1, le=limits.MAX_STEPS)]
    trace_columns: Annotated[int, Meta(ge=3, le=64)]
    trace: Array
    recent_costs: Array
    ending: Ending | None


class SavedPin(Strict):
    colour: Annotated[int, Meta(ge=0, lt=MOST_PINS)]
    racing: bool
    run: SavedRun


class SavedFile(Header, forbid_unknown_fields=True):
    view: View
    cursor: Count | None
    settings: list[Settings]
    run: SavedRun
    pins: Annotated[list[SavedPin], Meta(max_length=MOST_PINS)]
    datasets: list[SavedDataset]
