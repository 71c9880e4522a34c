"""The rules of one variant, in sentences that one could play from."""

import re
from collections import defaultdict
from collections.abc import Collection

from simcards.sim.cards.faces import RANKS
from simcards.sim.engine.game import Rules
from simcards.sim.games.eights import deck, idle_keys
from simcards.sim.games.eights.deck import card_value, one_pack, packs_needed, skips
from simcards.sim.games.eights.describe_play import challenges, ending, jumping_in, several_cards, skip_answers, teams
from simcards.sim.games.eights.effects import EFFECTS
from simcards.sim.games.eights.labels import subject
from simcards.sim.rules.keys import Value, amount_in, shown
from simcards.sim.support.words import capital, counted, filled, listed, number

_STARTERS = {
    "no-effect": "If it is a special card, it does nothing.",
    "plain": "If it is a special card, shuffle it back in and turn another.",
    "effect": "If it gives a penalty or changes who plays next, that counts as if the dealer had played it.",
}
_STACKING = {
    "rank": "A penalty card of the same rank answers it, and adds to it.",
    "any": "Any penalty card answers it, and adds to it.",
    "higher": "A penalty card answers it, and adds to it, if it gives at least as many cards as the last one did.",
    "fitting": "A penalty card answers it, and adds to it, if it could be played on the top card as usual.",
}
_COMMON_OPENINGS = ("the", "a", "an", "you", "your", "all", "each", "every", "everyone", "whoever", "if")
_UNSAID_IF_IDLE = ("stack", "names_suit", "no_finish", "dump_suit", "answers_only")  # or they would mislead
_CALLS = {
    "calls.last_card": "Say “{call}” when you have one card left. If you forget, draw {count:card}.",
    "calls.going_out": "Call out as you play your last card. If you forget, draw {count:card} and play on.",
    "calls.foul": "If you are caught playing a card that does not fit, take it back and draw {count:card}.",
}


def sorts_by_face(rules: Rules, keys: Collection[str] = tuple(EFFECTS)) -> dict[int, str]:
    """For each face the code of its rank, or its own if it differs from its rank in these keys."""
    found = {}
    for face in one_pack(rules):
        rank = rules.cards.rank_code(face)
        own = [card_value(rules, face, key) or None for key in keys]
        of_rank = [rules.values.get(f"cards.{rank}.{key}") or None for key in keys]
        found[face] = rank if own == of_rank else rules.cards.code(face)
    return found


def _targets(rules: Rules, keys: list[str]) -> dict[str, int]:
    """Each of those codes, with a face that stands for it."""
    return {code: face for face, code in sorts_by_face(rules, keys).items()}


def _subjects_by_amount(rules: Rules, key: str, with_jokers: bool = True) -> dict[int, list[str]]:
    """The largest amount comes first."""
    groups = defaultdict(list)
    for target, face in _targets(rules, [key]).items():
        if with_jokers or not rules.cards.is_joker(face):
            groups[amount_in(card_value(rules, face, key))].append(subject(rules.cards, target))
    return {amount: groups[amount] for amount in sorted(groups, reverse=True)}


def _times(count: int) -> str:
    return "twice" if count == 2 else f"{number(count)} times"


def _copies(rules: Rules) -> list[str]:
    """The jokers are counted with the pack."""
    groups = _subjects_by_amount(rules, "copies", with_jokers=False)
    groups.pop(1, None)
    return [f"A pack has each of these cards {_times(copies)}: {listed(some)}." for copies, some in groups.items()]


def _points(rules: Rules) -> list[str]:
    """`Points: 50 for jokers; 20 for 7s and 8s.`"""
    if not deck.faces_having(rules, "points"):
        return []
    groups = _subjects_by_amount(rules, "points")
    as_printed = [f"{points}s" for points, subjects in groups.items() if f"{points}s" in subjects]
    summed_up = as_printed if len(as_printed) > 2 else []
    said = []
    for points, subjects in groups.items():
        if named := [one for one in subjects if one not in summed_up]:
            said.append(f"{points} for {listed(named)}")
    said += ["for any other card, the number on it"] if summed_up else []
    return [f"Points: {'; '.join(said)}."]


