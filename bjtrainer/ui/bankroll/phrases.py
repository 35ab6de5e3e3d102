"""How results and lengths of play are written in a sentence."""

from bjtrainer.ui.bankroll.wording import money


def gain_text(amount: float) -> str:
    return money(amount, signed=True)


def hours_text(hours: float) -> str:
    return f"{hours:,g} {'hour' if hours == 1 else 'hours'}"
