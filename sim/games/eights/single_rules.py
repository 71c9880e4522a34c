"""Taking two sets of keys apart into the rules that a player would name."""

from collections import defaultdict
from dataclasses import replace

from simcards.sim.cards.names import CardNames
from simcards.sim.engine.game import Rules
from simcards.sim.games.eights.deck import ALWAYS_ON_JOKERS, effects_given, players_leave
from simcards.sim.games.eights.effects import EFFECTS, Name, exclude_each_other
from simcards.sim.games.eights.keys import CARD_KEYS, DECIDE_NO_HAND, KEYS
from simcards.sim.games.eights.labels import plural, subject
from simcards.sim.rules.keys import TWO_PLAYERS, CardKey, Value, amount_in, is_card_key
from simcards.sim.rules.own_effects import PARAMETERS, AnyParameter
from simcards.sim.rules.single_rule import Changes, Rule, Wording
from simcards.sim.support.words import counted, filled, listed, number

# The card keys that make a rule. Points and labels do not.
_NAMES = {name: effect.name for name, effect in EFFECTS.items()}
_NAMES["copies"] = Name("come", "comes", "{number} to a suit")
_JOKER_KEYS = {"deck.jokers": "joker", "deck.big_jokers": "big_joker"}
_OWN_DECK_KEYS = ("deck.suits", "deck.ranks", "deck.wilds")

Settings = dict[CardKey, Value]


def _rank(cards: CardNames, target: str) -> int:
    return cards.rank_of(cards.faces_of(target)[0])


def _phrase(rules: Rules, rest: str, value: Value | None) -> str:
    ranks = [plural(rules.cards, str(rank)) for rank in value] if isinstance(value, tuple) else []
    return filled(rest, amount_in(value), ranks=listed(ranks), text=value or "")


def _usual_copies(cards: CardNames, target: str, copies: int) -> str:
    """How to get from so many copies of each card to one."""
    change = "take out" if copies else "put in"
    count = abs(copies - 1)
    if not cards.is_rank(target):
        return f"{change} {number(count)} of {subject(cards, target)}"
    name = cards.rank_label(target) if count == 1 else plural(cards, target)
    return f"{change} {number(count)} {name} of each suit"


def _name_effect(rules: Rules, key: CardKey, value: Value | None, old: Value | None) -> str:
    """`aces draw four, not two`, or `the 2♠ does not skip`."""
    name = _NAMES[key.name]
    who = subject(rules.cards, key.target)
    are_several = rules.cards.is_rank(key.target)
    verb = name.for_several if are_several else name.for_one
    if key.name == "copies" and value is None and old is not None:
        return _usual_copies(rules.cards, key.target, amount_in(old))
    if key.name == "copies" and value is None:
        return f"{who} {verb} {_phrase(rules, name.rest, 1)}"
    if not value and key.name != "copies":
        denial = f"{verb} not" if name.for_one == "is" else f"{'do' if are_several else 'does'} not {name.for_several}"
        return f"{who} {denial} {_phrase(rules, name.rest, old)}".strip()
    said = f"{who} {verb} {_phrase(rules, name.rest, value)}".strip()
    if value and old and type(value) is int:
        said += f", not {number(amount_in(old))}"
    return said


def _counts(cards: CardNames, key: CardKey, value: Value) -> bool:
    """Whether a setting can be part of a rule. A face's key counts even when off, since it hides its rank's."""
    is_joker = cards.is_joker(cards.faces_of(key.target)[0])
    if key.name not in _NAMES or (is_joker and key.name in ALWAYS_ON_JOKERS):
        return False
    return not cards.is_rank(key.target) or value != CARD_KEYS[key.name].default


def _card_settings(rules: Rules) -> Settings:
    settings = {CardKey.of(key): value for key, value in rules.values.items() if is_card_key(key)}
    return {key: value for key, value in settings.items() if _counts(rules.cards, key, value)}


def _groups(cards: CardNames, differing: list[CardKey]) -> list[list[CardKey]]:
    """Keys that switch together: `wild` with `names_suit`, and those of one rank that exclude each other."""
    of_rank = defaultdict(set)
    for key in differing:
        of_rank[_rank(cards, key.target)].add(key.name)
    groups = defaultdict(list)
    for key in differing:
        rank = _rank(cards, key.target)
        if any(exclude_each_other(key.name, other) for other in of_rank[rank]):
            groups[cards.ranks[rank], "exclusive"].append(key)
        else:
            groups[key.target, "wild" if key.name == "names_suit" else key.name].append(key)
    return list(groups.values())


def _needs(key: CardKey, new: Settings, earlier: list[Rule]) -> tuple[str, ...]:
    """A card's `stack` needs the rule that gives it its `draw`."""
    if key.name != "stack" or not new.get(key):
        return ()
    draw = str(CardKey(key.target, "draw"))
    return tuple(rule.name for rule in earlier if rule.on.get(draw) and not rule.off[draw])


def _in_order(cards: CardNames, key: CardKey) -> tuple[int, str, int]:
    return _rank(cards, key.target), key.target, list(CARD_KEYS).index(key.name)


