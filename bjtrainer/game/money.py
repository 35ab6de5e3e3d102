"""Money, which is always a Decimal of dollars, and how it is written."""

from decimal import Decimal

CENT = Decimal("0.01")


def to_cents(amount: float | Decimal) -> Decimal:
    """An expected value or other estimate, as money."""
    return Decimal(amount).quantize(CENT)


def dollars(amount: float | Decimal, *, signed: bool = False) -> str:
    """Such as ``$1,250`` or ``−$7.50``; with ``signed``, a gain shows its plus."""
    cents = to_cents(amount)
    digits = f"{abs(cents):,.2f}".removesuffix(".00")
    sign = "−" if cents < 0 else "+" if signed and cents > 0 else ""
    return f"{sign}${digits}"
