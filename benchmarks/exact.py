"""Time the exact engine, and the chart and count edges derived from it, on one core."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial
from random import Random
from statistics import median

from bjtrainer import Rules, game_value
from bjtrainer.exact.decision import decision_values
from bjtrainer.exact.warm import warm_up
from bjtrainer.game.cards import count_values, new_pack
from bjtrainer.game.hands import Action
from bjtrainer.game.round import Offer, Round
from bjtrainer.game.shoe import Shoe
from bjtrainer.strategy.basic import basic_chart
from bjtrainer.strategy.counting import CountingHabit, hi_lo
from bjtrainer.strategy.edges import count_edges
from bjtrainer.strategy.indices import Strategy, published_indices

RULES = Rules()
CUT_CARD = 234

COMPILE = """
import time
from bjtrainer.exact.warm import warm_up
start = time.process_time()
warm_up()
print(time.process_time() - start)
"""


def seconds(work: Callable[[], object]) -> float:
    start = time.thread_time()
    work()
    return time.thread_time() - start


def cold_compile() -> float:
    """Only Linux moves the cache for this variable."""
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"XDG_CACHE_HOME": folder}
        return float(subprocess.check_output([sys.executable, "-c", COMPILE], env=environment))


def decision_times(random: Random) -> Iterator[float]:
    """Every decision of one shoe played by the chart, on the cards still undealt."""
    pack = new_pack(RULES.decks)
    random.shuffle(pack)
    shoe, chart = Shoe(pack, CUT_CARD), basic_chart(RULES)
    while not shoe.finished:
        game = Round(RULES, shoe, {1: Decimal(1)})
        game.deal()
        while asked := game.decision:
            if asked.offer is not Offer.PLAY:
                game.act(Action.DECLINE)
                continue
            position = (RULES, asked.values, asked.up, count_values(shoe.undealt), asked.legal)
            yield seconds(
                partial(decision_values, *position, hands_in_box=asked.hands_in_box, peeked=True)
            )
            game.act(chart.play(asked.values, asked.up, asked.legal))


def launch_times(rules: Rules) -> tuple[float, float]:
    """The chart and the edges of a game that no cache holds yet."""
    chart_time = seconds(partial(basic_chart, rules))
    strategy = Strategy(basic_chart(rules), published_indices(rules))
    edges = partial(count_edges, rules, strategy, hi_lo(), CountingHabit(), CUT_CARD)
    return chart_time, seconds(edges)


def report(name: str, times: list[float]) -> None:
    print(f"{name:<16} median {1000 * median(times):9.3f} ms   worst {1000 * max(times):9.3f} ms")


def main() -> None:
    warm_up()
    games = ["6D H17", "6D LS", "6D H17 NDAS RSA", "8D", "6D ENHC ES10"]
    charts, edges = zip(*(launch_times(Rules.parse(game)) for game in games), strict=True)
    report("game_value", [seconds(partial(game_value, RULES)) for _ in range(50)])
    report("decision_values", [t for seed in range(40) for t in decision_times(Random(seed))])
    report("basic_chart", list(charts))
    report("count_edges", list(edges))
    if sys.platform == "linux":
        report("cold compile", [cold_compile() for _ in range(3)])


if __name__ == "__main__":
    main()
