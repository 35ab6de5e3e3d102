"""Shares out the cloth, so that no hand or label lies on another."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from bjtrainer.game.events import DEALER, Spot
from bjtrainer.ui.table.felt.cloth import Cloth, LaidHand
from bjtrainer.ui.table.felt.fan import ASPECT, LEAST_PLAIN_WIDTH, TIGHT_STEP, Fan, Style, best_fan
from bjtrainer.ui.table.felt.plan import LEAST_SHARE, Plan

_DEALER_STYLE = Style(82, steps=(1.1, 0.8, 0.6, 0.45))
_LABEL_ROOM = 196


class Lie(NamedTuple):
    """How a hand lies: its fan, the margin for its frame, and the room for its label."""

    fan: Fan
    centre: QPointF
    margin: float
    label_room: QRectF

    @property
    def bounds(self) -> QRectF:
        """The label's room and all below it, down to the foot of the frame."""
        foot = self.centre.y() + self.fan.extent[1] / 2 + self.margin
        return self.label_room.adjusted(1, -3, -1, foot - self.label_room.bottom() + 1)


def lay_out(cloth: Cloth, plan: Plan) -> dict[Spot, Lie]:
    lies = {DEALER: _lay_dealer(cloth.dealer, plan)} if cloth.dealer.cards else {}
    for box, room in _rooms(cloth, plan).items():
        hands = cloth.boxes.get(box)
        if hands and hands[0].cards:
            for place, lie in enumerate(_lay_box(hands, room, plan, box)):
                lies[Spot(box, place)] = lie
    return lies


def _lay_dealer(hand: LaidHand, plan: Plan) -> Lie:
    room = plan.dealer_room
    fan = best_fan(len(hand.cards), False, _DEALER_STYLE, room.width(), room.height())
    left, right = plan.tray.x() + 120, room.center().x() - fan.width / 2 - 10
    return Lie(fan, room.center(), 0, QRectF(left, room.center().y() - 13, right - left, 26))


def _want(hand: LaidHand, plan: Plan) -> float:
    """The width that a hand would like."""
    later_cards = max(len(hand.cards) - 1, 1)
    last_card = ASPECT if hand.double else 1
    return plan.card_width * (last_card + max(later_cards * TIGHT_STEP, 0.55)) + 24


def _rooms(cloth: Cloth, plan: Plan) -> dict[int, QRectF]:
    """Each box's share. A crowded box borrows from its neighbours, but stays by its circle."""
    boxes = range(1, plan.boxes + 1)
    wants = {
        box: max(sum(_want(hand, plan) for hand in cloth.boxes.get(box, ())), _LABEL_ROOM)
        for box in boxes
    }
    borders = [plan.width, *(_border(plan, *pair, wants) for pair in pairwise(boxes)), 0]
    rooms = {}
    for box, (right, left) in zip(boxes, pairwise(borders), strict=True):
        circle = plan.circle(box)
        floor = circle.y() - plan.circle_radius - 3
        edge = plan.half_width(floor)
        left, right = max(left, plan.middle - edge), min(right, plan.middle + edge)
        width = min(wants[box], right - left)
        left = _clamp(circle.x() - width / 2, left, right - width)
        ceiling = plan.ceiling(left, left + width)
        rooms[box] = QRectF(left, ceiling, width, floor - ceiling)
    return rooms


def _border(plan: Plan, right_box: int, left_box: int, wants: dict[int, float]) -> float:
    left, right = plan.circle(left_box), plan.circle(right_box)
    share = wants[left_box] / (wants[left_box] + wants[right_box])
    # The outer circle stands higher, level with the inner box's cards, and so do its captions.
    least = LEAST_SHARE * plan.pitch
    captioned = max(least, plan.caption_reach)
    return _clamp(
        left.x() + share * plan.pitch,
        left.x() + (captioned if left.y() < right.y() - 1 else least),
        right.x() - (captioned if right.y() < left.y() - 1 else least),
    )


def _lay_box(hands: Sequence[LaidHand], room: QRectF, plan: Plan, box: int) -> list[Lie]:
    steps = (0.52, 0.42) if plan.boxes > 2 else (0.66, 0.52, 0.42)
    if len(hands) == 1:
        style = Style(plan.card_width, steps, plan.tilt(box), rise=0.06)
        return [_lay_hand(hands[0], room, style, plan.circle(box).x())]
    largest = _lay_split(hands, room, Style(plan.card_width, steps), plan)
    matching = max(_smallest(largest), LEAST_PLAIN_WIDTH)
    return _lay_split(hands, room, Style(matching, steps), plan)


def _lay_split(hands: Sequence[LaidHand], room: QRectF, style: Style, plan: Plan) -> list[Lie]:
    in_one_row = _lay_row(hands, room, style, plan)
    half = room.height() / 2
    first = len(hands) // 2
    in_two_rows = [
        *_lay_row(hands[:first], room.adjusted(0, 0, 0, -half), style, plan),
        *_lay_row(hands[first:], room.adjusted(0, half, 0, 0), style, plan),
    ]
    return in_two_rows if _smallest(in_two_rows) > 1.15 * _smallest(in_one_row) else in_one_row


def _smallest(lies: Sequence[Lie]) -> float:
    return min(lie.fan.card_width for lie in lies)


def _lay_row(hands: Sequence[LaidHand], room: QRectF, style: Style, plan: Plan) -> list[Lie]:
    """Hands are played from the viewer's right, as boxes are."""
    wants = [_want(hand, plan) for hand in hands]
    lies, right = [], room.right()
    for hand, want in zip(hands, wants, strict=True):
        width = room.width() * want / sum(wants)
        right -= width
        cell = QRectF(right, room.top(), width, room.height())
        lies.append(_lay_hand(hand, cell, style, cell.center().x()))
    return lies


def _lay_hand(hand: LaidHand, cell: QRectF, style: Style, near: float) -> Lie:
    """The fan stands on the cell's floor, as close to ``near`` as it can, under its label."""
    cramped = cell.width() < 100 or cell.height() < 120
    margin, label = (3, 17) if cramped else (7, 24)
    inner = cell.adjusted(margin + 1, label + margin / 2 + 1, -margin - 1, -margin)
    fan = best_fan(len(hand.cards), bool(hand.double), style, inner.width(), inner.height())
    width, height = fan.extent
    x = _clamp(near, inner.left() + width / 2, inner.right() - width / 2)
    label_top = inner.bottom() - height - margin / 2 - label
    label_room = QRectF(cell.left() + 1, label_top, cell.width() - 2, label)
    return Lie(fan, QPointF(x, inner.bottom() - height / 2), margin, label_room)


def _clamp(value: float, least: float, most: float) -> float:
    return max(least, min(value, most))
