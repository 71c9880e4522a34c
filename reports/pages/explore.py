"""The page on which to try switches. All its text is made here; its script only picks what to show."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.analyses.experiments.dead_keys import make_the_same_matches
from simcards.analyses.experiments.match_lengths import match_note
from simcards.analyses.explore.question import Combination, Exploration, keys_of
from simcards.analyses.explore.switches import Toggle, flipped
from simcards.reports.claims import contrast, results
from simcards.reports.claims.findings import Findings, Stalls
from simcards.reports.claims.meanings import fitted
from simcards.reports.claims.number import TableNumber, none_is_clear
from simcards.reports.claims.ranking import HIGHEST, LOWEST, Ranked
from simcards.reports.claims.said import Said, joined
from simcards.reports.common import STARS, cautions, length_in, number_in, one, page, payoffs_in, where
from simcards.reports.page import Page, Section, chart_name, dot_figure
from simcards.reports.sheet import as_sheet
from simcards.reports.text.naming import table_of
from simcards.reports.text.number_format import Unit, units_with_matches
from simcards.sim.engine.game import Rules
from simcards.sim.engine.payoff import POINTS, WIN
from simcards.sim.rulefiles.writing import as_toml
from simcards.sim.rules.keys import MAX_TEXT
from simcards.sim.support.words import counted, listed, printable, tally, uncapital

_CHARTED = ("turns", "minutes", "match_minutes", "win", "points", "skill", "first_seat_edge")


def _unquoted(name: str) -> str:
    return name[1:-1] if name.startswith("“") and name.endswith("”") else name


def _names(toggles: Sequence[Toggle], ticks: Sequence[bool]) -> str:
    return listed(toggle.name for toggle, is_on in zip(toggles, ticks, strict=True) if is_on)


def _key(ticks: Sequence[bool]) -> str:
    return "".join("1" if is_on else "0" for is_on in ticks)


def _change_in_words(unit: Unit, change: TableNumber) -> str:
    if change.finding:
        return unit.change.value(change)
    return "too few hands" if change.is_hardly_measured else "none clear"


class _Board:
    """The data of the page's script."""

    def __init__(self, setup: Setup, answer: Exploration) -> None:
        self._setup, self._answer = setup, answer
        self._lines: dict[str, int] = {}
        self._units = units_with_matches(setup)
        self._figures = dict(list(answer.explore.groupby("switches", sort=False)))
        self._changes = {} if answer.differences is None else dict(list(answer.differences.groupby("switches")))
        self._rules = {tuple(one.ticks): one.rules_from(setup.rules) for one in answer.combinations if not one.refused}

    def _places(self, lines: Sequence[str]) -> list[int]:
        """Each line is kept once, since most are the same in every combination."""
        return [self._lines.setdefault(line, len(self._lines)) for line in lines]

    def _remarks(self, ticks: tuple[bool, ...], rules: Rules) -> list[str]:
        game, start = rules.game, self._setup.rules
        said = []
        for place, toggle in enumerate(self._answer.toggles):
            without = self._rules.get(flipped(ticks, place))
            if ticks[place] and without and make_the_same_matches(rules, without):
                said.append(f"Here {toggle.name} changes nothing.")
        if game.packs(rules) != game.packs(start):
            said.append(f"This game takes {counted(game.packs(rules), 'pack')}, and the figures include that.")
        return said

    def _cells(self, switches: str) -> dict[str, dict[str, Any]]:
        changes = contrast.by_metric(self._changes[switches]) if switches in self._changes else {}
        cells = {}
        for row in self._figures[switches].itertuples():
            unit, change = self._units[row.metric], changes.get(row.metric)
            cells[row.metric] = {
                "estimate": None if math.isnan(row.estimate) else row.estimate,
                "value": unit.value(row),
                "interval": unit.interval(row),
                "change": _change_in_words(unit, change) if change else "",
            }
        return cells

    def _combination(self, stored: Combination) -> dict[str, object]:
        if stored.refused:
            return {"refused": printable(stored.refused)}
        toggles, ticks = self._answer.toggles, tuple(stored.ticks)
        switches, names, rules = str(keys_of(toggles, ticks)["switches"]), _names(toggles, ticks), self._rules[ticks]
        figures = self._figures[switches]
        own = [] if self._setup.has_rivals else results.sentences("", figures)
        said = [*own, _length(figures).as_sentence(), *Stalls.of(where(figures, metric="stalled")).sentences]
        if names:
            said += contrast.sentences(f"Switching on {names}", self._changes[switches])
            rules = replace(rules, title=f"{rules.title}, with {names}"[:MAX_TEXT], description="")
        words = rules.game.describe(rules)
        return {
            "said": [printable(str(sentence)) for sentence in [*said, *self._remarks(ticks, rules)]],
            "cells": self._cells(switches),
            "words": [[heading, self._places(list(map(printable, lines)))] for heading, lines in words.items()],
            "sheet": self._places(as_sheet(rules, words).split("\n")),
            "file": self._places(as_toml(rules).split("\n")),
        }

    def data(self) -> dict[str, object]:
        combinations = {_key(stored.ticks): self._combination(stored) for stored in self._answer.combinations}
        measured = set(self._answer.explore.metric)
        return {
            "switches": [
                {
                    "name": printable(_unquoted(one.name)),
                    "meaning": "" if one.name.startswith("“") else printable(one.meaning),
                }
                for one in self._answer.toggles
            ],
            "metrics": [
                {"name": name, "label": unit.label, "meaning": unit.meaning, "isCharted": name in _CHARTED}
                for name, unit in self._units.items()
                if name in measured
            ],
            "combinations": combinations,
            "lines": list(self._lines),
        }