def _name_group(rules: Rules, keys: list[CardKey], new: Settings, old: Settings) -> str:
    names = [_name_effect(rules, key, new.get(key), old.get(key)) for key in keys]
    all_one_way = len({bool(new.get(key)) for key in keys}) == 1
    if keys[0].name == "wild" and all_one_way:
        names = names[:1]  # naming the suit goes without saying
    return "; ".join(names)


def _card_rules(rules: Rules, baseline: Rules) -> list[Rule]:
    new = _card_settings(rules)
    old = _card_settings(baseline)
    differing = [key for key in new | old if new.get(key) != old.get(key)]
    differing.sort(key=lambda key: _in_order(rules.cards, key))
    found: list[Rule] = []
    for keys in _groups(rules.cards, differing):
        on = {str(key): new.get(key) for key in keys}
        off = {str(key): old.get(key) for key in keys}
        words = rules.cards.worded(_name_group(rules, keys, new, old))
        wording = Wording(words, is_minor=keys[0].name == "copies")
        found.append(Rule(wording, on, off, _needs(keys[0], new, found)))
    return found


def _card_setting_in_words(rules: Rules, key: CardKey, value: Value | None) -> str:
    if key.name in _NAMES:
        return _name_effect(rules, key, value, None).removesuffix(" no")  # from "do not draw no"
    return f"{counted(amount_in(value), 'point')} for {subject(rules.cards, key.target)}"


def setting_in_words(rules: Rules, key: str) -> str:
    value = rules.values.get(key)
    if is_card_key(key):
        return _card_setting_in_words(rules, CardKey.of(key), value)
    if key.startswith(PARAMETERS):
        return AnyParameter.of(key).in_words(key, rules[key])
    if key in _JOKER_KEYS:
        code, copies = _JOKER_KEYS[key], amount_in(value)
        name = rules.cards.rank_label(code) if copies == 1 else plural(rules.cards, code)
        return f"the deck has {number(copies)} {name}"
    if key == "deal.opening" and value:
        return f"{subject(rules.cards, str(value))} {'open' if rules.cards.is_rank(str(value)) else 'opens'}"
    return KEYS[key].in_words(key, rules[key])


def _setting_rule(rules: Rules, baseline: Rules, key: str) -> Rule:
    wording = rules.wording_against(baseline, key)
    if isinstance(rules[key], bool):  # the flags of Eights read well as "without this rule"
        wording = Wording(wording.words)
    return Rule(wording, {key: rules[key]}, {key: baseline[key]})


def _parameter_rules(rules: Rules, baseline: Rules) -> list[Rule]:
    """Of the effects that both have."""
    shared = [key for key in rules.values if key.startswith(PARAMETERS) and key in baseline.values]
    differing = [key for key in shared if rules[key] != baseline[key]]
    return [Rule(Wording(rules.in_words(key)), {key: rules[key]}, {key: baseline[key]}) for key in differing]


def _rules_for_two(rules: Rules, baseline: Rules) -> list[Rule]:
    """What changes when two remain counts as one rule."""
    changed = rules.changes_for_two | baseline.changes_for_two
    keys = [TWO_PLAYERS + key for key in changed]
    are_alike = all(rules.values.get(key) == baseline.values.get(key) for key in [*changed, *keys])
    if are_alike or not (players_leave(rules) or players_leave(baseline)):
        return []
    on, off = ({key: variant.values.get(key) for key in keys} for variant in (rules, baseline))
    names = [rule.name for rule in differences(rules.when_two_remain(), rules.changed(off).when_two_remain())]
    return [Rule(Wording(f"when two remain, {'; '.join(names) or 'the cards change'}"), on, off)]


def with_deck_of(rules: Rules, baseline: Rules) -> Rules:
    """The baseline's play with an own deck, whose cards do nothing."""
    of_play = {key: value for key, value in baseline.values.items() if key in KEYS and key not in _OWN_DECK_KEYS}
    of_deck = {key: rules[key] for key in _OWN_DECK_KEYS}
    of_cards = {key: rules[key] for key in rules.values if is_card_key(key) and CardKey.of(key).name not in EFFECTS}
    return replace(baseline, values=of_play | of_deck | of_cards)


def differences(rules: Rules, baseline: Rules) -> list[Rule]:
    differing = [key for key in KEYS if rules[key] != baseline[key] and key not in DECIDE_NO_HAND]
    settings = [_setting_rule(rules, baseline, key) for key in differing]
    return settings + _card_rules(rules, baseline) + _parameter_rules(rules, baseline) + _rules_for_two(rules, baseline)


def _excluded_by(rules: Rules, key: CardKey) -> dict[str, Value]:
    """The keys that must be off if this one is on."""
    cleared = {}
    for face in rules.cards.faces_of(key.target):
        for other in effects_given(rules, face):
            if exclude_each_other(key.name, other):
                on_face = str(CardKey(rules.cards.code(face), other))
                where = on_face if on_face in rules.values else str(CardKey(key.target, other))
                cleared[where] = CARD_KEYS[other].default
    return cleared


def make_room(rules: Rules, changes: Changes) -> Changes:
    cleared: dict[str, Value] = {}
    for key, value in changes.items():
        if value and is_card_key(key):
            cleared |= _excluded_by(rules, CardKey.of(key))
    return {**cleared, **changes}
