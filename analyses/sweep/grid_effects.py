"""What a sweep's keys really do: nothing at all, nothing at some points, or more than their names say."""

from collections.abc import Sequence

from simcards.analyses.experiments.dead_keys import as_played
from simcards.analyses.stats.payoffs import splitting_partners
from simcards.analyses.sweep.grid import Axis, Point
from simcards.sim.engine.game import Rules
from simcards.sim.rulefiles.overridden_keys import hiding_keys, why_absent, why_hidden
from simcards.sim.rulefiles.spelling import find_key
from simcards.sim.rules.keys import TWO_PLAYERS, CardKey, is_card_key
from simcards.sim.rules.single_rule import spell_changes
from simcards.sim.support.errors import refuse_all
from simcards.sim.support.words import capital, counted, listed

_MOST_NAMED = 6


def _rule_axes(axes: Sequence[Axis]) -> list[Axis]:
    return [axis for axis in axes if not axis.strategy and axis.column != "players"]


def _rows_along(key: str, points: Sequence[Point]) -> list[list[Point]]:
    """The groups of points that differ in this key alone."""
    rows: dict[tuple[object, ...], list[Point]] = {}
    for point in points:
        others = tuple(value for other, value in point.keys.items() if other != key)
        rows.setdefault(others, []).append(point)
    return list(rows.values())


def _obstacle(key: str, row: Sequence[Point]) -> str | None:
    """What keeps a key from counting along one row."""
    for point in row:
        if point.table.rules[key] != point.values[key]:
            return f"it is hidden by {TWO_PLAYERS}{key}"
    rules = row[0].table.rules
    return why_hidden(rules, key) or why_absent(rules, key)


def _changes_a_rule(key: str, row: Sequence[Point]) -> bool:
    if len(row) == 1:
        return not _obstacle(key, row)
    first = as_played(row[0].table.rules)
    return any(as_played(point.table.rules) != first for point in row[1:])


def _why_no_change(key: str, row: Sequence[Point]) -> str:
    rules = row[0].table.rules
    if key == "deck.packs":
        return f"each of its values gives this table {counted(rules.game.packs(rules), 'pack')}"
    return _obstacle(key, row) or "all its values give the same game"


def refuse_dead_axes(axes: Sequence[Axis], points: Sequence[Point]) -> None:
    problems = []
    for axis in _rule_axes(axes):
        key = axis.column
        rows = _rows_along(key, points)
        if not any(_changes_a_rule(key, row) for row in rows):
            reason = _why_no_change(key, rows[0])
            problems.append(f"Sweeping {key} changes no rule: {reason}. Change that, or sweep another key.")
    refuse_all(problems)


def _few(items: Sequence[str]) -> str:
    if len(items) > _MOST_NAMED:
        return f"{', '.join(items[:_MOST_NAMED])} and {len(items) - _MOST_NAMED:,} more"
    return listed(items)


def _place(some: Sequence[Point], points: Sequence[Point]) -> str:
    """Which of the points these are, as in `at players=6 and 7`. Keys that do not set them apart are left out."""
    if len(some) == len(points):
        return "at any point"
    chosen = {tuple(point.keys.values()) for point in some}

    def matters(key: str) -> bool:
        rows = _rows_along(key, points)
        return any(len({tuple(point.keys.values()) in chosen for point in row}) > 1 for row in rows)

    keys = [key for key in points[0].keys if matters(key)]
    if len(keys) == 1:
        values = dict.fromkeys(str(point.keys[keys[0]]) for point in some)
        return f"at {keys[0]}={_few(list(values))}"
    places = dict.fromkeys(", ".join(f"{key}={point.keys[key]}" for key in keys) for point in some)
    return f"at {_few([f'({place})' for place in places])}"


def _reach_notes(key: str, points: Sequence[Point]) -> list[str]:
    """Where a key does nothing, and which faces it misses."""
    dead: dict[str, list[Point]] = {}
    missed: list[str] = []
    for row in _rows_along(key, points):
        rules = row[0].table.rules
        idle = [rules.game.idle_keys(point.table.rules).get(key) for point in row]
        if reason := _obstacle(key, row) or (all(idle) and idle[0]):
            dead.setdefault(reason, []).extend(row)
        else:
            missed += hiding_keys(rules, key)
    notes = [f"{key} can have no effect {_place(some, points)}: {reason}." for reason, some in dead.items()]
    if missed:
        notes.append(f"{key} does not reach every card of its rank. Not swept: {listed(dict.fromkeys(missed))}.")
    return notes


