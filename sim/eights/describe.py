"""The rules of one variant, in sentences that one could play from."""

from collections import defaultdict

from simcards.sim.cards import RANK_NAMES, RANKS, face_name, is_joker, parse_face, rank_name
from simcards.sim.eights.deck import card_value, one_pack, packs_needed, skips
from simcards.sim.eights.effects import EFFECTS
from simcards.sim.eights.labels import card_label, has_own_suits, rank_label, subject
from simcards.sim.game import Rules
from simcards.sim.keys import Value, amount_in
from simcards.sim.words import capital, counted, filled, listed, number

_STARTERS = {
    "no-effect": "Its effect does not count.",
    "plain": "If it has an effect, put it back and turn another.",
    "effect": "Its draw, skip, reverse or extra turn counts as if the dealer had played it.",
}
_STACKING = {"rank": "A draw card of the same rank adds to a debt.", "any": "Any draw card adds to a debt."}
_CALLS = {
    "calls.last_card": "Call out when you have one card left, or draw {count:card}.",
    "calls.going_out": "Call out as you play your last card, or draw {count:card} and play on.",
    "calls.foul": "If you are caught playing a card that does not fit, take it back and draw {count:card}.",
}


def _targets(rules: Rules, keys: list[str]) -> dict[str, int]:
    """Each rank, and each face that differs from its rank in these keys, with a face that stands for it."""
    found = {}
    for face in one_pack(rules):
        rank = rank_name(face)
        own = [card_value(rules, face, key) or None for key in keys]
        of_rank = [rules.values.get(f"cards.{rank}.{key}") or None for key in keys]
        found[rank if own == of_rank else face_name(face)] = face
    return found


def _grouped(rules: Rules, key: str, heading: str, unsaid: int | None = None) -> list[str]:
    """`Points: 50 for jokers; 20 for 7s and 8s.`"""
    groups = defaultdict(list)
    for target, face in _targets(rules, [key]).items():
        amount = amount_in(card_value(rules, face, key))
        if amount != unsaid:
            groups[amount].append(subject(rules, target))
    said = [f"{amount} for {listed(groups[amount])}" for amount in sorted(groups, reverse=True)]
    return [f"{heading}: {'; '.join(said)}."] if said else []


def _pack(rules: Rules) -> str:
    pack = one_pack(rules)
    ranks = "every rank"
    if rules["deck.ranks"] != RANKS:
        ranks = listed(rank_label(rules, rank) for rank in rules.names("deck.ranks"))
    suits = listed(rules.names("deck.suit_labels")) if has_own_suits(rules) else "four suits"
    jokers = [counted(copies, card_label(rules, face)) for face, copies in pack.items() if is_joker(face)]
    with_jokers = f", with {listed(jokers)}" if jokers else ""
    return (
        f"{capital(number(rules.players))} play with {counted(packs_needed(rules), 'pack')} "
        f"of {sum(pack.values())} cards: {ranks} in {suits}{with_jokers}."
    )


def _start(rules: Rules) -> list[str]:
    starter = f"turn the top card of the stock to start the pile. {_STARTERS[rules.text('deal.starter')]}"
    jokers = [card_label(rules, face) for face in one_pack(rules) if is_joker(face)]
    if jokers:
        starter += f" A {listed(jokers, 'or')} goes back."
    if not rules["deal.opening"]:
        return [capital(starter)]
    opening = card_label(rules, parse_face(rules["deal.opening"]))
    return [
        f"Whoever holds the {opening} opens with it, or else the first player with a card of its rank.",
        f"Failing both, {starter}",
    ]


def _deal(rules: Rules) -> list[str]:
    lines = [_pack(rules), *_grouped(rules, "copies", "Copies of each card in a pack", unsaid=1)]
    fewest_packs = rules.count("deck.packs")
    if packs_needed(rules) > fewest_packs:
        lines.append(f"The deck grew from {counted(fewest_packs, 'pack')}, so that eight cards stay undealt.")
    lines.append(f"Deal {counted(rules.count('deal.cards'), 'card')} each. The rest are the stock.")
    return [*lines, *_start(rules), "Play begins left of the dealer and goes to the left."]


