"""Taking two sets of keys apart into the rules that a player would name."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from simcards.sim.cards import JOKERS, RANK_NAMES, SUIT_WORDS, face_name, faces_of_rank, find_face, find_rank
from simcards.sim.eights.keys import ALWAYS_ON_JOKERS, CARD_KEYS, EXCLUSIVE, KEYS, card_value
from simcards.sim.eights.labels import rank_label, subject
from simcards.sim.keys import shown
from simcards.sim.rules import Rule, Rules
from simcards.sim.words import counted, listed, number

# The verb for several cards, the verb for one, and the rest.
_EFFECT_NAMES = {
    "wild": ("are", "is", "wild"),
    "names_suit": ("name", "names", "the suit"),
    "plays_on": ("play", "plays", "on {}"),
    "not_if_suited": ("wait", "waits", "until the suit runs out"),
    "draw": ("draw", "draws", "{}"),
    "stack": ("stack", "stacks", ""),
    "cancel": ("cancel", "cancels", "a debt"),
    "deflect": ("pass", "passes", "a debt on"),
    "skip": ("skip", "skips", ""),
    "again": ("go", "goes", "again"),
    "reverse": ("reverse", "reverses", ""),
    "choose_next": ("pick", "picks", "the next player"),
    "draw_chosen": ("make", "makes", "anyone draw {}"),
    "give": ("give", "gives", "{} away"),
    "take": ("have", "has", "{} taken blind"),
    "swap": ("swap", "swaps", "hands"),
    "dump_suit": ("shed", "sheds", "the whole suit"),
    "call": ("need", "needs", "a call, or cost {}"),
    "no_finish": ("bar", "bars", "going out"),
    "square_wins": ("win", "wins", "as four of a kind"),
    "copies": ("come", "comes", "{} to a suit"),
}
_SETTING_NAMES: dict[str, dict[Any, str]] = {
    "deck.packs": {2: "a second pack"},
    "deal.starter": {
        "no-effect": "the starter has no effect",
        "plain": "a plain starter",
        "effect": "the starter acts",
    },
    "deal.opening": {"": "a starter is turned"},
    "play.must_play": {True: "you must play if you can", False: "you may draw instead of playing"},
    "play.must_answer": {True: "a debt must be answered", False: "a debt may always be paid"},
    "play.stacking": {
        "marked": "only marked cards stack",
        "rank": "a rank stacks on itself",
        "any": "all draw cards stack",
    },
    "play.debt_ends_turn": {True: "paying ends the turn", False: "whoever pays may still play"},
    "play.reverse_skips": {True: "a reverse also skips", False: "a reverse does not skip"},
    "play.jump_in": {True: "jumping in", False: "no jumping in"},
    "play.last_debt_paid": {True: "the last debt is paid", False: "the last debt is forgiven"},
    "draw.limit": {0: "draw until a card fits"},
    "draw.then_play": {True: "a drawn card is played at once", False: "a drawn card must wait"},
    "draw.reshuffle": {True: "the pile refills the stock", False: "no reshuffling"},
}
_SETTING_PATTERNS = {
    "deck.jokers": lambda value: counted(value, "joker"),
    "deck.big_jokers": lambda value: counted(value, "big joker"),
    "deck.packs": lambda value: counted(value, "pack"),
    "deck.ranks": lambda value: f"a pack of {counted(len(value), 'rank')}",
    "deal.cards": lambda value: f"{counted(value, 'card')} each",
    "deal.opening": lambda value: f"the {value} opens",
    "draw.limit": lambda value: f"draw up to {number(value)}",
    "calls.last_card": lambda value: f"a missed last-card call costs {value}",
    "calls.going_out": lambda value: f"a missed going-out call costs {value}",
    "calls.foul": lambda value: f"a foul costs {value}",
}


def name_setting(key: str, value: Any) -> str:
    if value in _SETTING_NAMES.get(key, {}):
        return _SETTING_NAMES[key][value]
    return _SETTING_PATTERNS[key](value) if key in _SETTING_PATTERNS else f"{key} = {shown(value)}"


def _name_effect(rules: Rules, key: str, value: Any, old: Any) -> str:
    _, target, effect = key.split(".")
    who, plural = subject(rules, target)
    for_several, for_one, rest = _EFFECT_NAMES[effect]
    is_on = bool(value) or (effect == "copies" and value is not None)
    amount = value if is_on else old
    text = (
        listed(f"{rank_label(rules, rank)}s" for rank in amount) if isinstance(amount, tuple) else number(amount or 0)
    )
    verb = for_several if plural else for_one
    if effect == "copies" and value is None:
        return f"{who} {verb} as usual"
    if not is_on:
        verb = f"{verb} not" if effect == "wild" else f"{'do' if plural else 'does'} not {for_several}"
    instead = f", not {number(old)}" if value and old and type(value) is int else ""
    return f"{who} {verb} {rest.format(text)}".strip() + instead


def _card_settings(rules: Rules) -> dict[str, Any]:
    """Card keys that count. A face's key counts even when off, since it hides its rank's."""
    counting = {}
    for key, value in rules.values.items():
        if key.startswith("cards."):
            _, target, effect = key.split(".")
            given = target in JOKERS and effect in ALWAYS_ON_JOKERS
            if effect in _EFFECT_NAMES and not given and (not find_rank(target) or value != CARD_KEYS[effect].default):
                counting[key] = value
    return counting


def _rank_of(target: str) -> int:
    return find_rank(target) or (find_face(target) or 0) >> 2


def _card_groups(differing: list[str]) -> list[list[str]]:
    """Keys that switch together: `wild` with `names_suit`, and those of one rank that exclude each other."""
    exclusive = defaultdict(set)
    for _, target, effect in (key.split(".") for key in differing):
        if effect in EXCLUSIVE:
            exclusive[_rank_of(target)].add(effect)
    groups = defaultdict(list)
    for key in differing:
        _, target, effect = key.split(".")
        if effect in EXCLUSIVE and len(exclusive[_rank_of(target)]) > 1:
            groups[RANK_NAMES[_rank_of(target)], "exclusive"].append(key)
        else:
            groups[target, "wild" if effect == "names_suit" else effect].append(key)
    return list(groups.values())


def _card_rules(rules: Rules, baseline: Rules) -> list[Rule]:
    new, old = _card_settings(rules), _card_settings(baseline)
    differing = sorted(
        (key for key in new | old if new.get(key) != old.get(key)),
        key=lambda key: (_rank_of(key.split(".")[1]), key.split(".")[1], list(CARD_KEYS).index(key.split(".")[2])),
    )
    found: list[Rule] = []
    for keys in _card_groups(differing):
        names = [_name_effect(rules, key, new.get(key), old.get(key)) for key in keys]
        if keys[0].endswith(".wild") and len({bool(new.get(key)) for key in keys}) == 1:
            names = names[:1]
        draw = keys[0].removesuffix("stack") + "draw"
        needs = tuple(rule.name for rule in found if rule.on.get(draw) and not rule.off[draw] and new.get(keys[0]))
        found.append(Rule("; ".join(names), {k: new.get(k) for k in keys}, {k: old.get(k) for k in keys}, needs))
    return found


def differences(rules: Rules, baseline: Rules) -> list[Rule]:
    found = []
    for key in KEYS:
        if rules[key] != baseline[key] and key != "deck.suit_labels":
            name = name_setting(key, rules[key])
            if key == "deal.opening" and rules[key] and rules["deck.suit_labels"] == SUIT_WORDS:
                name = f"{subject(rules, rules[key])[0]} open{'' if find_rank(rules[key]) else 's'}"
            if key == "play.jump_in" and rules[key] and rules["deck.packs"] > 1:
                name += f", given {counted(rules['deck.packs'], 'pack')}"
            found.append(Rule(name, {key: rules[key]}, {key: baseline[key]}))
    return found + _card_rules(rules, baseline)


def make_room(rules: Rules, changes: Mapping[str, Any]) -> dict[str, Any]:
    cleared = {}
    for key, value in changes.items():
        if key.startswith("cards.") and key.split(".")[2] in EXCLUSIVE and value:
            _, target, effect = key.split(".")
            faces = faces_of_rank(_rank_of(target)) if find_rank(target) else (find_face(target) or 0,)
            for other in EXCLUSIVE:
                for face in faces:
                    if other != effect and card_value(rules, face, other):
                        own = f"cards.{face_name(face)}.{other}"
                        cleared[own if own in rules.values else f"cards.{target}.{other}"] = CARD_KEYS[other].default
    return cleared | dict(changes)
