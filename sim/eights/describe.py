"""The rules of one variant, in sentences that one could play from."""

from collections import defaultdict
from typing import Any

from simcards.sim.cards import JOKER, RANK_NAMES, RANKS, SUIT_WORDS, face_name, parse_face
from simcards.sim.eights.keys import EFFECTS, card_value, one_pack, packs_needed
from simcards.sim.eights.labels import card_label, rank_label, subject
from simcards.sim.rules import Rules
from simcards.sim.words import capital, counted, listed, number

_EFFECTS = {
    "wild": "plays on anything, except under a debt",
    "names_suit": "you name the suit",
    "plays_on": "also plays on any {ranks}",
    "not_if_suited": "not while you hold a card of the suit in force",
    "draw": "the next player owes {cards}",
    "stack": "can add to a debt of its own rank",
    "cancel": "can cancel a debt",
    "deflect": "can pass a debt on to the next player",
    "skip": "the next player misses a turn",
    "again": "you go again",
    "reverse": "the direction of play flips",
    "choose_next": "you pick who plays next",
    "draw_chosen": "an opponent of your choice draws {cards} at once",
    "give": "you give the next player {cards} of your choice",
    "take": "the next player takes {cards} blind from your hand",
    "swap": "you swap hands with an opponent of your choice",
    "dump_suit": "your other cards of its suit go under it",
    "call": "announce it, or draw {cards}",
    "no_finish": "if it was your last card, draw one and play on",
    "square_wins": "holding four of this rank wins at once",
}


def _by_target(rules: Rules, keys: list[str]) -> dict[str, dict[str, Any]]:
    """Each rank's values, and those of faces that differ from their rank."""
    found: dict[str, dict[str, Any]] = {}
    for face in one_pack(rules):
        rank = RANK_NAMES[face >> 2]
        own = {key: card_value(rules, face, key) for key in keys}
        of_rank = own if face >= JOKER else {key: rules.values.get(f"cards.{rank}.{key}") for key in keys}
        same = all((own[key] or None) == (of_rank[key] or None) for key in keys)
        found[rank if same else face_name(face)] = own
    return found


def _deal(rules: Rules) -> list[str]:
    pack, packs = one_pack(rules), packs_needed(rules)
    ranks = "every rank" if rules["deck.ranks"] == RANKS else listed(rank_label(rules, r) for r in rules["deck.ranks"])
    suits = "four suits" if rules["deck.suit_labels"] == SUIT_WORDS else listed(rules["deck.suit_labels"])
    jokers = listed(counted(n, card_label(rules, face)) for face, n in pack.items() if face >= JOKER)
    jokers = jokers and f", with {jokers}"
    lines = [
        f"{capital(number(rules.players))} play with {counted(packs, 'pack')} of {sum(pack.values())} cards: "
        f"{ranks} in {suits}{jokers}."
    ]
    lines += _grouped(rules, "copies", "Copies of each card in a pack", skip=1)
    if packs > rules["deck.packs"]:
        lines.append(f"The deck grew from {counted(rules['deck.packs'], 'pack')}, so that eight cards stay undealt.")
    lines.append(f"Deal {counted(rules['deal.cards'], 'card')} each. The rest are the stock.")
    starter = {
        "no-effect": "Its effect does not count.",
        "plain": "If it has an effect, put it back and turn another.",
        "effect": "Its draw, skip, reverse or extra turn counts as if the dealer had played it.",
    }[rules["deal.starter"]]
    starter = f"turn the top card of the stock to start the pile. {starter}"
    if sent_back := [card_label(rules, face) for face in pack if face >= JOKER]:
        starter += f" A {listed(sent_back, 'or')} goes back."
    if rules["deal.opening"]:
        opening = card_label(rules, parse_face(rules["deal.opening"]))
        lines.append(f"Whoever holds the {opening} opens with it, or else the first player with a card of its rank.")
        starter = f"failing both, {starter}"
    return [*lines, capital(starter), "Play begins left of the dealer and goes to the left."]