def _drawing(rules: Rules) -> str:
    limit = rules.count("draw.limit")
    how_many = {0: "until a card fits", 1: "one card"}.get(limit, f"until one fits, {limit} at most")
    if not rules["draw.then_play"]:
        after = "That ends your turn."
    elif rules["play.must_play"]:
        after = "If the drawn card fits, play it at once."
    else:
        after = "If the drawn card fits, you may play it at once."
    return f"If you cannot play, draw {how_many}. {after}"


def _turn(rules: Rules) -> list[str]:
    duty = "You must play if you can." if rules["play.must_play"] else "You may draw instead."
    lines = [f"Play one card that matches the suit or the rank in force. {duty}", _drawing(rules)]
    if rules["draw.reshuffle"]:
        lines.append("When the stock is empty, shuffle the pile, less its top card, into a new one.")
    else:
        lines.append("The stock is never refilled. Once it is empty, pass if you cannot play.")
    if rules["play.jump_in"]:
        lines.append("If you hold the twin of the card just played (not a joker), you may play it out of turn.")
    return lines


def _sentence(rules: Rules, effect: str, value: Value) -> str:
    ranks = [rank_label(rules, rank) for rank in value] if isinstance(value, tuple) else []
    return filled(EFFECTS[effect].sentence, amount_in(value), ranks=listed(ranks, "or"))


def _effects(rules: Rules, face: int) -> list[str]:
    values = {effect: card_value(rules, face, effect) for effect in EFFECTS}
    if not values["draw"]:
        values["stack"] = False  # it has nothing to add
    said = [_sentence(rules, effect, value) for effect, value in values.items() if value]
    if skips(rules, face) and not values["skip"]:
        said.append(_sentence(rules, "skip", True))
    return said


def _cards(rules: Rules) -> list[str]:
    lines = []
    for target, face in _targets(rules, list(EFFECTS)).items():
        said = "; ".join(_effects(rules, face))
        if target not in RANK_NAMES:
            lines.append(f"{capital(subject(rules, target))}: {said or 'no effect'}.")
        elif said:
            lines.append(f"{capital(rank_label(rules, target))}: {said}.")
    return lines


def _some_card_has(rules: Rules, *keys: str) -> bool:
    return any(card_value(rules, face, key) for face in one_pack(rules) for key in keys)


def _debts(rules: Rules) -> list[str]:
    if not _some_card_has(rules, "draw"):
        return []
    stacking = _STACKING.get(rules.text("play.stacking"))
    lines = [stacking] if stacking else []
    if stacking or _some_card_has(rules, "stack", "cancel", "deflect"):
        duty = "You must answer if you can." if rules["play.must_answer"] else "You may pay instead."
        lines.append(f"Under a debt you can play only a card that answers it, of any suit. {duty}")
    else:
        lines.append("A debt cannot be answered.")
    after = "That ends your turn." if rules["play.debt_ends_turn"] else "Then take a turn as usual."
    return [*lines, f"To pay, draw all the cards that you owe. {after}"]


def _end(rules: Rules) -> list[str]:
    lines = ["The first player with no cards wins and scores 0. The others score the cards in their hands."]
    if rules["play.last_debt_paid"]:
        lines.append("A debt left by the winning card is drawn first.")
    return [*lines, *_grouped(rules, "points", "Points"), "If nobody can move, the hand is blocked."]


def describe(rules: Rules) -> dict[str, list[str]]:
    sections = {
        "The deal": _deal(rules),
        "Your turn": _turn(rules),
        "Special cards": _cards(rules),
        "Debts": _debts(rules),
        "Calls and fouls": [filled(text, rules.count(key)) for key, text in _CALLS.items() if rules[key]],
        "The end": _end(rules),
    }
    return {heading: lines for heading, lines in sections.items() if lines}
