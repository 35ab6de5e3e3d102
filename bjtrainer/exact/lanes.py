"""Sixteen floats that a kernel works on as one, in the processor's vector registers.

A loop over an array's row would keep its running sum in memory. LLVM splits these vectors into
whatever width the processor has.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types

LANES = 16

# Numba's extension API has no types.
_extending: Any = extending
_types: Any = types

_VECTOR = ir.VectorType(ir.DoubleType(), LANES)


class _LanesType(_types.Type):  # type: ignore[misc]
    pass


_lanes = _LanesType("lanes")


@_extending.register_model(_LanesType)
class _LanesModel(_extending.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


def _intrinsic(typing: Callable[..., Any]) -> Any:
    return _extending.intrinsic(typing)


def _row_pointer(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    rows = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.gep(builder.bitcast(rows.data, _VECTOR.as_pointer()), [arguments[1]])


@_intrinsic
def load(_: Any, rows: Any, row: Any) -> Any:
    """A row of a contiguous float64 array that is ``LANES`` wide."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_row_pointer(context, builder, signature, arguments), align=8)

    return _lanes(rows, _types.intp), generate


@_intrinsic
def store(_: Any, rows: Any, row: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _row_pointer(context, builder, signature, arguments), align=8)
        return context.get_dummy_value()

    return _types.none(rows, _types.intp, lanes), generate


@_intrinsic
def spread(_: Any, number: Any) -> Any:
    """The number in every lane."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), arguments[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))

    return _lanes(_types.float64), generate


def _lane_by_lane(operation: Callable[[Any, Any, Any], Any]) -> Any:
    def typing(_: Any, left: Any, right: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return operation(builder, *arguments)

        return _lanes(left, right), generate

    return _intrinsic(typing)


# "contract" lets a multiplication and an addition fuse into one instruction.
plus = _lane_by_lane(lambda builder, a, b: builder.fadd(a, b, flags=("contract",)))
times = _lane_by_lane(lambda builder, a, b: builder.fmul(a, b, flags=("contract",)))
minus = _lane_by_lane(lambda builder, a, b: builder.fsub(a, b))
over = _lane_by_lane(lambda builder, a, b: builder.fdiv(a, b))
larger = _lane_by_lane(lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))
