"""Rules of thumb about a bankroll, and how far from the truth they are for a game."""

from bjtrainer.bankroll.risk import bankroll_for_risk, lifetime_ruin
from bjtrainer.bankroll.stakes import Stakes

LARGEST_LOSS = 4  # In top bets: a split, with both hands doubled.

_CLOSE, _ROUGH = 1.1, 1.5  # How many times too large or too small a figure may be.


def judge(*claimed_and_true: tuple[float, float]) -> str:
    """One of "holds", "roughly" and "wrong", by the claim that is furthest out."""

    def is_within(times: float) -> bool:
        return all(max(pair) <= times * min(pair) for pair in claimed_and_true)

    return "holds" if is_within(_CLOSE) else "roughly" if is_within(_ROUGH) else "wrong"


def ruin_with(stakes: Stakes, top_bets: float) -> float:
    return lifetime_ruin(*stakes.per_round, top_bets * stakes.performance.top_bet)


def top_bets_needed(stakes: Stakes, risk: float) -> float:
    return stakes.in_top_bets(bankroll_for_risk(*stakes.per_round, risk))


def top_bets_by_saying(risk: float) -> float:
    """The largest expected loss ÷ the risk of ruin."""
    return LARGEST_LOSS / risk
