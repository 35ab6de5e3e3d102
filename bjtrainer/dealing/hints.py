"""Hints for LLVM. Without them it copies the rare paths into every draw, and compiles for long."""

from collections.abc import Callable
from typing import Any, cast

from numba import types
from numba.extending import intrinsic


def _hint(*attributes: str) -> Callable[[], None]:
    """A statement that does nothing but give these attributes to the kernel that it is in."""

    def mark(_context: Any, builder: Any, _signature: Any, _arguments: Any) -> None:
        # A kernel inherits this one from the first helper that calls it.
        builder.function.attributes.discard("alwaysinline")
        for attribute in attributes:
            builder.function.attributes.add(attribute)

    return cast(Callable[[], None], intrinsic(lambda _typing: (types.void(), mark)))


stands_alone = _hint("noinline", "optsize")