def _turn(rules: Rules) -> list[str]:
    limit = rules["draw.limit"]
    drawing = "until a card fits" if not limit else "one card" if limit == 1 else f"until one fits, {limit} at most"
    after = "play it at once" if rules["play.must_play"] else "you may play it at once"
    lines = [
        "Play one card that matches the suit or the rank in force. "
        + ("You must play if you can." if rules["play.must_play"] else "You may draw instead."),
        f"If you cannot play, draw {drawing}. "
        + (f"If the drawn card fits, {after}." if rules["draw.then_play"] else "That ends your turn."),
        "When the stock is empty, shuffle the pile, less its top card, into a new one."
        if rules["draw.reshuffle"]
        else "The stock is never refilled. Once it is empty, pass if you cannot play.",
    ]
    if rules["play.jump_in"]:
        lines.append("If you hold the twin of the card just played (not a joker), you may play it out of turn.")
    return lines


def _cards(rules: Rules) -> list[str]:
    lines = []
    for target, effects in _by_target(rules, list(EFFECTS)).items():
        said = [
            _EFFECTS[key].format(ranks=listed((rank_label(rules, rank) for rank in value), "or"))
            if isinstance(value, tuple)
            else _EFFECTS[key].format(cards=counted(value, "card"))
            for key, value in effects.items()
            if value and (key != "stack" or effects["draw"])
        ]
        keeps_turn_order = not (effects["draw"] or effects["again"] or effects["choose_next"] or effects["skip"])
        if effects["reverse"] and rules["play.reverse_skips"] and keeps_turn_order:
            said.append(_EFFECTS["skip"])
        if said or target not in RANK_NAMES:
            name = rank_label(rules, target) if target in RANK_NAMES else subject(rules, target)[0]
            lines.append(f"{capital(name)}: {'; '.join(said) or 'no effect'}.")
    return lines


def _debts(rules: Rules) -> list[str]:
    def some_card(key: str) -> bool:
        return any(card_value(rules, face, key) for face in one_pack(rules))

    if not some_card("draw"):
        return []
    stacking = {"rank": "A draw card of the same rank adds to a debt.", "any": "Any draw card adds to a debt."}
    lines = [stacking[rules["play.stacking"]]] if rules["play.stacking"] in stacking else []
    if lines or any(map(some_card, ("stack", "cancel", "deflect"))):
        lines.append(
            "Under a debt you can play only a card that answers it, of any suit. "
            + ("You must answer if you can." if rules["play.must_answer"] else "You may pay instead.")
        )
    else:
        lines.append("A debt cannot be answered.")
    paid = "That ends your turn." if rules["play.debt_ends_turn"] else "Then take a turn as usual."
    return [*lines, f"To pay, draw all the cards that you owe. {paid}"]


def _grouped(rules: Rules, key: str, heading: str, skip: int | None = None) -> list[str]:
    groups = defaultdict(list)
    for target, values in _by_target(rules, [key]).items():
        groups[values[key]].append(target)
    if key == "copies":  # an unset rank reads as 1 on each of its faces
        groups.pop(skip, None)
    said = [
        f"{value} for {listed(subject(rules, target)[0] for target in targets)}"
        for value, targets in sorted(groups.items(), reverse=True)
    ]
    return [f"{heading}: {'; '.join(said)}."] if said else []


def describe(rules: Rules) -> dict[str, list[str]]:
    calls = {
        "calls.last_card": "Call out when you have one card left, or draw {}.",
        "calls.going_out": "Call out as you play your last card, or draw {} and play on.",
        "calls.foul": "If you are caught playing a card that does not fit, take it back and draw {}.",
    }
    end = ["The first player with no cards wins and scores 0. The others score the cards in their hands."]
    if rules["play.last_debt_paid"]:
        end.append("A debt left by the winning card is drawn first.")
    sections = {
        "The deal": _deal(rules),
        "Your turn": _turn(rules),
        "Special cards": _cards(rules),
        "Debts": _debts(rules),
        "Calls and fouls": [text.format(counted(rules[key], "card")) for key, text in calls.items() if rules[key]],
        "The end": [*end, *_grouped(rules, "points", "Points"), "If nobody can move, the hand is blocked."],
    }
    return {heading: lines for heading, lines in sections.items() if lines}
