"""Old Maid behind the common interface."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType
from typing import TYPE_CHECKING

from simcards.sim.cards.faces import JOKER, MAX_DECK, RANKS, rank_word
from simcards.sim.cards.names import CardNames
from simcards.sim.engine.capabilities import DealtLuck, SeatStudy
from simcards.sim.engine.columns import HAND_COLUMNS, SEAT_COLUMNS
from simcards.sim.engine.game import Engine, GameType, Json, Rules
from simcards.sim.engine.game_metrics import OF_EVERY_GAME, STALLED, Aim, Metric, Scoring, Words
from simcards.sim.games.old_maid.exact import first_seat_loses
from simcards.sim.games.old_maid.keys import (
    HIDDEN,
    KEYS,
    OF_A_USUAL_PACK,
    card_names,
    maid,
    packs,
    paired_ranks,
    whole_deck,
)
from simcards.sim.rules.keys import NO_LAPSES, Value, amount_in
from simcards.sim.support.words import capital, counted, listed, number

if TYPE_CHECKING:
    from simcards.sim.engine.state import State

_MAID_STAYS = Metric(
    "maid_stays",
    "The maid stays",
    "hands lost by whoever was dealt the maid",
    "mean",
    ("maid_stays",),
    share=True,
    says="whoever is dealt the maid keeps it in {}",
)


def _exact(rules: Rules) -> dict[str, list[float]]:
    # A cap cuts hands short, which the formula leaves out. At 5,000 turns that chance is below any rounding.
    if rules.players != 2 or rules.count("play.max_turns") < 5000:
        return {}
    ranks, copies, odd_cards = len(paired_ranks(rules)), rules.count("deck.suits") * packs(rules), 1
    if rules["deck.pairs"]:
        ranks, copies = rules.count("deck.pairs"), 2
    elif rules["deck.maid"] == HIDDEN:
        ranks, odd_cards = ranks - 1, copies - 1
    loses = float(first_seat_loses(ranks, copies, rules.count("play.first_offer"), odd_cards))
    return {"win": [1 - loses, loses], "kept_maid": [loses, 1 - loses]}


def _deck_problems(rules: Rules) -> list[str]:
    if rules["deck.pairs"]:
        given = [key for key in OF_A_USUAL_PACK if rules[key] != KEYS[key].default]
        return [f"{key} cannot go with deck.pairs, which makes the whole deck. Remove one of them." for key in given]
    if rules["deck.maid"] not in (*rules.names("deck.ranks"), "joker", HIDDEN):
        return [f"deck.maid is {rules['deck.maid']}, which deck.ranks lacks. Pick one of its ranks, or joker."]
    if not paired_ranks(rules):
        return ["The deck would hold the maid alone. Add a rank to deck.ranks."]
    if (size := len(whole_deck(rules))) > MAX_DECK:
        return [f"The deck would hold {size:,} cards, and the limit is {MAX_DECK:,}. Lower deck.packs."]
    return []


def _deal(rules: Rules) -> list[str]:
    who, cards = capital(number(rules.players)), len(whole_deck(rules))
    if pairs := rules.count("deck.pairs"):
        return [
            f"{who} people play with {counted(pairs, 'pair')} of cards, and one without a partner: it is the maid.",
            f"Deal all {cards} cards. Everyone discards their pairs.",
        ]
    ranks = "every rank" if rules["deck.ranks"] == RANKS else listed(map(rank_word, rules.names("deck.ranks")))
    odd = f"Take out every {rank_word(rules.text('deck.maid'))} but one: it is the maid."
    if maid(rules) == JOKER:
        odd = "Add one joker: it is the maid."
    elif rules["deck.maid"] == HIDDEN:
        odd = "Set one card aside unseen. The card that is left without a partner is the maid."
        cards -= 1
    suits = counted(rules.count("deck.suits"), "suit")
    return [
        f"{who} people play with {counted(packs(rules), 'pack')}: {ranks} in {suits}. {odd}",
        f"Deal all {cards} cards. Everyone discards their pairs of a rank.",
    ]


class OldMaid(GameType):
    name = "old-maid"
    title = "Old Maid"
    summary = "Get rid of your cards in pairs, and do not be left with the maid."
    words = Words("one card taken", "Cards move when they are dealt or taken.", finish="go out", finishing="going out")
    seats = range(2, 25)
    keys = KEYS
    first_keys = "deck.ranks deck.suits deck.maid deck.packs play.first_offer"
    baseline = "old-maid"
    metrics = (*OF_EVERY_GAME, _MAID_STAYS, STALLED)
    hand_columns = (*HAND_COLUMNS, "maid_stays")
    seat_columns = (*SEAT_COLUMNS, "dealt_maid", "kept_maid")
    deal_columns = ("dealt_maid",)
    seat_shares = MappingProxyType({"win": "goes out first", "kept_maid": "keeps the maid"})
    reference = None
    moved_columns = ("turns",)

    no_lapses = NO_LAPSES
    seat_study = SeatStudy((2, 3, 4, 5, 6, 7, 8), _exact)
    dealt_luck = DealtLuck("being dealt the maid", "keeps the maid", "maid_stays", "kept_maid", "dealt_maid")

    def load_engine(self) -> Engine[State]:
        from simcards.sim.engine.given_deals import given_cards
        from simcards.sim.games.old_maid import decisions, machine, notation, state

        return Engine(
            state.OldMaidState,
            state.tables,
            machine,
            decisions,
            notation.OldMaidNotation,
            given_cards,
            machine.standing,
        ).general()

    def problems(self, rules: Rules) -> list[str]:
        found = _deck_problems(rules)
        if rules.count("play.first_offer") >= rules.players:
            found.append(
                f"play.first_offer is {rules['play.first_offer']}, but the seats are 0 to {rules.players - 1}."
            )
        return found

    def card_names(self, values: Mapping[str, Value]) -> CardNames:
        return card_names(amount_in(values["deck.pairs"]))

    def deck(self, rules: Rules) -> list[int]:
        return whole_deck(rules)

    def first_seat(self, rules: Rules) -> int | None:
        return rules.count("play.first_offer")

    def packs(self, rules: Rules) -> int:
        return packs(rules)

    def idle_keys(self, rules: Rules) -> dict[str, str]:
        lapses = ("lapses.forget", "lapses.foul", "lapses.notice")
        return super().idle_keys(rules) | dict.fromkeys(lapses, "Old Maid has no lapses")

    def setting_in_words(self, rules: Rules, key: str) -> str:
        if key == "play.first_offer":
            return f"{rules.by_the_dealer(rules.count(key))} offers first"
        return super().setting_in_words(rules, key)

    def identity(self, rules: Rules) -> dict[str, Json]:
        return super().identity(rules) | {"deck.packs": packs(rules)}

    def describe(self, rules: Rules) -> dict[str, list[str]]:
        first = capital(rules.by_the_dealer(rules.count("play.first_offer")))
        return {
            "The deal": _deal(rules),
            "A turn": [
                f"{first} offers first.",
                "Offer your hand, face down, to the next player on your left who has cards. He takes one card unseen, "
                "discards a pair if it makes one, and offers next.",
            ],
            "The end": ["The first player to run out wins. The last, left with the maid, loses."],
        }

    def scoring(self, rules: Rules) -> Scoring:
        return Scoring("kept_maid", "maids", 5)

    def aims(self, rules: Rules) -> tuple[Aim, ...]:
        return ("winning", "not losing")

    def versions(self, rules: Rules) -> list[Rules | str]:
        return [
            replace(rules.changed({"deck.maid": other}), name=f"deck.maid={other}")
            for other in self.other_values(rules).get("deck.maid", ())
        ]

    def other_values(self, rules: Rules) -> dict[str, tuple[Value, ...]]:
        ranks = rules.names("deck.ranks")
        a_rank = "Q" if "Q" in ranks else ranks[-1]
        other_seats = {0, 1, rules.players - 1} - {rules.count("play.first_offer")}
        of_play: dict[str, tuple[Value, ...]] = {"play.first_offer": tuple(sorted(other_seats))}
        if rules["deck.pairs"]:
            return {"deck.pairs": (0,)} | of_play
        return {
            "deck.maid": (a_rank if maid(rules) == JOKER else "joker",),
            "deck.suits": (2 if rules["deck.suits"] == 4 else 4,),
            "deck.packs": (2 if packs(rules) == 1 else 1,),
            **of_play,
        }


GAME = OldMaid()