def _so_many(rules: Rules, joker: int, copies: int) -> str:
    name = rules.cards.label(joker) if copies == 1 else subject(rules.cards, rules.cards.code(joker))
    return f"{number(copies)} {name}"


def _pack(rules: Rules) -> str:
    pack = one_pack(rules)
    ranks = "every rank"
    if rules["deck.ranks"] != RANKS or rules.cards.is_own:
        ranks = listed(rules.cards.rank_label(rank) for rank in rules.names("deck.ranks"))
    suits = listed(rules.cards.suit_labels) if rules.cards.has_own_suits else "four suits"
    jokers = [_so_many(rules, face, copies) for face, copies in pack.items() if rules.cards.is_joker(face)]
    with_jokers = f", with {listed(jokers)}" if jokers else ""
    return (
        f"{capital(number(rules.players))} people play with {counted(packs_needed(rules), 'pack')} "
        f"of {sum(pack.values())} cards: {ranks} in {suits}{with_jokers}."
    )


def _left_out(rules: Rules) -> list[str]:
    """The faces with no copies."""
    cards, pack = rules.cards, one_pack(rules)
    ranks_held = {cards.rank_code(face) for face in pack}
    lacking = [face for face in cards.faces if face not in pack and cards.rank_code(face) in rules.names("deck.ranks")]
    codes = [cards.code(face) if cards.rank_code(face) in ranks_held else cards.rank_code(face) for face in lacking]
    names = [subject(cards, code).removeprefix("the ") for code in dict.fromkeys(codes)]
    return [f"The pack has no {listed(names, 'or')}."] if codes else []


def _start(rules: Rules) -> list[str]:
    starter = "turn its top card face up beside it, to start the discard pile."
    if deck.faces_having(rules, *EFFECTS):
        starter += f" {_STARTERS[rules.text('deal.starter')]}"
    jokers = [rules.cards.label(face) for face in one_pack(rules) if rules.cards.is_joker(face)]
    if jokers:
        starter += f" But if it is a {listed(jokers, 'or')}, shuffle it back in and turn another."
    if not rules["deal.opening"]:
        return [capital(starter), "The player left of the dealer begins, and play goes to the left."]
    opening = rules.cards.label(rules.cards.parse_face(rules["deal.opening"]))
    return [
        f"Whoever holds the {opening} begins by playing it, or else the first player with a card of its rank. That "
        "starts the discard pile, and play goes to the left.",
        f"If nobody has one, the player left of the dealer begins. Take the draw pile, and {starter}",
    ]


def hands_dealt(rules: Rules) -> str:
    dealt = deck.cards_dealt(rules)
    if len(set(dealt)) == 1:
        return f"Deal {counted(dealt[0], 'card')} each."
    return f"From the dealer's left, deal {listed(map(number, dealt))} cards."


def _deal(rules: Rules) -> list[str]:
    lines = [
        _pack(rules),
        *_left_out(rules),
        *_copies(rules),
    ]
    if deck.has_grown(rules):
        lines.append(f"At this table, {counted(rules.count('deck.packs'), 'pack')} would leave too few cards to draw.")
    lines.append(f"Shuffle. {hands_dealt(rules)} Put the rest face down, as the draw pile.")
    return [*lines, *_start(rules), *teams(rules)]


def _drawing(rules: Rules) -> str:
    limit = rules.count("draw.limit")
    how_many = {0: "cards until one fits", 1: "one card"}.get(limit, f"cards until one fits, but {limit} at most")
    if not rules["draw.then_play"]:
        after = "That ends your turn, even if the new card fits."
    elif rules["play.must_play"]:
        after = "If the drawn card fits, play it at once. If not, your turn ends."
    else:
        after = "If the drawn card fits, you may play it at once. If not, your turn ends."
    return f"If you cannot play, draw {how_many}. {after}"