def _pack_notes(points: Sequence[Point]) -> list[str]:
    by_packs: dict[int, list[Point]] = {}
    for point in points:
        rules = point.table.rules
        by_packs.setdefault(rules.game.packs(rules), []).append(point)
    as_swept = all(point.keys.get("deck.packs") == packs for packs, some in by_packs.items() for point in some)
    if len(by_packs) == 1 or as_swept:
        return []
    decks = [f"{counted(packs, 'pack')} {_place(by_packs[packs], points)}" for packs in sorted(by_packs)]
    return [f"The deck changes along the sweep, and the figures include that: {'; '.join(decks)}."]


def has_rivals_only_at_some(points: Sequence[Point]) -> bool:
    return len({point.table.rules.has_rivals for point in points}) > 1


def _team_notes(points: Sequence[Point]) -> list[str]:
    tables = [point.table.rules for point in points]
    if len({splitting_partners(rules) for rules in tables}) == 1:
        return []
    return ["The size of the teams changes. Skill and the first seat's edge are always those of a whole team."]


def _rules_for_two(two: Rules, more: Rules) -> list[str]:
    named = two.game.differences(two, more)
    in_named = {key for rule in named for key in rule.on}
    others = {key: value for key, value in two.values.items() if value != more.values.get(key) and key not in in_named}
    return [rule.name for rule in named] + ([spell_changes(others)] if others else [])


def _rules_for_two_along(points: Sequence[Point]) -> list[str]:
    if len({point.table.rules.players for point in points}) == 1:
        return []
    names = []
    for row in _rows_along("players", points):
        smallest, *_, largest = sorted((point.table.rules for point in row), key=lambda rules: rules.players)
        names += _rules_for_two(smallest, largest)
    return names


def _table_size_notes(points: Sequence[Point]) -> list[str]:
    if len({point.table.rules.players for point in points}) == 1:
        return []
    names = _rules_for_two_along(points)
    notes = []
    if names:
        said = "; ".join(dict.fromkeys(names))
        notes.append(f"Two players play by other rules, and the figures include that: {said}.")
    if has_rivals_only_at_some(points):
        notes.append(
            "One player has no rivals. He wins by beating the game, and his skill is what he gains on random play."
        )
    if points[0].contest and len({point.table.rules.sides for point in points} - {1}) > 1:
        notes.append(
            "The fair share of the wins falls as the table grows: it is one in two for two, one in four for four."
        )
    return notes


def side_effects(axes: Sequence[Axis], points: Sequence[Point]) -> list[str]:
    """Sentences on all that a reader would not guess from the swept keys."""
    notes = _pack_notes(points) + _team_notes(points) + _table_size_notes(points)
    for axis in _rule_axes(axes):
        notes += _reach_notes(axis.column, points)
    return notes


def asides(points: Sequence[Point]) -> list[str]:
    """What else changes along the sweep, in plain words."""
    tables = [point.table.rules for point in points]
    said = []
    if _pack_notes(points):
        fewest, *_, most = sorted(rules.game.packs(rules) for rules in tables)
        said.append(f"the deck grows from {counted(fewest, 'pack')} to {counted(most, 'pack')}")
    if _rules_for_two_along(points):
        said.append("a game for two has other rules")
    return [f"The figures include that {listed(said, 'and that')}."] if said else []


def _parameter_words(axis: Axis, rules: Rules) -> str:
    return rules.cards.worded(axis.meaning) or axis.parameter.replace("_", " ")


def _in_words(axis: Axis, point: Point) -> str:
    rules, value = point.table.rules, point.values[axis.column]
    if axis.column == "players":
        return counted(rules.players, "player")
    if not axis.strategy:
        return f"“{rules.changed({axis.column: value}).in_words(axis.column)}”"
    if axis.is_chance:
        return f"a {100 * float(str(value)):g}% chance to {axis.meaning}"
    return f"“{_parameter_words(axis, rules)}” at {str(value).lower()}"


def key_words(axis: Axis, rules: Rules) -> str:
    """What a key's numbers count."""
    if axis.column == "players":
        return "Players"
    if axis.is_chance:
        return f"The chance to {axis.meaning}"
    if axis.strategy:
        return capital(_parameter_words(axis, rules))
    _, key = find_key(rules.game, axis.column, rules.cards)
    meaning = rules.cards.worded(key.meaning)
    if is_card_key(axis.column):
        return capital(f"{rules.cards.name_of(CardKey.of(axis.column).target)}: {meaning}")
    return capital(meaning)


def value_words(axis: Axis, points: Sequence[Point]) -> dict[str, str]:
    """How a page names each value of a key, by the text of that value."""
    one_for_each = {str(point.keys[axis.column]): point for point in points}
    return {text: _in_words(axis, point) for text, point in one_for_each.items()}
