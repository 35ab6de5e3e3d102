"""The tabs of the Bankroll screen."""

from collections.abc import Callable
from functools import partial

from bjtrainer.ui.bankroll.desk import Desk
from bjtrainer.ui.bankroll.games.tab import GamesTab
from bjtrainer.ui.bankroll.ramp.tab import RampTab
from bjtrainer.ui.bankroll.simulate.tab import SimulateTab
from bjtrainer.ui.services import Services
from bjtrainer.ui.tabbed import Tab, TabbedScreen


def bankroll_screen(services: Services) -> TabbedScreen:
    desk = Desk(services)
    tabs: dict[str, Callable[[Services], Tab]] = {
        "Ramp": partial(RampTab, desk=desk),
        "Simulate": partial(SimulateTab, desk=desk),
        "Games": partial(GamesTab, desk=desk),
    }
    return TabbedScreen("Bankroll", tabs, services)
