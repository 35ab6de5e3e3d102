"""The decorators that compile a function with Numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from bjtrainer.folders import kernel_cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

_numba: Any = numba  # Its options are made at run time, out of a type checker's sight.


def kernel(function: Function) -> Function:
    """Compile on first call, cache on disk, and run without the GIL."""
    package = function.__module__.split(".")[1]
    # Numba reads the folder as it decorates. Other users of Numba in this process keep theirs.
    theirs = _numba.config.CACHE_DIR
    _numba.config.CACHE_DIR = str(kernel_cache_folder(package))
    try:
        return cast(Function, _numba.njit(nogil=True, cache=True, error_model="numpy")(function))
    finally:
        _numba.config.CACHE_DIR = theirs


def helper(function: Function) -> Function:
    """A small function that only kernels call. It is compiled into them."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "forceinline": True}
    return cast(Function, _numba.njit(error_model="numpy", **options)(function))
