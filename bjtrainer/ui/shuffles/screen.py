"""The Shuffles screen."""

from bjtrainer.ui.services import Services
from bjtrainer.ui.shuffles.beat.tab import BeatTab
from bjtrainer.ui.shuffles.builder.tab import BuildTab
from bjtrainer.ui.shuffles.dealer.tab import DealerTab
from bjtrainer.ui.shuffles.information import InformationTab
from bjtrainer.ui.shuffles.lessons.tab import LessonsTab
from bjtrainer.ui.shuffles.skill.tab import SkillTab
from bjtrainer.ui.shuffles.watch.tab import WatchTab
from bjtrainer.ui.tabbed import TabbedScreen


def shuffles_screen(services: Services) -> TabbedScreen:
    tabs = {
        "Lessons": LessonsTab,
        "Watch": WatchTab,
        "Information": InformationTab,
        "Beat it?": BeatTab,
        "Skill": SkillTab,
        "Build": BuildTab,
        "Dealer": DealerTab,
    }
    return TabbedScreen("Shuffles", tabs, services)
