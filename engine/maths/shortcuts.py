"""Two ways to add up many numbers sooner. Neither changes what is computed."""

import math
import os
from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from engine.maths.arrays import Floats

if TYPE_CHECKING:
    from concurrent.futures import Executor

Block = TypeVar("Block")
Result = TypeVar("Result")

# A block is small enough to stay in the processor's cache while it is worked on.
BLOCK_POINTS = 32_768
BLOCK_NUMBERS = 2**18
# With fewer blocks, waking a thread takes as long as it saves.
BLOCKS_FOR_THREADS = 6
THREADS = min(os.cpu_count() or 1, 4)
GROUP = 256
_GROUP_STARTS = np.arange(0, BLOCK_POINTS, GROUP)
_ONE_GROUP = _GROUP_STARTS[:1]


def block_slices(points: int, rows: int) -> list[slice]:
    """Cuts this many points, of this many numbers each, into blocks of about equal size."""
    blocks = math.ceil(points / min(BLOCK_POINTS, max(BLOCK_NUMBERS // rows, 1)))
    size = math.ceil(points / blocks) if points else 1
    return [slice(start, start + size) for start in range(0, points, size)]


def each_block(work: Callable[[Block], Result], blocks: Sequence[Block]) -> list[Result]:
    """`work` on each block. The results keep their order, so a sum is the same on any cores."""
    if len(blocks) < BLOCKS_FOR_THREADS:
        return [work(block) for block in blocks]
    waiting, results = iter(range(len(blocks))), {}
    warnings = np.geterr()

    def take_blocks() -> None:
        with np.errstate(**warnings):
            for index in waiting:
                results[index] = work(blocks[index])

    helpers = [_threads().submit(take_blocks) for _ in range(THREADS - 1)]
    take_blocks()
    for helper in helpers:
        if not helper.cancel():  # One that never began has nothing left to do.
            helper.result()
    return [results[index] for index in range(len(blocks))]


@cache
def _threads() -> "Executor":
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(THREADS, "blocks")


def sum_of_logs(values: Floats) -> float:
    """Σ ln(value) over one block, as ln(Π value): one logarithm then serves many points.

    Infinite if a product overflows.
    """
    if len(values) <= GROUP:
        return math.log(np.multiply.reduceat(values, _ONE_GROUP).item())
    products = np.multiply.reduceat(values, _GROUP_STARTS[: math.ceil(len(values) / GROUP)])
    return math.fsum(map(math.log, products.tolist()))