def _example(rules: Rules) -> list[str]:
    """Of cards that have no effect, if the deck has three such that will do."""
    cards, special = rules.cards, deck.faces_having(rules, *EFFECTS)
    plain = [face for face in one_pack(rules) if face not in special]
    for top in reversed(plain):
        same_suit = [face for face in plain if face != top and cards.suit_of(face) == cards.suit_of(top)]
        same_rank = [face for face in plain if face != top and cards.rank_of(face) == cards.rank_of(top)]
        if same_suit and same_rank:
            fitting = f"the {cards.label(same_suit[0])} or the {cards.label(same_rank[0])}"
            return [f"For example, on the {cards.label(top)} you could play {fitting}."]
    return []


def _turn(rules: Rules) -> list[str]:
    duty = "You must play if you can." if rules["play.must_play"] else "You may draw even if you could play."
    fits = "Put one card on the discard pile. It fits if it has the same suit or the same rank as the top card."
    lines = [" ".join([fits, *_example(rules), duty])]
    if any(deck.names_suit(rules, face) for face in one_pack(rules)) or deck.faces_having(rules, "roulette"):
        lines.append("If a suit was named for the top card, the card counts as being of that suit.")
    lines.append(_drawing(rules))
    if rules["draw.reshuffle"]:
        lines.append("When the draw pile is empty, shuffle the discard pile, without its top card, to make a new one.")
    else:
        lines.append("Once the draw pile is empty, it stays empty. Then pass if you cannot play.")
    if rules["play.jump_in"]:
        lines.append("If you hold the twin of the card just played, and it has a suit, you may play it out of turn.")
        lines[-1] += " Play then goes on from you."
        lines += jumping_in(rules)
    return lines


def _own_sentence(rules: Rules, name: Value) -> str:
    """The effect's docstring, as a clause. It may hold its parameters, as `{cards}`."""
    sentence = next((effect.sentence for effect in rules.effects if effect.name == name), "").removesuffix(".")
    first_word = sentence.partition(" ")[0]
    if first_word.lower() in _COMMON_OPENINGS:
        sentence = sentence.replace(first_word, first_word.lower(), 1)
    sentence = sentence or f"the effect {name}"
    unsaid = []
    for parameter, value in rules.parameters_of(str(name)).items():
        sentence, places = re.subn(rf"\{{{re.escape(parameter)}\}}", shown(value), sentence, flags=re.IGNORECASE)
        unsaid += [] if places else [f"{parameter} = {shown(value)}"]
    return f"{sentence} ({', '.join(unsaid)})" if unsaid else sentence


def _sentence(rules: Rules, effect: str, value: Value) -> str:
    ranks = [rules.cards.rank_label(str(rank)) for rank in value] if isinstance(value, tuple) else []
    amount = rules.count("calls.bad_finish") if effect == "no_finish" else amount_in(value)
    text = _own_sentence(rules, value) if effect == "effect" else ""
    return filled(EFFECTS[effect].sentence, amount, ranks=listed(ranks, "or"), text=text)


def _is_idle(rules: Rules, face: int, effect: str) -> bool:
    return effect in _UNSAID_IF_IDLE and idle_keys.of_a_card(rules, face, effect) is not None


def _exceptions(rules: Rules, acting: Collection[str]) -> list[str]:
    said = []
    is_an_answer = {"cancel", "deflect", "stack"} & set(acting) or (
        "draw" in acting and rules["play.stacking"] != "marked"
    )
    if is_an_answer and "not_on" in acting:
        said.append("when it answers a penalty, it goes on any rank")
    if is_an_answer and "not_if_suited" in acting and not (rules["play.challenge"] and rules["play.challenge_stacked"]):
        said.append("when it answers a penalty, it may be played whatever you hold")
    if "dump_suit" in acting and deck.faces_having(rules, "no_finish"):
        said.append("they have no effect, so you may go out with any of them")
    if "dump_suit" in acting and deck.faces_having(rules, "not_last"):
        said.append("a card that cannot be played last stays in your hand")
    if {"give", "take"} & set(acting) and deck.faces_having(rules, "no_finish", "not_last"):
        said.append("you may go out that way with any card")
    if "cover" in acting:
        said.append("if you have no card left to put on it, draw too")
    return said


