"""The shape of a `.logitlab` file, as msgspec checks it. See docs/files.md.

It names no class of the program, so those can change while the format stands still. The view's
keys are those that `engine.view` declares.
"""

import zlib
from typing import Annotated, Any, Literal, cast

import numpy as np
from msgspec import Meta, Struct, defstruct
from numpy.typing import ArrayLike, NDArray

from engine import limits
from engine.view import OPTIONS

VERSION = 3
LARGEST = 1.7976931348623157e308
Finite = Annotated[float, Meta(ge=-LARGEST, le=LARGEST)]
Count = Annotated[int, Meta(ge=0, le=limits.MAX_STEPS)]


class Array(Struct, array_like=True):
    """Raw bytes keep every bit of a float, and the checksum shows damage to them."""

    crc32: int
    data: bytes

    @staticmethod
    def of(values: ArrayLike, dtype: str = "<f8") -> "Array":
        # A view serves as bytes do, and spares a copy of the table.
        data = np.ascontiguousarray(values, dtype=dtype).reshape(-1).view("u1").data
        return Array(zlib.crc32(data), cast(bytes, data))

    def values(self, *shape: int, dtype: str = "<f8") -> NDArray[Any]:
        if zlib.crc32(self.data) != self.crc32:
            raise ValueError("a checksum does not match")
        return np.frombuffer(self.data, dtype=dtype).reshape(shape)


class Header(Struct):
    format: Literal["logitlab"]
    version: Annotated[int, Meta(ge=1)]


class Strict(Struct, forbid_unknown_fields=True):
    pass


class SavedColumn(Strict):
    name: str
    levels: Annotated[tuple[str, ...], Meta(max_length=10_000)]
    unit: str | None = None
    decimal: Literal[".", ","] | None = None


SavedLabelling = tuple[str, str, str, tuple[str, ...], str, tuple[str, ...]]


class SavedNames(Strict):
    columns: Annotated[list[SavedColumn], Meta(min_length=1)]
    label: str
    classes: Annotated[tuple[str, ...], Meta(min_length=2, max_length=limits.MAX_CLASSES)]
    credit: str
    from_table: bool
    squares_yes_no: bool = False
    missing: tuple[str, ...] = ()
    label_position: Count | None = None
    labelling: SavedLabelling = ("", "", "", (), "", ())


class SavedDataset(Strict):
    parent: Count | None
    edits: Count
    size: Count
    names: Count
    rows: Array | None
    x: Array
    y: Array
    alive: Array
    table_rows: Array | None = None
    label_values: Array | None = None


SavedForm = tuple[str, Annotated[tuple[Finite, ...], Meta(max_length=limits.MAX_LEVELS)]]


class SavedSettings(Strict):
    alpha: float = 0.1
    standardize: bool = False
    features: tuple[Count, ...] = (0, 1)
    categories: tuple[Count, ...] = ()
    references: tuple[tuple[Count, Finite], ...] = ()
    interactions: tuple[tuple[Count, Count], ...] = ()
    forms: tuple[tuple[Count, SavedForm], ...] = ()
    where: tuple[tuple[Count, str, Finite], ...] = ()
    degree: int = 1
    loss: str = "cross-entropy"
    lam: float = 0.0
    penalty: str = "l2"
    optimizer: str = "gd"
    batch: int = 0
    holdout: float = 0.0
    holdout_rule: tuple[Count, str, Finite] | None = None
    holdout_table: tuple[str, Count, Count] | None = None
    seed: int = 0
    threshold: float = 0.5
    multiclass: str = "softmax"
    reference_class: int = 0


SavedView: Any = defstruct("SavedView", OPTIONS, bases=(Strict,))


class SavedFeature(Strict):
    column: Count
    name: str
    levels: Annotated[list[tuple[Finite, str]], Meta(max_length=limits.MAX_LEVELS)]
    reference: Finite | None
    shapes: Annotated[tuple[tuple[SavedForm, str], ...], Meta(max_length=limits.MAX_TERMS)] = ()
    reference_band: Count = 0


class SavedTerms(Strict):
    features: Annotated[list[SavedFeature], Meta(min_length=1)]
    degree: Annotated[int, Meta(ge=1, le=limits.MAX_DEGREE)]
    interactions: tuple[tuple[Count, Count], ...]
    yes_no: tuple[Count, ...] = ()
    order: tuple[Count, ...] = ()


class SavedModel(Strict):
    terms: Count
    parameters: Array
    multiclass: str | None = None  # None for two classes


class SavedSegment(Strict):
    step: Count
    dataset: Count
    settings: Count
    terms: Count
    model: SavedModel
    memory: dict[str, Array] | None
    path_start: Count
    cost_start: Count
    by_hand: bool


class SavedState(Strict):
    step: Count
    cost: Annotated[float, Meta(ge=0, le=LARGEST)]
    theta: Array
    memory: dict[str, Array]
    gradient: Array


class SavedRun(Strict):
    segments: Annotated[list[SavedSegment], Meta(min_length=1)]
    model: SavedModel
    head: SavedState | None
    checkpoints: list[SavedState]
    sparsity: Annotated[int, Meta(ge=1, le=limits.MAX_STEPS)]
    trace_columns: Annotated[int, Meta(ge=3, le=limits.MAX_PARAMETERS + 3)]
    trace: Array
    recent_costs: Array
    ending: Literal["converged", "separable", "diverged"] | None


class SavedPin(Strict):
    colour: Annotated[int, Meta(ge=0, lt=8)]
    racing: bool
    run: SavedRun


class SavedFile(Header, forbid_unknown_fields=True):
    view: SavedView
    cursor: Count | None
    settings: list[SavedSettings]
    terms: list[SavedTerms]
    names: list[SavedNames]
    run: SavedRun
    pins: Annotated[list[SavedPin], Meta(max_length=8)]
    datasets: list[SavedDataset]
    code: Annotated[str, Meta(max_length=2 * limits.MAX_TYPED_CODE)] | None = None
