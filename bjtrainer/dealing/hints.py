"""Hints to the compiler. None of them changes what a kernel does."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numba import types
from numba.extending import intrinsic

# Numba compiles a helper again for each width of integer, and for each constant, that it is given.
whole = cast(Callable[[Any], int], np.int64)

# An unsigned index spares Numba's check for a negative one.
unsigned = cast(Callable[[Any], int], np.uint64)


def _mark_compact(_context: Any, builder: Any, _signature: Any, _arguments: Any) -> None:
    attributes = builder.function.attributes
    attributes.discard("alwaysinline")  # A kernel inherits it from a helper that calls it.
    attributes.add("noinline")
    attributes.add("optsize")


# The kernel that calls this is not copied into its callers, and its loops are not unrolled. They
# seldom turn more than a few times, and unrolling them doubles the time to compile.
stay_compact = cast(Callable[[], None], intrinsic(lambda _: (types.void(), _mark_compact)))