def _effects(rules: Rules, face: int) -> list[str]:
    values = {effect: card_value(rules, face, effect) for effect in EFFECTS}
    values["names_suit"] = deck.names_suit(rules, face)
    acting = {effect: value for effect, value in values.items() if value and not _is_idle(rules, face, effect)}
    said = [_sentence(rules, effect, value) for effect, value in acting.items()]
    said += _exceptions(rules, acting)
    if skips(rules, face) and not values["skip"] and not values["roulette"]:
        said.append(_sentence(rules, "skip", True))
    elif values["skip"] and values["deflect"] and not deck.skips_as_a_reverse(rules, face):
        said.append("but not if it answered a penalty")
    return said


def _cards(rules: Rules) -> list[str]:
    lines = []
    for target, face in _targets(rules, list(EFFECTS)).items():
        said = "; ".join(_effects(rules, face))
        if not rules.cards.is_rank(target):
            lines.append(f"{capital(subject(rules.cards, target))}: {said or 'no effect'}.")
        elif said:
            lines.append(f"{capital(rules.cards.rank_label(target))}: {said}.")
    return lines


def _when_two_remain(rules: Rules) -> list[str]:
    if not deck.players_leave(rules) or not rules.changes_for_two:
        return []
    before, after = _cards(rules), _cards(rules.when_two_remain())
    subjects = [line.partition(": ")[0] for line in after]
    lost = [f"{name}: no effect." for line in before if (name := line.partition(": ")[0]) not in subjects]
    return [line for line in after if line not in before] + lost


def _penalties(rules: Rules) -> list[str]:
    if not deck.faces_having(rules, "draw"):
        return []
    after = "That ends your turn." if rules["play.debt_ends_turn"] else "Then take your turn as usual."
    lines = [f"If you get a penalty, draw that many cards when your turn comes. {after}"]
    stacking = _STACKING.get(rules.text("play.stacking"))
    if not stacking and not deck.faces_having(rules, "stack", "cancel", "deflect"):
        return [*lines, "You cannot play a card to get out of it."]
    duty = "must" if rules["play.must_answer"] else "may"
    of_any_suit = "" if rules["play.stacking"] == "fitting" else ", of any suit"
    answer = f"If you have a card that answers the penalty{of_any_suit}, you {duty} play it instead, and draw nothing."
    lines.append(f"{answer} No other card will do.")
    if stacking or deck.faces_having(rules, "stack"):
        adding = stacking or "An answer that adds to the penalty gives its own cards on top."
        lines.append(f"{adding} The next player then gets the whole penalty.")
    return lines


def describe(rules: Rules) -> dict[str, list[str]]:
    sections = {
        "The deal": _deal(rules),
        "Your turn": _turn(rules) + several_cards(rules) + skip_answers(rules),
        "Special cards": _cards(rules),
        "When two players remain": _when_two_remain(rules),
        "Penalties": _penalties(rules),
        "Challenges": challenges(rules),
        "Calls and fouls": [
            filled(text, rules.count(key), call=rules["calls.name"]) for key, text in _CALLS.items() if rules[key]
        ],
        "The end": ending(rules, _points(rules)),
    }
    return {heading: list(map(rules.cards.worded, lines)) for heading, lines in sections.items() if lines}


def assumptions(rules: Rules) -> list[str]:
    chances = [f"{chance:g}" for chance in rules.by_seat("lapses.forget")]
    forget = chances[0] if len(set(chances)) == 1 else f"{listed(chances)} (from the dealer's left)"
    return [
        f"A player forgets a call with chance {forget}, tries a card that does not fit with "
        f"chance {rules['lapses.foul']:g}, and the table notices either with chance {rules['lapses.notice']:g}."
    ]
