"""The findings and charts of `match` where it tells of an evening: with a bankroll, or in a game without rivals."""

from dataclasses import dataclass, replace

import pandas as pd

from simcards.analyses.answers import Setup
from simcards.analyses.match.evening_sums import counts_points
from simcards.analyses.match.question import MatchOutcome, side_labels
from simcards.reports.charts.winnings import winnings
from simcards.reports.claims.findings import Findings, Stalls
from simcards.reports.claims.number import TableNumber
from simcards.reports.claims.said import Claim, ClaimKind, Said, given
from simcards.reports.common import length_in, number_in, page, time_note, where
from simcards.reports.page import Figure, Page, Section, TextTable, dot_figure
from simcards.reports.text import plain
from simcards.reports.text.naming import strategy_name
from simcards.reports.text.number_format import Unit
from simcards.sim.support.words import capital, listed, tally

_RUINED = Unit("Evenings that end in ruin", share=True, short_label="Ruined")
_SHARE = Unit("", share=True)
_PERCENTILES = {5: "19 in 20 end with at least", 50: "the middle one ends with", 95: "19 in 20 end with at most"}


def side_name(label: str) -> str:
    """`counter`, or `counter and random` for partners who differ."""
    return listed(map(strategy_name, dict.fromkeys(label.split(" + "))))


def _of_evenings(share: TableNumber) -> TableNumber:
    quantity = replace(share.meaning.quantity, noun="evening")
    return replace(share, meaning=replace(share.meaning, quantity=quantity))


def _claim(kind: ClaimKind, words: str, number: TableNumber) -> Said:
    return Said.claiming(Claim(kind, words, (number.meaning.source,)))


@dataclass(frozen=True)
class _Wording:
    setup: Setup
    answer: MatchOutcome

    @property
    def winnings(self) -> pd.DataFrame:
        assert self.answer.winnings is not None
        return self.answer.winnings

    @property
    def labels(self) -> list[str]:
        return list(dict.fromkeys(self.winnings.strategy))

    @property
    def unit(self) -> str:
        """In the plural."""
        return self.setup.rules.scoring.unit if counts_points(self.setup.rules) else "wins"

    @property
    def is_money(self) -> bool:
        """Whether one can end behind, so that a score is a gain or a loss."""
        can_lose = self.answer.bankroll is not None or (self.winnings.score < 0).any()
        return self.answer.endings is not None and bool(can_lose)

    @property
    def bankroll(self) -> str:
        amount = self.answer.bankroll
        return f"{amount:,.12g} {self.unit.removesuffix('s') if amount == 1 else self.unit}"

    def _amount(self, number: TableNumber) -> Said:
        """`2.5 wins`, whatever the sign. A score that is known exactly keeps its half."""
        nearest = round(number.estimate) if number.low == number.high else None
        return _claim(ClaimKind.SIZE, plain.points(number, self.unit, nearest), number)

    def _result(self, number: TableNumber) -> Said:
        if self.is_money and number.estimate:
            return ("a loss of " if number.estimate < 0 else "a gain of ") + self._amount(number)
        return ("−" if number.estimate < 0 else "") + self._amount(number)

    def who(self, label: str) -> str:
        setup = self.setup
        if not setup.game.reference:
            return f"{'each' if setup.rules.has_rivals else 'the'} {'team' if setup.has_teams else 'player'}"
        name, is_one = side_name(label), side_labels(setup.rules, setup.labels).count(label) <= 1
        if setup.has_teams:
            return f"{'the' if is_one else 'each'} team of {name}"
        return name if is_one else f"each {name} player"

    def ruin(self, label: str) -> Said:
        chance = _of_evenings(number_in(self.answer.ruin, strategy=label))
        who = "With a bankroll of " + given(self.bankroll) + f", {self.who(label)} "
        if chance.estimate:
            return who + "is ruined in " + chance.size() + "."
        return who + "was never ruined here, so ruin very likely comes in at most " + chance.at_most() + "."

    def mean(self, label: str) -> Said:
        mean, who = number_in(self.answer.evening, strategy=label), self.who(label)
        if not self.is_money:
            return f"On average, an evening brings {who} " + self._result(mean) + "."
        if mean.finding:
            return f"On average, {who} " + mean.direction("wins", "loses") + " " + self._amount(mean) + " an evening."
        most = _claim(ClaimKind.AT_MOST, plain.points(plain.could_hide(mean), self.unit), mean)
        doubt = mean.unclear("cannot be told from luck") + ", and is at most " + most
        return f"What {who} wins or loses on average " + doubt + " an evening."

    def spread(self, label: str) -> list[Said]:
        bad, good = (number_in(self.answer.spread, strategy=label, percentile=percent) for percent in (5, 95))
        if not bad.is_measured:
            return []
        whose = f"For {self.who(label)}, at least" if len(self.labels) > 1 else "At least"
        ends = "between " + self._result(bad) + " and " if bad.estimate != good.estimate else "with "
        return [f"{whose} nine evenings in ten end " + ends + self._result(good) + "."]

    def ahead(self, label: str) -> list[Said]:
        if not self.is_money:
            return []
        share = _of_evenings(number_in(self.answer.endings, strategy=label, case="ahead"))
        return [f"At the end, {self.who(label)} is ahead in " + share.size() + "."]

    def length(self) -> Said:
        minutes = length_in(self.answer.match, ("minutes",))
        hands = "An evening here is " + given(tally(self.answer.rounds or 0, "hand"))
        return hands + (", or about " + minutes if minutes.text else "") + "."


