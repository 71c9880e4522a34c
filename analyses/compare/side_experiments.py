"""The experiments that `compare` sets beside a variant's own hands."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from simcards.analyses.experiments.careful import careful_player
from simcards.analyses.experiments.dead_keys import play_alike
from simcards.analyses.experiments.lab import Experiment
from simcards.analyses.experiments.probes import AllMetrics, Contest, Profile, Takings, Trial, paired
from simcards.analyses.stats.metrics import Measured
from simcards.analyses.stats.tables import Line, Lines, lines_of
from simcards.sim.engine.capabilities import SeatStudy, Study
from simcards.sim.engine.game import Rules
from simcards.sim.running.lineup import Lineup
from simcards.strategies.catalogue import built_in_player, default_set, reference_player

LADDER = (30, 100, 300, 1000)


def keys_of_variant(rules: Rules) -> dict[str, object]:
    custom_deck = rules.game.custom_deck
    return {"variant": rules.name, "deck_grew": bool(custom_deck and custom_deck.has_grown(rules))}


@dataclass(frozen=True)
class Versions(Experiment[Rules, Profile]):
    """The metrics of several variants."""

    lineup: Lineup
    variants: Sequence[Rules]
    with_differences: bool  # of each from the first
    hands_for_skill: int | None = None  # if fewer will do

    def plan(self, hands: int) -> dict[Rules, AllMetrics]:
        tables = {rules: self.lineup.under(rules) for rules in self.variants}
        return {rules: AllMetrics(table, hands, True, self.hands_for_skill) for rules, table in tables.items()}

    def summarise(self, readings: Mapping[Rules, Profile]) -> Lines:
        lines = []
        for rules, profile in readings.items():
            lines += lines_of(keys_of_variant(rules), profile.metrics)
        return {"variants": lines, "differences": self._differences(readings) if self.with_differences else []}

    def _differences(self, readings: Mapping[Rules, Profile]) -> list[Line]:
        first, *others = self.variants
        lines = []
        for rules in others:
            differences = paired(readings[rules], readings[first], play_alike(rules, first))
            lines += lines_of({"variant": rules.name, "against": first.name}, differences)
        return lines


@dataclass(frozen=True)
class AgainstRandom(Experiment[str, Takings]):
    """What each strategy gets, alone among random players."""

    lineup: Lineup
    hands_for_skill: int = 0  # if the careful player is to get more

    def plan(self, hands: int) -> dict[str, Contest]:
        game = self.lineup.game
        field = built_in_player(game, "random")
        players = (*default_set(game), *self.lineup.players)
        contests = {player.label: Contest.of(player, field, self.lineup, hands) for player in players}
        if careful := careful_player(self.lineup):
            contests[careful.label] = Contest.among_random(careful, self.lineup, max(hands, self.hands_for_skill))
        return contests

    def summarise(self, readings: Mapping[str, Takings]) -> Lines:
        lines = []
        for label, takings in readings.items():
            lines += lines_of({"strategy": label}, takings.by_metric)
        return {"strategies": lines}


@dataclass(frozen=True)
class AllAlike(Experiment[str, Measured]):
    """Whether a table of one kind of player gets anywhere."""

    lineup: Lineup

    def plan(self, hands: int) -> dict[str, Trial]:
        lineup = replace(self.lineup, metrics=())
        return {player.label: Trial(lineup.all_playing(player), hands) for player in default_set(self.lineup.game)}

    def summarise(self, readings: Mapping[str, Measured]) -> Lines:
        lines = []
        for label, measured in readings.items():
            lines += [Line({"strategy": label}, metric, measured.metrics[metric]) for metric in ("turns", "stalled")]
        return {"alike": lines}


@dataclass(frozen=True)
class AtRandom(Experiment[str, Profile]):
    """The game at a table of random players, to stand beside the one that was played."""

    lineup: Lineup

    def plan(self, hands: int) -> dict[str, AllMetrics]:
        table = self.lineup.all_playing(built_in_player(self.lineup.game, "random"))
        return {"random": AllMetrics(table, hands, skill=False)}

    def summarise(self, readings: Mapping[str, Profile]) -> Lines:
        return {"at_random": lines_of({}, readings["random"].metrics)}


@dataclass(frozen=True)
class ParameterStudy(Experiment[tuple[float, ...], Takings]):
    """What a strategy gets at each setting of some parameters, and its gain over the first setting."""

    lineup: Lineup
    study: Study

    def _settings(self, values: tuple[float, ...]) -> dict[str, float]:
        return dict(zip(self.study.over, values, strict=True))

    def plan(self, hands: int) -> dict[tuple[float, ...], Contest]:
        hero = built_in_player(self.lineup.game, self.study.strategy)
        field = built_in_player(self.lineup.game, self.study.against)
        return {
            values: Contest.of(hero.with_settings(**self._settings(values)), field, self.lineup, hands)
            for values in product(*self.study.over.values())
        }

    def summarise(self, readings: Mapping[tuple[float, ...], Takings]) -> Lines:
        first = next(iter(readings.values()))
        lines = []
        for values, takings in readings.items():
            lines += lines_of(self._settings(values), takings.by_metric | {"gain": takings.gain_on(first)})
        return {self.study.name: lines}


@dataclass(frozen=True)
class TableSizes(Experiment[Rules, Measured]):
    """How each seat fares at each of the game's table sizes."""

    lineup: Lineup
    study: SeatStudy[Rules]

    def plan(self, hands: int) -> dict[Rules, Trial]:
        sizes = [replace(self.lineup.rules, players=size) for size in self.study.table_sizes]
        player = self.lineup.players[0]
        return {rules: Trial(self.lineup.under(rules).all_playing(player), hands) for rules in sizes if rules.is_valid}

    def summarise(self, readings: Mapping[Rules, Measured]) -> Lines:
        lines = []
        for rules, measured in readings.items():
            exact = self.study.exact(rules)
            for column, by_seat in measured.seats.items():
                for seat, estimate in enumerate(by_seat):
                    chance = exact[column][seat] if column in exact else math.nan
                    lines.append(Line({"players": rules.players, "seat": seat, "exact": chance}, column, estimate))
        return {"table_sizes": lines}


@dataclass(frozen=True)
class SkillLadder(Experiment[int, Takings]):
    """What `search` gets among reference players, as it thinks longer."""

    lineup: Lineup

    def plan(self, hands: int) -> dict[int, Contest]:
        search = built_in_player(self.lineup.game, "search")
        field = reference_player(self.lineup.game)
        return {
            rollouts: Contest.for_edge(search.with_settings(rollouts=rollouts), field, self.lineup, hands)
            for rollouts in LADDER
        }

    def summarise(self, readings: Mapping[int, Takings]) -> Lines:
        lines = []
        for rollouts, takings in readings.items():
            lines += lines_of({"rollouts": rollouts}, takings.by_metric | {"gain": takings.edge})
        return {"ladder": lines}
