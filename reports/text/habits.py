"""How a strategy plays."""

from collections.abc import Iterable

from simcards.analyses.answers import Setup
from simcards.reports.text.naming import strategy_name
from simcards.sim.engine.game import LEARNT
from simcards.sim.support.words import capital
from simcards.strategies.built_in import built_ins
from simcards.strategies.definition import Strategy
from simcards.strategies.labels import Label

_REFERENCE = "The reference player: "
_UNKNOWN = "A strategy of your own. Its docstring would say here how it plays."


def _own_summary(setup: Setup, label: str) -> str | None:
    own = setup.commands.own_players
    known = [name for name in (label, label.removesuffix(Label.of(label).handicap)) if name in own]
    return own[known[0]] if known else None


def _built_in(setup: Setup, label: str) -> Strategy | None:
    if _own_summary(setup, label) is not None:
        return None
    return built_ins(setup.game).get(Label.of(label).name)


def _summary(setup: Setup, label: str) -> str:
    """Nothing for a strategy that has no docstring."""
    if built_in := _built_in(setup, label):
        return setup.rules.cards.worded(capital(built_in._definition.summary.removeprefix(_REFERENCE)))
    return _own_summary(setup, label) or ""


def how_they_play(setup: Setup, labels: Iterable[str]) -> dict[str, str]:
    """A line for each, unless the game has no choices."""
    if not setup.game.reference:
        return {}
    return {strategy_name(label): _summary(setup, label) or _UNKNOWN for label in labels}


def is_chance(setup: Setup, label: str, name: str) -> bool:
    """Whether a parameter says how often a strategy does something."""
    built_in = _built_in(setup, label)
    parameter = built_in._definition.parameters.get(name) if built_in else None
    return bool(parameter and parameter.is_from_0_to_1)


def is_trained_on_demand(setup: Setup, label: str) -> bool:
    return Label.of(label).name == LEARNT and _built_in(setup, label) is not None
