"""What the compiler must know of a game: its words, its declared parts, and the attributes of its cards."""

from collections.abc import Callable, Iterable
from typing import Any

from simcards.sim.compiler import types, words
from simcards.sim.compiler.stages import call
from simcards.sim.compiler.values import NOTHING, Value, flag, typed, whole
from simcards.sim.compiler.writer import Setting, Writer
from simcards.sim.kit import compiled_sayings
from simcards.sim.kit.game_source import GameSource
from simcards.sim.kit.language.cards import Card, Cards, attribute_of, set_of
from simcards.sim.kit.language.game import Game, let_look
from simcards.sim.kit.language.scores import has_fractions
from simcards.sim.kit.language.small_sets import SmallSet, SomeNumbers, numbers_in, seat_numbers_in
from simcards.sim.kit.language.spelling import bytes_of
from simcards.sim.kit.table.state import FIRST_WORD, NOWHERE, THE_RULES
from simcards.sim.kit.table.words import as_name, as_suit, as_word, code_of
from simcards.sim.kit.written_numbers import may_score_fractions
from simcards.sim.native.bits import empty_like
from simcards.sim.user_code.sources import Texts


def _one_of(known: Iterable[str]) -> Callable[..., Value]:
    """A word is held as its code, so only the type changes."""
    held = types.WordType(frozenset(["", *known]))
    return lambda writer, code, state: typed(held, code.slots)


def _intrinsics(game_source: GameSource) -> dict[int, Callable[..., Value]]:
    vocabulary, deck = game_source.vocabulary, game_source.cls._heading.deck
    with_fractions = flag(may_score_fractions(game_source))

    def code_of_word(writer: Writer, word: Value, state: Value) -> Value:
        if not isinstance(word.type, types.WordType):
            raise words.refusal_of_text()
        if not word.type.words <= vocabulary.codes.keys():
            writer.fail_if(writer.get(f"icmp sge i64 {word.slot}, {FIRST_WORD + len(vocabulary.words)}"))
        return whole(word.slot)

    def attribute(writer: Writer, card: Value, name: Value) -> Value:
        if name.constant not in vocabulary.attributes:
            writer.fail()
        value = call(writer, attribute_of, card, whole(list(vocabulary.attributes).index(name.constant)))
        known = (str(dict(printing.attributes).get(name.constant, "")) for printing in deck)
        return _one_of(known)(writer, value, None) if vocabulary.attributes[name.constant] else value

    rules: dict[object, Callable[..., Value]] = {
        code_of: code_of_word,
        has_fractions: lambda writer, state: with_fractions,
        let_look: lambda writer, state: NOTHING,
        bytes_of: compiled_sayings.bytes_of_word,
        as_word: _one_of(vocabulary.words),
        as_suit: _one_of(vocabulary.suits),
        as_name: _one_of(printing.name for printing in deck),
        Card.__getattr__: attribute,
    }
    return {id(function): rule for function, rule in rules.items()}


def _cards_among(game: Game, items: Iterable[Any]) -> Cards:
    state = game._state
    found = empty_like(state.rules.all_cards)
    for item in items:
        found |= set_of(item, state)
    return Cards(state, found, empty_like(found), NOWHERE, THE_RULES)


def _numbers_among(game: Game, items: Iterable[Any]) -> SomeNumbers:
    return numbers_in(items, game._state)


def _seats_among(game: Game, items: Iterable[Any]) -> SmallSet:
    return SmallSet(game._state, seat_numbers_in(items, game._state), 0)


_OPTIONS = 2  # the place of that argument
_GATHERERS: dict[tuple[int, int], Any] = {
    (id(Game.choose), _OPTIONS): _cards_among,
    (id(Game.choose_number), _OPTIONS): _numbers_among,
    (id(Game.choose_seat), _OPTIONS): _seats_among,
    (id(Game.name_card), _OPTIONS): _cards_among,
}


def setting_of(game_source: GameSource, cls: type, texts: Texts, tells: bool = False) -> Setting:
    """`cls` is the game's class, or that of its view. Only code that `tells` has what the game says."""
    plan = game_source.cls._plan
    properties = {(cls, name): property(getter, plan.setters.get(name)) for name, getter in plan.getters.items()}
    all_texts = {**texts, **game_source.texts}
    macros = {id(Game.say): compiled_sayings.log_saying if tells else compiled_sayings.leave_out}
    return Setting(all_texts, game_source.vocabulary.words, properties, _intrinsics(game_source), _GATHERERS, macros)
