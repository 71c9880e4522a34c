"""Taking two sets of keys apart into the rules that a player would name."""

from collections import defaultdict

from simcards.sim.cards import JOKERS, RANK_NAMES, face_name, faces_of_rank, find_rank, parse_face, rank_of
from simcards.sim.eights.deck import ALWAYS_ON_JOKERS, card_value
from simcards.sim.eights.effects import EFFECTS, EXCLUSIVE, Name
from simcards.sim.eights.keys import CARD_KEYS, KEYS
from simcards.sim.eights.labels import has_own_suits, rank_label, subject
from simcards.sim.game import Rules
from simcards.sim.keys import CardKey, Value, amount_in, is_card_key
from simcards.sim.single_rule import Changes, Rule
from simcards.sim.words import counted, filled, listed, number

# The card keys that make a rule. Points and labels do not.
_NAMES = {name: effect.name for name, effect in EFFECTS.items()}
_NAMES["copies"] = Name("come", "comes", "{number} to a suit")

Settings = dict[CardKey, Value]


def _rank(target: str) -> int:
    return find_rank(target) or rank_of(parse_face(target))


def _faces(target: str) -> tuple[int, ...]:
    rank = find_rank(target)
    return faces_of_rank(rank) if rank else (parse_face(target),)


def _phrase(rules: Rules, name: Name, value: Value | None) -> str:
    ranks = [f"{rank_label(rules, rank)}s" for rank in value] if isinstance(value, tuple) else []
    return filled(name.rest, amount_in(value), ranks=listed(ranks))


def _name_effect(rules: Rules, key: CardKey, value: Value | None, old: Value | None) -> str:
    """`aces draw four, not two`, or `the 2♠ does not skip`."""
    name = _NAMES[key.name]
    who = subject(rules, key.target)
    plural = bool(find_rank(key.target))
    verb = name.for_several if plural else name.for_one
    if key.name == "copies" and value is None:
        return f"{who} {verb} as usual"
    if not value and key.name != "copies":
        denial = f"{verb} not" if name.for_one == "is" else f"{'do' if plural else 'does'} not {name.for_several}"
        return f"{who} {denial} {_phrase(rules, name, old)}".strip()
    said = f"{who} {verb} {_phrase(rules, name, value)}".strip()
    if value and old and type(value) is int:
        said += f", not {number(amount_in(old))}"
    return said


def _counts(key: CardKey, value: Value) -> bool:
    """Whether a setting can be part of a rule. A face's key counts even when off, since it hides its rank's."""
    if key.name not in _NAMES or (key.target in JOKERS and key.name in ALWAYS_ON_JOKERS):
        return False
    return not find_rank(key.target) or value != CARD_KEYS[key.name].default


def _card_settings(rules: Rules) -> Settings:
    settings = {CardKey.of(key): value for key, value in rules.values.items() if is_card_key(key)}
    return {key: value for key, value in settings.items() if _counts(key, value)}


def _groups(differing: list[CardKey]) -> list[list[CardKey]]:
    """Keys that switch together: `wild` with `names_suit`, and those of one rank that exclude each other."""
    exclusive = defaultdict(set)
    for key in differing:
        if key.name in EXCLUSIVE:
            exclusive[_rank(key.target)].add(key.name)
    groups = defaultdict(list)
    for key in differing:
        rank = _rank(key.target)
        if key.name in EXCLUSIVE and len(exclusive[rank]) > 1:
            groups[RANK_NAMES[rank], "exclusive"].append(key)
        else:
            groups[key.target, "wild" if key.name == "names_suit" else key.name].append(key)
    return list(groups.values())


def _needs(key: CardKey, new: Settings, earlier: list[Rule]) -> tuple[str, ...]:
    """A card's `stack` needs the rule that gives it its `draw`."""
    if key.name != "stack" or not new.get(key):
        return ()
    draw = str(CardKey(key.target, "draw"))
    return tuple(rule.name for rule in earlier if rule.on.get(draw) and not rule.off[draw])


def _in_order(key: CardKey) -> tuple[int, str, int]:
    return _rank(key.target), key.target, list(CARD_KEYS).index(key.name)


def _card_rules(rules: Rules, baseline: Rules) -> list[Rule]:
    new = _card_settings(rules)
    old = _card_settings(baseline)
    differing = sorted((key for key in new | old if new.get(key) != old.get(key)), key=_in_order)
    found: list[Rule] = []
    for keys in _groups(differing):
        names = [_name_effect(rules, key, new.get(key), old.get(key)) for key in keys]
        all_one_way = len({bool(new.get(key)) for key in keys}) == 1
        if keys[0].name == "wild" and all_one_way:
            names = names[:1]  # naming the suit goes without saying
        on = {str(key): new.get(key) for key in keys}
        off = {str(key): old.get(key) for key in keys}
        found.append(Rule("; ".join(names), on, off, _needs(keys[0], new, found)))
    return found


def _name_setting(rules: Rules, key: str) -> str:
    value = rules[key]
    if key == "deal.opening" and value and not has_own_suits(rules):
        return f"{subject(rules, str(value))} {'open' if find_rank(value) else 'opens'}"
    name = KEYS[key].name_setting(key, value)
    if key == "play.jump_in" and value and rules.count("deck.packs") > 1:
        name += f", given {counted(rules.count('deck.packs'), 'pack')}"
    return name


def differences(rules: Rules, baseline: Rules) -> list[Rule]:
    differing = [key for key in KEYS if rules[key] != baseline[key] and key != "deck.suit_labels"]
    settings = [Rule(_name_setting(rules, key), {key: rules[key]}, {key: baseline[key]}) for key in differing]
    return settings + _card_rules(rules, baseline)


def _excluded_by(rules: Rules, key: CardKey) -> dict[str, Value]:
    """The keys that must be off if this one is on."""
    cleared = {}
    for other in EXCLUSIVE:
        for face in _faces(key.target):
            if other != key.name and card_value(rules, face, other):
                on_face = str(CardKey(face_name(face), other))
                where = on_face if on_face in rules.values else str(CardKey(key.target, other))
                cleared[where] = CARD_KEYS[other].default
    return cleared


def make_room(rules: Rules, changes: Changes) -> Changes:
    cleared: dict[str, Value] = {}
    for key, value in changes.items():
        if value and is_card_key(key) and CardKey.of(key).name in EXCLUSIVE:
            cleared |= _excluded_by(rules, CardKey.of(key))
    return {**cleared, **changes}
