"""The check of `chart`."""

from dataclasses import replace

from simcards.analyses.chart.question import CHART_FILE, Chart
from simcards.commands.job import Checked, Job, rounded_hands
from simcards.commands.specs import ChartSpec
from simcards.sim.support.errors import SimcardsError
from simcards.strategies.catalogue import find, reference_player
from simcards.strategies.charts.keys import find_keys
from simcards.strategies.charts.player import following

_WORK = 60e6  # in hands of `random` at Eights: under a minute on two cores
_WORK_FOR_AN_EDGE = 200e6  # the hands of such a game are shorter than its pace can say


def chart(spec: ChartSpec) -> Job:
    checked = Checked.of(spec)
    checked.require_choices()
    game = checked.game
    keys, careful = find_keys(spec.by, game), reference_player(game)
    read = None if spec.of is None else find(spec.of, game)
    field = find(spec.strategy, game) if spec.strategy else careful
    inside = read or field
    for player in (inside, field):
        if player.is_agent or (player.definition.is_search and not checked.hands):
            raise SimcardsError(f"'{player.label}' is too slow to play so many hands. Name another strategy.")
    lineup = checked.lineup(checked.one_among(inside, field))
    game.try_out(lineup.rules)
    cost = lineup.one_among(following(inside, keys, {}), field).cost * game.pace
    work = _WORK_FOR_AN_EDGE if checked.is_for_an_edge else _WORK
    budget = checked.budget(rounded_hands(work / cost, checked.rules))
    named = {"strategy": spec.strategy and field.argument, "of": read and read.argument}
    spec = replace(spec, by=[key.argument for key in keys] or [""], **named)  # type: ignore[arg-type]
    question = Chart(lineup, budget, keys, inside, field, careful, is_read_off=read is not None)
    return Job(checked.settle(spec, budget), lineup, budget, question, duel=(CHART_FILE, careful.argument))
