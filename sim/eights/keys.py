"""The keys of Eights, and the deck and the cards that they describe."""

from typing import Any

from simcards.sim.cards import BIG_JOKER, JOKER, MAX_DECK, PACK, RANK_NAMES, RANKS, SUIT_WORDS, face_name
from simcards.sim.keys import COMMON_KEYS, Choice, Count, Face, Flag, Key, Ranks, SuitLabels, Text
from simcards.sim.rules import Rules

KEYS: dict[str, Key] = {
    "deck.ranks": Ranks(RANKS, "the ranks in a pack", of_pack=True),
    "deck.suit_labels": SuitLabels(SUIT_WORDS, "display names for C, D, H and S"),
    "deck.jokers": Count(0, "jokers a pack"),
    "deck.big_jokers": Count(0, "jokers of a second kind a pack"),
    "deck.packs": Count(1, "at least this many packs; more are added until 8 cards stay undealt", 1),
    "deal.cards": Count(8, "cards each", 1),
    "deal.starter": Choice(
        "no-effect", "whether a special starter is ignored, replaced or acts", ("no-effect", "plain", "effect")
    ),
    "deal.opening": Face("", "a card whose holder opens, in place of a starter"),
    "play.must_play": Flag(True, "false: a player may draw although he could play"),
    "play.must_answer": Flag(False, "a player who can answer a debt may not pay it"),
    "play.stacking": Choice(
        "marked", "which draw cards add to a debt: its rank with `stack`, its rank, or any", ("marked", "rank", "any")
    ),
    "play.debt_ends_turn": Flag(True, "false: after paying a debt, the player takes a new turn"),
    "play.reverse_skips": Flag(False, "a reverse card also skips, unless it has draw, again or choose_next"),
    "play.jump_in": Flag(False, "the twin of the card just played may be played out of turn"),
    "play.last_debt_paid": Flag(False, "a debt left by the winning card is drawn before points are counted"),
    "draw.limit": Count(1, "most cards drawn in search of a play; 0 means no limit"),
    "draw.then_play": Flag(False, "a playable drawn card is played in the same turn"),
    "draw.reshuffle": Flag(True, "the pile, less its top card, refills an empty stock"),
    "calls.last_card": Count(0, "cards drawn for not calling the last card"),
    "calls.going_out": Count(0, "cards drawn for not calling when going out"),
    "calls.foul": Count(0, "cards drawn for playing a card that does not fit"),
    **COMMON_KEYS,
}

EFFECTS: dict[str, Key] = {
    "wild": Flag(False, "plays on anything, except under a debt"),
    "names_suit": Flag(False, "the player names the suit in force"),
    "plays_on": Ranks((), "also plays on these ranks, whatever the suits"),
    "not_if_suited": Flag(False, "cannot be played while holding the suit in force, except under a debt"),
    "draw": Count(0, "the next player owes this many cards: a debt"),
    "stack": Flag(False, "answers a debt of its rank by adding to it"),
    "cancel": Flag(False, "answers a debt by wiping it"),
    "deflect": Flag(False, "answers a debt by passing it on"),
    "skip": Flag(False, "the next player misses a turn"),
    "again": Flag(False, "the player goes again"),
    "reverse": Flag(False, "the direction flips"),
    "choose_next": Flag(False, "the player picks the opponent who plays next"),
    "draw_chosen": Count(0, "an opponent of the player's choice draws this many at once"),
    "give": Count(0, "the player gives the next player this many cards"),
    "take": Count(0, "the next player takes this many cards blind from the player"),
    "swap": Flag(False, "the player swaps hands with an opponent of his choice"),
    "dump_suit": Flag(False, "the player's other cards of its suit go under it"),
    "call": Count(0, "the card must be announced, on pain of this many cards"),
    "no_finish": Flag(False, "a player who goes out on it draws one card and stays in"),
    "square_wins": Flag(False, "holding four cards of this rank wins at once"),
}
CARD_KEYS: dict[str, Key] = {
    **EFFECTS,
    "points": Count(0, "its penalty value", 0, 10_000),
    "copies": Count(1, "copies a pack (not for jokers)"),
    "label": Text("", "its display name"),
}
EXCLUSIVE = ("draw", "skip", "again", "choose_next", "deflect")
ALWAYS_ON_JOKERS = ("wild", "names_suit")
ALL_FACES = (*PACK, JOKER, BIG_JOKER)
UNDEALT = 8


def card_value(rules: Rules, face: int, key: str) -> Any:
    """A face's own key, or else its rank's."""
    default = True if face >= JOKER and key in ALWAYS_ON_JOKERS else CARD_KEYS[key].default
    of_rank = rules.values.get(f"cards.{RANK_NAMES[face >> 2]}.{key}", default)
    return rules.values.get(f"cards.{face_name(face)}.{key}", of_rank)


def card_values(rules: Rules, face: int) -> dict[str, Any]:
    return {key: card_value(rules, face, key) for key in CARD_KEYS}


def one_pack(rules: Rules) -> dict[int, int]:
    """Copies of each face that a pack holds."""
    copies = {face: card_value(rules, face, "copies") for face in PACK if RANK_NAMES[face >> 2] in rules["deck.ranks"]}
    copies |= {JOKER: rules["deck.jokers"], BIG_JOKER: rules["deck.big_jokers"]}
    return {face: count for face, count in copies.items() if count}


def packs_needed(rules: Rules) -> int:
    needed = rules.players * rules["deal.cards"] + UNDEALT
    return int(max(rules["deck.packs"], -(-needed // sum(one_pack(rules).values()))))


def problems(rules: Rules) -> list[str]:
    found = []
    for face in ALL_FACES:
        clashing = [key for key in EXCLUSIVE if card_value(rules, face, key)]
        if len(clashing) > 1:
            own = [f"cards.{face_name(face)}.{key}" for key in clashing]
            target = face_name(face) if any(key in rules.values for key in own) else RANK_NAMES[face >> 2]
            found.append(
                f"cards.{target} has both {clashing[0]} and {clashing[1]}, but a card may have only one of "
                f"{', '.join(EXCLUSIVE)}. Switch one off, as in cards.{target}.{clashing[0]} = "
                f"{'0' if clashing[0] == 'draw' else 'false'}."
            )
    for face in (JOKER, BIG_JOKER):
        name = face_name(face)
        if card_value(rules, face, "copies") != 1:
            found.append(f"cards.{name}.copies is not for jokers. Set deck.{name}s instead.")
        for key in ALWAYS_ON_JOKERS:
            if not card_value(rules, face, key):
                found.append(f"A joker is always wild and always names a suit. Remove cards.{name}.{key} = false.")
    if not one_pack(rules):
        found.append("The pack has no cards. Give some rank in deck.ranks at least one copy.")
    elif (size := sum(one_pack(rules).values()) * packs_needed(rules)) > MAX_DECK:
        found.append(
            f"The deck would hold {size:,} cards, and the limit is {MAX_DECK:,}. "
            "Lower deck.packs, deal.cards, the jokers or the copies."
        )
    return found
