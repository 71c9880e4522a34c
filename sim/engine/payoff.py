"""What a seat gets from a hand under each aim: the figure that every verdict goes by, and its unit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from simcards.sim.engine.columns import MATCH_WIN
from simcards.sim.engine.game_metrics import FIRST_SEAT_EDGE, SKILL, Aim, Metric, Scoring, card_metric

WIN, POINTS, LOSS = "win", "points", "loss"


@dataclass(frozen=True)
class Payoff:
    metric: str  # its name in tables
    plural: str  # what it counts: wins, chips or losses
    sign: int  # 1 if more of it is better, and -1 if less is

    @classmethod
    def of(cls, aim: Aim, scoring: Scoring) -> "Payoff":
        if aim == "points":
            return cls(POINTS, scoring.unit, -1 if scoring.fewest_wins else 1)
        if aim == "match":
            return cls(MATCH_WIN, "match wins", 1)
        return cls(LOSS, "losses", -1) if aim == "not losing" else WINS

    @property
    def is_wins(self) -> bool:
        return self.metric == WIN

    @property
    def counts_wins(self) -> bool:
        """Those of hands, or of matches."""
        return self.metric in (WIN, MATCH_WIN)

    @property
    def of_each(self) -> str:
        """What it is counted in."""
        return "match" if self.metric == MATCH_WIN else "hand"

    @property
    def is_points(self) -> bool:
        """The others are shares of the hands, or of the matches."""
        return self.metric == POINTS

    @property
    def told_in(self) -> tuple[str, ...]:
        """The metrics of a seat's takings: wins stand beside any other payoff."""
        return (WIN,) if self.is_wins else (WIN, self.metric)

    def _in_its_unit(self, metric: Metric, meaning: str) -> Metric:
        """A metric that is a gain in wins, as one in this payoff."""
        return replace(metric, meaning=meaning, share=not self.is_points, unit=self.plural if self.is_points else "")

    def metrics(self, of_the_game: Sequence[Metric]) -> tuple[Metric, ...]:
        """Those of a game, whose edges are in wins, as they are under this aim."""
        found = []
        for metric in of_the_game:
            if self.is_wins or metric not in (FIRST_SEAT_EDGE, SKILL):
                found.append(metric)
            elif self.metric == MATCH_WIN:
                who = "reference player among random ones" if metric == SKILL else "player left of the first dealer"
                found.append(replace(metric, meaning=f"the match wins of the {who}, less the fair share", noun="match"))
            elif metric == SKILL:
                meaning = f"how much better the reference player does among random players than they, in {self.plural}"
                found.append(replace(self._in_its_unit(metric, meaning), says="careful play gains {} on random play"))
            else:
                meaning = f"how much better whoever plays first does than the table's average, in {self.plural}"
                found.append(self._in_its_unit(metric, meaning))
        return tuple(found)

    def card_metric(self, name: str, card: str) -> Metric:
        """Such as `cards.A.worth`. `card` is what players call it."""
        metric = card_metric(name, card)
        if self.is_wins or not name.endswith(".worth"):
            return metric
        meaning = f"how much better a player does who is dealt the {card} than one who is not, in {self.plural}"
        return self._in_its_unit(metric, meaning)


WINS = Payoff(WIN, "wins", 1)