def _findings(words: _Wording) -> Findings:
    answer, labels = words.answer, words.labels
    means = list(map(words.mean, labels))
    spreads = [said for label in labels for said in words.spread(label)]
    aheads = [said for label in labels for said in words.ahead(label)]
    if answer.ruin is None:
        asked, further, is_rough = [*means, words.length()], [*spreads, *aheads], False
    else:
        asked, further = [*map(words.ruin, labels), words.length()], [*means, *spreads, *aheads]
        is_rough = any(chance.is_hardly_measured for chance in TableNumber.each(answer.ruin))
    return Findings(asked, further, Stalls.of(answer.stalls), needs_hands=is_rough or not spreads)


def _cells(name: str, rows: pd.DataFrame, unit: Unit) -> tuple[str, str, str]:
    row = next(rows.itertuples())
    return name, unit.value(row), unit.interval(row)


def _numbers(words: _Wording) -> TextTable:
    answer, score, cells = words.answer, Unit("", signed=words.is_money), []
    for label in words.labels:
        own = [] if answer.ruin is None else [_cells("end in ruin", where(answer.ruin, strategy=label), _SHARE)]
        own.append(_cells(f"the average, in {words.unit}", where(answer.evening, strategy=label), score))
        for percent, name in _PERCENTILES.items():
            own.append(_cells(name, where(answer.spread, strategy=label, percentile=percent), score))
        for case in ("behind", "level", "ahead") if words.is_money else ():
            own.append(_cells(f"end {case}", where(answer.endings, strategy=label, case=case), _SHARE))
        cells += [(side_name(label), *row) for row in own]
    if len(words.labels) == 1:
        return TextTable(["Evenings", "Estimate", "95% interval"], [row[1:] for row in cells])
    return TextTable(["Strategy", "Evenings", "Estimate", "95% interval"], cells, text_columns=2)


def _winnings_figure(words: _Wording) -> Figure:
    rows = words.winnings.assign(strategy=words.winnings.strategy.map(side_name))
    axis = f"{capital(words.unit)} {'won or lost ' if words.is_money else ''}in an evening"
    notes = ["The chart leaves out at most one evening in 1,000 at each end."]
    if counts_points(words.setup.rules) and words.setup.rules.scoring.fewest_wins:
        notes.insert(0, f"Fewer {words.unit} are better.")
    chart = winnings(rows, axis, words.answer.bankroll)
    return Figure("How an evening ends", chart, None, " ".join(notes), name="winnings")


def _figures(words: _Wording, numbers: TextTable) -> list[Figure]:
    figures, ruin = [_winnings_figure(words), Figure("An evening in numbers", None, numbers)], words.answer.ruin
    if ruin is not None and len(ruin) > 1:
        names = list(map(side_name, ruin.strategy))
        figures.append(dot_figure("The chance of ruin", "Strategy", names, ruin, _RUINED, name="ruin"))
    return figures


def _what_ruin_is(words: _Wording) -> list[str]:
    if words.answer.bankroll is None:
        return []
    side = "A team" if words.setup.has_teams else "A player"
    note = (
        f"{side} whose losses reach {words.bankroll} after any hand is ruined, and plays no more that evening. "
        "Until then every bet is allowed and is paid in full, so the last hand can cost more than was left."
    )
    if words.setup.rules.has_rivals:
        note += " The others play on, against a newcomer who plays the same way."
    return [note]


def _method(words: _Wording) -> str:
    setup = words.setup
    method = "Each evening begins like a new match, and nobody stops early because he is ahead."
    if setup.players > 1:
        method += " The deal passes left."
    if setup.rules.team_size > 1 and counts_points(setup.rules):
        method += " Partners add up their scores."
    if len(words.labels) > 1:
        same = (
            "each evening is played once with every first dealer" if setup.players > 1 else "all get the same shuffles"
        )
        method += f" To be fair to the strategies, {same}."
    return f"{method} The minutes are those of a whole evening, and a capped hand counts as one of the usual length."


def build(setup: Setup, answer: MatchOutcome) -> Page:
    words = _Wording(setup, answer)
    numbers = _numbers(words)
    return page(
        setup,
        "What does an evening bring?" if answer.bankroll is None else "Does the money last the evening?",
        _findings(words),
        [Section("The evenings", figures=_figures(words, numbers))],
        methods=[_method(words)],
        summary=numbers,
        scope=f"{tally(answer.matches, 'evening')} of {tally(answer.rounds or 0, 'hand')}",
        notes=[*_what_ruin_is(words), time_note(setup)],
        players=words.labels if setup.players == 1 else setup.labels,
    )
