"""Two ways to add up many numbers sooner. Neither changes what is computed."""

import math
import os
from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, TypeVar

import numpy as np
from threadpoolctl import ThreadpoolController

from engine.maths.arrays import Floats

if TYPE_CHECKING:
    from concurrent.futures import Executor

Block = TypeVar("Block")
Result = TypeVar("Result")

# A block is small enough to stay in the processor's cache while it is worked on.
BLOCK_POINTS = 65_536
BLOCK_NUMBERS = 2**19
# With fewer blocks, waking a thread takes as long as it saves.
BLOCKS_FOR_THREADS = 4
THREADS = min(os.cpu_count() or 1, 4)
# So many values are multiplied before a logarithm is taken; and in a long array, so many.
SHORT, GROUP = 256, 32
_FROM_THE_START = np.array([0])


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

    return ThreadPoolExecutor(THREADS, "blocks", initializer=use_one_blas_thread)


def use_one_blas_thread() -> None:
    """Each thread that computes calls this: with MKL the limit holds for the caller alone.

    The products here are too thin to gain from BLAS threads, whose spinning starves the window,
    and whose sums come out differently from run to run.
    """
    _blas().limit(limits=1)


@cache
def _blas() -> ThreadpoolController:
    """Finding the libraries takes milliseconds, so it is done once."""
    return ThreadpoolController()


def sum_of_logs(values: Floats) -> float:
    """Σ ln(value), as ln(Π value): one logarithm then serves many points.

    Infinite if a product overflows.
    """
    if values.ndim == 1 and len(values) <= SHORT:
        return math.log(np.multiply.reduceat(values, _FROM_THE_START).item())
    values = values.ravel()
    whole = len(values) - len(values) % GROUP
    products = np.multiply.reduce(values[:whole].reshape(GROUP, -1))
    return float(np.log(products).sum()) + math.log(math.prod(values[whole:].tolist()))