def _length(rows: pd.DataFrame) -> Said:
    if "turns" not in contrast.by_metric(rows):
        return Said("too few hands end to give their length")
    said, match = "a hand lasts about " + length_in(rows), contrast.by_metric(rows).get("match_minutes")
    return said + ", and a whole match about " + match.size() if match else said


def _ticked(answer: Exploration, rows: pd.DataFrame) -> str:
    return _names(answer.toggles, [rows[toggle.text].iloc[0] for toggle in answer.toggles])


def _stalls(answer: Exploration) -> Stalls:
    """Of all combinations. They spoil the answer only if the game with no switch on stalls too."""
    rows = where(answer.explore, metric="stalled")

    def switched_on(row: Any) -> str:
        return f"with {_ticked(answer, where(rows, switches=row.switches)) or 'no switch'} on"

    stalls = Stalls.of(rows, switched_on)
    return replace(stalls, share=min(stalls.share, one(rows, switches="").estimate))


class _Aim(NamedTuple):
    metric: str
    sign: int
    utmost: str  # for a combination that is clearly ahead of all others
    somewhat: str


_QUICKER = _Aim("minutes", LOWEST, "the quickest hands", "quicker hands")
_FEWER_TURNS = _Aim("turns", LOWEST, "the fewest turns", "fewer turns")
_LONGER = _Aim("minutes", HIGHEST, "the longest hands", "longer hands")
_MORE_TURNS = _Aim("turns", HIGHEST, "the most turns", "more turns")
_SKILL = _Aim("skill", HIGHEST, "the most skill", "more skill")


def _effect(aim: _Aim, changes: contrast.Changes) -> Said:
    if aim == _SKILL:
        return "that " + contrast.for_an_edge("skill", changes["skill"])
    if aim.metric in (WIN, POINTS):
        return "that " + joined(contrast.for_a_result(changes[aim.metric]))
    if changes["turns"].finding:
        return "hands get " + contrast.longer_by(changes)
    return "hands get about " + changes["minutes"].longer_or_shorter()


def _advice(answer: Exploration, aim: _Aim) -> list[Said]:
    """On the combination that clearly goes furthest this way, if any does. Of level ones, the simplest."""
    if answer.differences is None:
        return []
    rows = where(answer.differences, metric=aim.metric)
    clear = rows[rows.finding & (aim.sign * rows.estimate > 0)]
    if clear.empty:
        return []
    switches_on = rows[[toggle.text for toggle in answer.toggles]].sum(axis=1)
    simplest = min(Ranked.of(clear, aim.sign).leaders, key=lambda row: switches_on[row.Index])
    purpose = TableNumber.of(simplest).direction(aim.somewhat, aim.somewhat)
    ranked = Ranked.of(rows, aim.sign)
    if ranked.has_clear_first and ranked.first.Index == simplest.Index:
        purpose = ranked.first_is(aim.utmost)
    changes = where(answer.differences, switches=simplest.switches)
    effect = _effect(aim, contrast.by_metric(changes))
    match = contrast.by_metric(changes).get("match_minutes")
    if aim.metric in ("turns", "minutes") and match and match.finding:
        effect += ", and a whole match gets about " + match.longer_or_shorter()
    return ["For " + purpose + f", switch on {_ticked(answer, changes)}: " + effect + "."]


