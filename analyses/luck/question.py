"""Could the wins on a score sheet be luck? Hands are played only to learn what it is worth to begin."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from simcards.analyses.answers import Answer
from simcards.analyses.experiments.budget import fewest_hands
from simcards.analyses.experiments.lab import Lab
from simcards.analyses.experiments.probes import Trial, work_of
from simcards.analyses.luck.chances import Chances, by_luck, games_needed, share_with_interval
from simcards.analyses.luck.games.sheet import ScoredGame
from simcards.analyses.question import KeptHands, Plan, Question
from simcards.analyses.stats.estimates import ALPHA
from simcards.analyses.stats.metrics import Measured
from simcards.analyses.stats.tables import Line, Lines, stall_line
from simcards.sim.engine.game import Rules


@dataclass(frozen=True, kw_only=True)
class Luckiness(Answer):
    luck: pd.DataFrame
    edges: pd.DataFrame  # each share of the wins, less what luck would give on average
    games: pd.DataFrame  # plain counts
    needed: pd.DataFrame
    first_seat: pd.DataFrame
    stalls: pd.DataFrame
    games_read: int
    games_with_a_starter: int


def _share_of_who_begins(players: int, measured: Measured) -> float:
    """Of the hands that have a winner."""
    won = sum(seat.value for seat in measured.seats["win"])
    return min(1.0, (measured.metrics["first_seat_edge"].value + 1 / players) / won) if won else 1 / players


def _row(player: str, metric: str, ends: Sequence[float], **more: object) -> dict[str, object]:
    return {"player": player, **more, "metric": metric, **dict(zip(("estimate", "low", "high"), ends, strict=True))}


@dataclass(frozen=True)
class Luck(Question[dict[int, Measured], Luckiness]):
    games: Sequence[ScoredGame]  # each says who played
    people: Sequence[str]
    rules_by_size: Mapping[int, Rules]
    notes: Sequence[str]

    @property
    def identity(self) -> object:
        return [[game.winner, game.began, game.players] for game in self.games]

    @property
    def _trials(self) -> dict[int, Trial]:
        lineup, player = self.lineup, self.lineup.players[0]
        tables = {size: lineup.under(rules).all_playing(player) for size, rules in self.rules_by_size.items()}
        hands = max(fewest_hands(lineup.rules), self.budget.hands)  # the chances rest on them
        return {size: Trial(table, hands) for size, table in tables.items()}

    @property
    def work(self) -> float:
        return work_of(self._trials.values())

    def play(self, lab: Lab, plan: Plan) -> dict[int, Measured]:
        return lab.read_all(self._trials)

    def _chances(self, played: Mapping[int, Measured]) -> Counter[Chances]:
        """The sheet does not say how they sat, so the others share what the first player leaves."""
        numbers = {person: number for number, person in enumerate(self.people)}
        of_who_begins = {size: _share_of_who_begins(size, measured) for size, measured in played.items()}
        chances: Counter[Chances] = Counter()
        for (players, began), count in Counter((game.players, game.began) for game in self.games).items():
            size = len(players)
            first = of_who_begins[size] if began else 1 / size
            other = (1 - first) / (size - 1) if began else first
            people = tuple(sorted(numbers[person] for person in players))
            of_each = tuple(first if self.people[number] == began else other for number in people)
            chances[Chances(people, of_each)] += count
        return chances

    def summarise(self, played: dict[int, Measured], kept: KeptHands | None) -> Luckiness:
        chances = self._chances(played)
        winners = Counter(game.winner for game in self.games)
        wins = [winners[person] for person in self.people]
        games, expected = [0] * len(self.people), [0.0] * len(self.people)
        for game, count in chances.items():
            for person, chance in zip(game.people, game.of_each, strict=True):
                games[person] += count
                expected[person] += count * chance
        counts = pd.DataFrame({"player": self.people, "games": games, "wins": wins, "expected": expected})
        luck, edges = [], []
        for one, lucky in zip(counts.itertuples(), by_luck(chances, wins, self.lineup.seed), strict=True):
            share = share_with_interval(one.wins, one.games)
            edge = [end - one.expected / one.games for end in share]
            luck += [_row(one.player, "win", share), _row(one.player, "by_luck", lucky)]
            edges.append(_row(one.player, "edge", edge, finding=max(lucky) <= ALPHA and edge[0] > 0))
        needed = float(games_needed(self.lineup.rules.players, len(self.people)))
        lines: Lines = {"first_seat": [], "stalls": []}
        for size, measured in played.items():
            lines["first_seat"].append(Line({"players": size}, "first_seat_edge", measured.metrics["first_seat_edge"]))
            lines["stalls"].append(stall_line({"players": size}, measured.stalled))
        return Luckiness(
            luck=pd.DataFrame(luck),
            edges=pd.DataFrame(edges),
            games=counts,
            needed=pd.DataFrame([{"metric": "games_needed", "estimate": needed, "low": needed, "high": needed}]),
            **self.as_tables(lines),
            games_read=len(self.games),
            games_with_a_starter=sum(bool(game.began) for game in self.games),
            notes=list(self.notes),
        )
