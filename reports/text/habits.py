"""How a strategy plays, and what a reader should copy from it."""

import re
from collections.abc import Iterable

from simcards.analyses.answers import Setup
from simcards.analyses.sweep.grid import bare_label
from simcards.reports.text.naming import strategy_name
from simcards.sim.support.toml_reading import read_value
from simcards.sim.support.words import capital, listed, uncapital
from simcards.strategies.built_in import built_ins
from simcards.strategies.definition import Strategy

_REFERENCE = "The reference player: "
_UNKNOWN = "A strategy of your own. Its docstring would say here how it plays."
_MOST_HABITS = 3


def _own_summary(setup: Setup, label: str) -> str | None:
    own = setup.commands.own_players
    known = [name for name in (label, label.rpartition(" (")[0]) if name in own]  # a match adds a player's handicap
    return own[known[0]] if known else None


def _built_in(setup: Setup, label: str) -> Strategy | None:
    if _own_summary(setup, label) is not None:
        return None
    return built_ins(setup.game).get(bare_label(label).removesuffix(" #2").strip())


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


def readiness(setup: Setup, label: str, name: str, meaning: str, values: tuple[float, float]) -> str:
    """`less ready to challenge`, of a strategy with the first value of a parameter against one with the second."""
    value, other = values
    said = f"{'more' if value > other else 'less'} ready to {setup.rules.cards.worded(meaning)}"
    built_in = _built_in(setup, label)
    parameter = built_in._definition.parameters.get(name) if built_in else None
    is_chance = parameter and parameter.is_from_0_to_1
    return f"{said} ({value:.0%} of the time, not {other:.0%})" if is_chance else said


def _settings(label: str) -> dict[str, float]:
    """Those in its brackets."""
    values = {name: read_value(text.lower()) for name, text in re.findall(r"(\w+)=([^,()]+)", label)}
    return {name: value for name, value in values.items() if isinstance(value, (int, float))}


def _differences(setup: Setup, label: str, other: str) -> list[str]:
    """Between two settings of one strategy."""
    built_in = _built_in(setup, label)
    defaults = built_in.parameters if built_in else {}
    mine, others = ({**defaults, **_settings(one)} for one in (label, other))
    said = []
    for name in mine | others:
        if mine.get(name) == others.get(name):
            continue
        if built_in:
            meaning = built_in._definition.parameters[name].meaning
            said.append(f"is {readiness(setup, label, name, meaning, (mine[name], others[name]))}")
        else:
            said.append(f"sets {name.replace('_', ' ')} to {f'{mine[name]:g}' if name in mine else 'its default'}")
    return said


def what_to_copy(setup: Setup, label: str, rival: str) -> str:
    """A docstring may not fit a strategy's settings, so one that has any is told by them."""
    name, plain_form = strategy_name(label), bare_label(label).strip()
    if plain_form == "search" and bare_label(rival).strip() != "search" and _built_in(setup, label):
        return f"No person can copy {name}, which plays each move out many times. Replay its hands to see what it does."
    like = rival if bare_label(rival).strip() == plain_form else plain_form
    if differences := _differences(setup, label, like):
        more = ["differs in other settings too"] if len(differences) > _MOST_HABITS else []
        return (
            f"What to copy from {name}: unlike {strategy_name(like)}, it {listed(differences[:_MOST_HABITS] + more)}."
        )
    summary = _summary(setup, label).split(". ")[0].removesuffix(".")
    if not summary:
        return f"To see what to copy from {name}, read its code or replay its hands."
    if re.match(r"[A-Z][a-z]+[^s]s\b", summary) and not summary.startswith(("This ", "Always ")):
        return f"What to copy from {name}: it {uncapital(summary)}."
    return f"What to copy from {name}: “{summary}”."
