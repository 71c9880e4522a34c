"""Go Fish behind the common interface."""

from __future__ import annotations

from typing import TYPE_CHECKING

from simcards.sim.cards.faces import RANKS, rank_word
from simcards.sim.engine.capabilities import ParameterWords, Study
from simcards.sim.engine.columns import HAND_COLUMNS, SEAT_COLUMNS
from simcards.sim.engine.game import Engine, GameType, Rules
from simcards.sim.engine.game_metrics import CHOICES, OF_EVERY_GAME, SKILL, STALLED, Metric, Scoring, Words
from simcards.sim.games.go_fish.keys import KEYS, whole_deck
from simcards.sim.rules.keys import NO_LAPSES, Value
from simcards.sim.support.words import capital, counted, listed, number

if TYPE_CHECKING:
    from simcards.sim.engine.state import State

_HITS = Metric(
    "hits",
    "Asks that hit",
    "asks that the player asked had to meet",
    "ratio",
    ("hits", "turns"),
    share=True,
    says="there is a hit in {}",
    noun="ask",
)


def _has_stock(rules: Rules) -> bool:
    return 0 < rules.count("deal.cards") * rules.players < len(whole_deck(rules))


def _turn(rules: Rules) -> list[str]:
    if rules["ask.exact"]:
        ask = "Ask an opponent who has cards for one card that you lack, of a rank that you hold."
        hit = "If he has it, he hands it over and you ask again."
    else:
        ask = "Ask an opponent who has cards for a rank that you hold."
        hit = "If he has any, he hands them all over and you ask again."
    onward = "to your left" if rules["play.next"] == "left" else "to the player you asked"
    miss = f"If not, the turn goes {onward}."
    run_out = "If you run out of cards, you are out."
    has_stock = _has_stock(rules)
    if has_stock:
        lucky = " If it is what you asked for, show it and ask again." if rules["play.lucky_again"] else ""
        then = "Otherwise" if lucky else "Then"
        miss = f"If not, he says “Go fish!”, and you draw a card if any is left.{lucky} {then} the turn goes {onward}."
    if has_stock and rules["play.refill"]:
        run_out = f"If you run out of cards, draw {number(rules.count('play.refill'))}. If none is left, you are out."
    fine = counted(rules.count("calls.foul"), "book")
    foul = f"If you are caught cheating, give {fine} to the player on your left."
    return [ask, hit, miss, f"Lay down {number(rules.count('play.book'))} of a rank at once, as a book.", run_out, foul]


class GoFish(GameType):
    name = "go-fish"
    title = "Go Fish"
    summary = "Collect the most books: sets of cards of one rank."
    words = Words(
        "one ask",
        "Every card of the pack counts once, as dealt or drawn. Cards handed over together count as one more.",
        lead="most books",
        finish="go out",
        finishing="going out",
    )
    seats = range(2, 9)
    keys = KEYS
    first_keys = "deal.cards ask.exact play.lucky_again play.next play.refill calls.foul"
    baseline = "go-fish"
    metrics = (*OF_EVERY_GAME, SKILL, CHOICES, _HITS, STALLED)
    hand_columns = (*HAND_COLUMNS, "hits")
    seat_columns = (*SEAT_COLUMNS, "books")
    reference = "memory"
    moved_columns = ("hits",)
    pace = 2

    no_lapses = NO_LAPSES
    studies = (
        Study(
            "memory",
            "What is memory worth?",
            "memory",
            {"asks": (0, 1, 2, 4, 8, 16, 32, 64, 500)},
            "random",
            {
                "asks": ParameterWords(
                    "Asks remembered",
                    "remembers nothing",
                    "remembers {value} of the latest asks",
                    "remembers every ask",
                )
            },
        ),
    )

    def load_engine(self) -> Engine[State]:
        from simcards.sim.engine.given_deals import given_cards
        from simcards.sim.engine.redealing_sampler import sampler_of
        from simcards.sim.games.go_fish import decisions, features, machine, notation, observing, redealing, state

        return Engine(
            state.GoFishState,
            state.tables,
            machine,
            decisions,
            notation.GoFishNotation,
            given_cards,
            machine.books_behind,
            sampler_of(machine, redealing, self.name),
            observing,
            features,
        ).general()

    def problems(self, rules: Rules) -> list[str]:
        found, most = [], len(whole_deck(rules)) // rules.players
        if rules.count("deal.cards") > most:
            found.append(
                f"One pack cannot give {rules.players} players {rules['deal.cards']} cards each. "
                f"Set deal.cards to {most} or less."
            )
        if rules["ask.exact"] and rules["play.book"] == 2:
            found.append("ask.exact cannot go with play.book = 2, as any card of the rank makes a pair. Remove one.")
        return found

    def deck(self, rules: Rules) -> list[int]:
        return whole_deck(rules)

    def scoring(self, rules: Rules) -> Scoring:
        return Scoring("books", "books", 50, fewest_wins=False)

    def idle_keys(self, rules: Rules) -> dict[str, str]:
        idle = super().idle_keys(rules) | {"lapses.forget": "Go Fish has no calls"}
        if not rules["lapses.foul"]:
            idle |= dict.fromkeys(("calls.foul", "lapses.notice"), "nobody fouls while lapses.foul is 0")
        if not _has_stock(rules):
            idle |= dict.fromkeys(("play.lucky_again", "play.refill"), "all cards are dealt, so there is no stock")
        return idle

    def describe(self, rules: Rules) -> dict[str, list[str]]:
        cards = rules.count("deal.cards")
        deal = (
            f"Deal {counted(cards, 'card')} each. Put the rest face down, as the draw pile."
            if cards
            else "Deal all the cards."
        )
        ranks = rules.names("deck.ranks")
        of_ranks = "" if ranks == RANKS else f" of only these ranks: {listed(map(rank_word, ranks))}"
        return {
            "The deal": [
                f"{capital(number(rules.players))} people play with one pack{of_ranks}. {deal}",
                "The player left of the dealer begins.",
            ],
            "Your turn": _turn(rules),
            "The end": [
                "When fewer than two players hold cards, the last to have held any takes the draw pile and its books.",
                "The most books win. Players who tie share the win.",
            ],
        }

    def assumptions(self, rules: Rules) -> list[str]:
        return [
            f"An ask comes with a foul with chance {rules['lapses.foul']:g}, which the table notices with chance "
            f"{rules['lapses.notice']:g}."
        ]

    def versions(self, rules: Rules) -> list[Rules | str]:
        return ["go-fish", "authors"]

    def other_values(self, rules: Rules) -> dict[str, tuple[Value, ...]]:
        usual: dict[str, tuple[Value, ...]] = {
            "deal.cards": (5, 7, 0),
            "ask.exact": (True, False),
            "play.book": (4, 2),
            "play.lucky_again": (True, False),
            "play.next": ("left", "asked"),
            "play.refill": (0, 1, 5),
            "calls.foul": (0,),
        }
        return {
            key: tuple(value for value in values if value != rules[key] and rules.changed({key: value}).is_valid)
            for key, values in usual.items()
        }


GAME = GoFish()