def _on_the_aim(setup: Setup, answer: Exploration) -> list[Said]:
    """Among rivals, no rule changes how often somebody wins."""
    payoff = setup.payoff
    if setup.has_rivals and not payoff.is_points:
        return []
    more = _Aim(payoff.metric, HIGHEST, f"the most {payoff.plural}", f"more {payoff.plural}")
    fewer = _Aim(payoff.metric, LOWEST, f"the fewest {payoff.plural}", f"fewer {payoff.plural}")
    if setup.points_in > 1 and payoff.sign > 0:  # "more bets" would be misread
        more = _Aim(POINTS, HIGHEST, "the best odds", "better odds")
        fewer = _Aim(POINTS, LOWEST, "the worst odds", "worse odds")
    return [*_advice(answer, more), *_advice(answer, fewer)]


def _against_the_game(setup: Setup, answer: Exploration) -> list[Said]:
    as_it_is = results.sentences("with no switch on, ", where(answer.explore, switches=""))
    advice = _on_the_aim(setup, answer)
    if not advice and answer.differences is not None:
        changes = payoffs_in(setup, answer.differences)
        what = f"changes {results.topic(number_in(changes))}"
        untold = f"It is open whether any combination {what}"
        advice = [none_is_clear(changes, f"No combination clearly {what}", untold) + "."]
    return [*as_it_is, *advice]


def _findings(setup: Setup, answer: Exploration) -> Findings:
    as_it_is = "With no switch on, " + _length(where(answer.explore, switches="")) + "."
    on_length = _advice(answer, _QUICKER) or _advice(answer, _FEWER_TURNS)
    on_length += _advice(answer, _LONGER) or _advice(answer, _MORE_TURNS)
    if not on_length and answer.differences is not None:
        turns = where(answer.differences, metric="turns")
        untold = "It is open whether any combination changes the length of a hand"
        on_length = [none_is_clear(turns, "No combination clearly changes the length of a hand", untold) + "."]
    hint = Said("Tick the boxes below to try any combination, and to download its rules.")
    if not setup.has_rivals:
        return Findings(_against_the_game(setup, answer), [hint, *on_length], _stalls(answer))
    further = [*_on_the_aim(setup, answer), *_advice(answer, _SKILL), hint]
    return Findings([as_it_is, *on_length], further, _stalls(answer))


def _alone(setup: Setup, answer: Exploration) -> Section:
    section = Section("Each switch alone")
    if answer.differences is None:
        return section
    columns = {toggle.text: _unquoted(toggle.name) for toggle in answer.toggles}
    single = answer.differences[answer.differences[list(columns)].sum(axis=1) == 1]
    for metric, unit in units_with_matches(setup).items():
        rows = where(single, metric=metric).iloc[::-1]
        if len(rows) and metric in (*_CHARTED, *setup.commands.own_metrics):
            label = f"What the switch adds to {uncapital(unit.label)}"
            added = Unit(label, unit.share, True, short_label="It adds", hands=unit.hands)
            labels, name = [columns[text] for text in rows.switches], chart_name("explore", metric)
            section.figures.append(dot_figure(unit.label, "Switch", labels, rows, added, name=name))
    section.text = [f"Each is set against the game with no switch on. {STARS}"] if section.figures else []
    return section


def build(setup: Setup, answer: Exploration) -> Page:
    setup = fitted(setup, answer)
    alone = _alone(setup, answer)
    refused = [f"The rules refuse {tally(len(answer.refused), 'combination')}."] if len(answer.refused) else []
    method = "All combinations get the same deals, where the deck allows. One with very long hands gets fewer of them."
    played = [one.rules_from(setup.rules) for one in answer.combinations if not one.refused]
    of_matches = [] if where(answer.explore, metric="match_minutes").empty else [match_note(played)]
    made = page(
        setup,
        "What do these house rules change?",
        _findings(setup, answer),
        [alone],
        notes=[*refused, *of_matches, *cautions(answer)],
        methods=[method],
        summary=alone.figures[0].table if alone.figures else None,
        scope=f"{tally(len(answer.combinations), 'combination')}, {table_of(setup)}",
        glossary=True,
        players=[*setup.labels, *filter(None, [setup.careful])],
        rules_title="The rules with no switch on",
    )
    return replace(made, board=_Board(setup, answer).data())
