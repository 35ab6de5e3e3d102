"""The tabs of the Bankroll screen."""

from collections.abc import Callable
from functools import partial

from bjtrainer.ui.bankroll.desk import Desk
from bjtrainer.ui.bankroll.folklore.tab import SayingsTab
from bjtrainer.ui.bankroll.games.tab import GamesTab
from bjtrainer.ui.bankroll.kelly.tab import KellyTab
from bjtrainer.ui.bankroll.limits.tab import LimitsTab
from bjtrainer.ui.bankroll.many_days import Dealt
from bjtrainer.ui.bankroll.ramp.tab import RampTab
from bjtrainer.ui.bankroll.risk.tab import RiskTab
from bjtrainer.ui.bankroll.simulate.tab import SimulateTab
from bjtrainer.ui.bankroll.trip.tab import TripTab
from bjtrainer.ui.services import Services
from bjtrainer.ui.tabbed import Tab, TabbedScreen


def bankroll_screen(services: Services) -> TabbedScreen:
    desk, dealt = Desk(services), Dealt()
    tabs: dict[str, Callable[[Services], Tab]] = {
        "Ramp": partial(RampTab, desk=desk),
        "Simulate": partial(SimulateTab, desk=desk),
        "Kelly": KellyTab,
        "Risk": RiskTab,
        "Limits": partial(LimitsTab, dealt=dealt),
        "Games": partial(GamesTab, desk=desk),
        "Trip": TripTab,
        "Sayings": partial(SayingsTab, dealt=dealt),
    }
    return TabbedScreen("Bankroll", tabs, services)
