"""`Game`: what a user's game inherits. Each method runs as it stands, in Python and compiled."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, ClassVar

from simcards.sim.engine.events import Kind
from simcards.sim.engine.state import NOBODY, first_from, left_of
from simcards.sim.kit.language.actions import cards_to_deal, move_any, narrowed, note_duties, place_of, places_of
from simcards.sim.kit.language.cards import Card, Cards, Place, Some, as_cards, set_of
from simcards.sim.kit.language.heading import Heading, declare
from simcards.sim.kit.language.parts import Number, Part, Zone
from simcards.sim.kit.language.plan import PartsPlan
from simcards.sim.kit.language.rows import PER_SEAT, Places, checked_seat, require_rules, seat_of
from simcards.sim.kit.language.scores import Totals
from simcards.sim.kit.language.small_sets import SmallSet, Suits, numbers_in, seat_numbers_in, seats_in, words_in
from simcards.sim.kit.language.spelling import spell
from simcards.sim.kit.limits import HIGHEST_ANSWER, MOST_PLAYERS, MOST_WAYS
from simcards.sim.kit.table.asking import (
    ask,
    ask_for_a_large_number,
    first_copies,
    halt,
    pick_blindly,
    reveal_answers,
    roll_die,
)
from simcards.sim.kit.table.events import tell_of_seat, tell_saying
from simcards.sim.kit.table.knowing import note_lack, note_shown
from simcards.sim.kit.table.machine import next_seat
from simcards.sim.kit.table.moving import deal_cards
from simcards.sim.kit.table.seating import number_of, numbers_of, seats_at
from simcards.sim.kit.table.shuffling import shuffle_place
from simcards.sim.kit.table.state import (
    CARD,
    ENDED,
    FIRST_WORD,
    NAMED,
    NAMED_WINNER,
    NO_CARD,
    NOWHERE,
    NUMBER,
    SCORE,
    SEAT,
    STOCK,
    THE_RULES,
    WORD,
    YES_NO,
    Fault,
    KitState,
)
from simcards.sim.kit.table.ways import add_way, ask_for_a_way
from simcards.sim.kit.table.words import as_code, as_suit, as_whole, as_word
from simcards.sim.native.bits import each, empty_like, excluding, has, including, only, rarely
from simcards.sim.support.errors import suggest

_NO_DIE = f"a die has 1 to {HIGHEST_ANSWER:,} sides"
_SEAT_NAMES = tuple(f"seat {seat}" for seat in range(MOST_PLAYERS))


def let_look(state: KitState) -> None:
    """Before cards move, a replay may take a picture. Compiled code has nothing of this."""
    if state.onlooker and state.is_watched:
        state.onlooker(state)


def _public_names(cls: type) -> list[str]:
    return [name for name in dir(cls) if not name.startswith("_")]


class Game:
    """A card game, as in `class Hearts(Game, players=4, best="lowest")`. See docs/kit.md."""

    _heading: ClassVar[Heading]
    _plan: ClassVar[PartsPlan]
    _lines: ClassVar[dict[str, str]]  # the text of its files, by their names
    _state: KitState
    _watcher: int

    stock = Zone(seen_by="nobody", ordered=True)
    score = Number(per="seat")

    def __init_subclass__(cls, **heading: object) -> None:
        declare(cls, Game, heading)

    def __init__(self, state: KitState, watcher: int) -> None:
        vars(self).update(_state=state, _watcher=watcher)

    def __setattr__(self, name: str, value: object) -> None:
        if not isinstance(getattr(type(self), name, None), (Part, property)):
            raise Fault(f"self.{name} is not declared. Put `{name} = Number()`, a Word or a Zone in the class")
        super().__setattr__(name, value)

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"the game has no '{name}'. {suggest(name, _public_names(type(self)))}")

    def setup(self) -> None:
        """All that comes before the first turn. The whole deck lies shuffled in `self.stock`."""

    def turn(self, seat: int) -> None:
        """One turn."""

    # The table.

    @property
    def players(self) -> int:
        return self._state.rules.players

    def _playing(self) -> int:
        return numbers_of(self._state, self._state.position.playing)

    @property
    def seats(self) -> SmallSet:
        """Those that are not out, from seat 0."""
        return SmallSet(self._state, self._playing(), 0)

    def around(self, seat: int) -> SmallSet:
        """The seats that are not out, from this one to the left."""
        return SmallSet(self._state, self._playing(), checked_seat(self._state, seat))

    def others(self, seat: int) -> SmallSet:
        """The same without this one."""
        start = checked_seat(self._state, seat)
        return SmallSet(self._state, excluding(self._playing(), start), start)

    def left_of(self, seat: int) -> int:
        """The next seat that is not out."""
        state = self._state
        return first_from(self._playing() or state.rules.everyone, left_of(state, checked_seat(state, seat)))

    def right_of(self, seat: int) -> int:
        """The nearest seat before this one that is not out."""
        state = self._state
        other = seat_of(state, seat)
        for _ in range(state.rules.players):
            other = other - 1 if other else state.rules.players - 1
            if has(state.position.playing or state.rules.everyone, other):
                break
        return number_of(state, other)

    @property
    def next(self) -> int:
        """Whose turn comes next. Set it to anybody; by default it is the next seat on the left."""
        return number_of(self._state, next_seat(self._state))

    @next.setter
    def next(self, seat: int) -> None:
        require_rules(self._watcher)
        self._state.position.chosen_next = seat_of(self._state, seat)

    @property
    def turns(self) -> int:
        """The number of this turn, from 1. It is 0 in `setup`."""
        return self._state.position.step

    @property
    def hand_number(self) -> int:
        """In a match: how many hands came before this one."""
        return self._state.position.hand_number

    @property
    def totals(self) -> Totals:
        """By seat: the scores of the match's earlier hands together."""
        return Totals(self._state, SCORE, PER_SEAT, self._watcher)

    @property
    def match_to(self) -> int:
        """The total that ends this match. It is 0 in one of so many hands."""
        return self._state.position.target // self._state.rules.units_a_point

    # Cards.

    @property
    def deck(self) -> Cards:
        """All cards, wherever they lie."""
        rules = self._state.rules
        return Cards(self._state, rules.all_cards, rules.all_cards, NOWHERE, self._watcher)

    @property
    def no_card(self) -> Card:
        """A card that is false, for a variable that may hold none."""
        return Card(self._state, NO_CARD, self._watcher, NOWHERE)

    @property
    def suits(self) -> SmallSet:
        rules = self._state.rules
        return Suits(self._state, rules.up_to[rules.suits], 0)

    def deal(self, to: Place | Places, count: int | None = None, source: Place | None = None) -> None:
        """From the top of the stock, or of `source`, to a zone or in turn to each of a row: `count` each, or all."""
        require_rules(self._watcher)
        let_look(self._state)
        state, targets, place = self._state, places_of(to), STOCK if source is None else place_of(source)
        deal_cards(state, place, targets, cards_to_deal(count, state.position.layout.cards[place], targets[1]))

    def move(self, cards: Some, to: Place, under: bool = False) -> None:
        """From wherever they lie onto a zone, or `under` its cards."""
        require_rules(self._watcher)
        let_look(self._state)
        move_any(cards, self._state, place_of(to), bool(under))

    def shuffle(self, zone: Place) -> None:
        require_rules(self._watcher)
        rules, place = self._state.rules, place_of(zone)
        if rules.place_seers[place] or not rules.is_ordered[place]:
            raise Fault(
                "only an ordered zone that nobody sees can be shuffled. Move the cards to one, such as the stock"
            )
        shuffle_place(self._state, place)

    def _show(self, cards: Some, seers: int) -> None:
        require_rules(self._watcher)
        state = self._state
        let_look(state)
        shown = as_cards(cards, state)
        state.shown |= shown._set
        if state.is_watched:
            note_shown(state, shown._set & state.rules.all_cards, shown._place, seers)
            note_lack(state, shown._place, shown._sort, seers)

    def show(self, cards: Some) -> None:
        """Everybody gets a look. `show(hand.of_rank(7))` also shows that the hand has no other 7."""
        self._show(cards, self._state.rules.everyone)

    def peek(self, seat: int, cards: Some) -> None:
        """One seat gets a look."""
        self._show(cards, only(seat_of(self._state, seat)))

    def turn_up(self, cards: Some) -> None:
        """They lie face up until they move."""
        self.show(cards)
        self._state.position.layout.face_up |= set_of(cards, self._state) & self._state.rules.all_cards

    # Telling.

    def who(self, seat: int) -> str:
        """A player's name, for `say`."""
        return _SEAT_NAMES[seat_of(self._state, seat)]

    def _is_heard(self) -> bool:
        return self._state.narrating and self._state.is_watched and self._watcher == THE_RULES

    def _end_saying(self, to: int | None = None, instead: bool = False) -> None:
        tell_saying(self._state, NOBODY if to is None else seat_of(self._state, to), bool(instead))

    def say(self, text: object, to: int | None = None, instead: bool = False) -> None:
        """Tell all, or the seat `to`, what happens. With `instead` it takes the place of the answer just given."""
        if self._is_heard():
            let_look(self._state)
            spell(str(text), self._state)
            self._end_saying(to, instead)

    # Choices.

    def _ask(self, seat: int, kind: int, verb: str, options: int, is_secret: bool) -> int:
        require_rules(self._watcher)
        state = self._state
        return ask(state, seat_of(state, seat), kind, as_code(verb, state), options, is_secret)

    def choose(
        self,
        seat: int,
        verb: str,
        cards: Some,
        must_if_able: "Some | tuple[Cards, ...] | None" = None,
        or_else: str | None = None,
        secretly: bool = False,
    ) -> Card:
        """One of `cards`. With `or_else="pass"` that word is an option too, and gives a card that is false."""
        state = self._state
        offered = as_cards(cards, state)
        options = narrowed(must_if_able, state, offered._set & state.rules.all_cards)
        state.question.or_else = as_code(or_else, state)
        if as_code(or_else, state):
            options = including(options, NO_CARD)
        chosen = self._ask(seat, CARD, verb, options, bool(secretly))
        if state.is_watched and chosen != NO_CARD and not secretly:
            note_duties(must_if_able, offered, chosen)
        return Card(state, chosen, self._watcher, offered._place)

    def choose_cards(
        self, seat: int, verb: str, ways: Iterable[Some], or_else: str | None = None, secretly: bool = False
    ) -> Cards:
        """One of several sets of cards. With `or_else="pass"` that word is an option too, and gives no cards."""
        require_rules(self._watcher)
        state = self._state
        no_cards = empty_like(state.rules.all_cards)
        # They are listed first, since making them may ask other questions. One too many is enough for a refusal.
        offered = [set_of(way, state) & state.rules.all_cards for way in islice(ways, MOST_WAYS + 1)]
        state.question.ways = 0
        for way in offered:
            add_way(state, way)
        state.question.or_else = as_code(or_else, state)
        if as_code(or_else, state):
            add_way(state, no_cards)
        chosen = ask_for_a_way(state, seat_of(state, seat), as_code(verb, state), bool(secretly))
        return Cards(state, chosen, no_cards, NOWHERE, self._watcher)

    def name_card(self, seat: int, verb: str, cards: Some, or_else: str | None = None, secretly: bool = False) -> Card:
        """As `choose`, but the seat need not see the cards, and all hear which it names."""
        state = self._state
        options = first_copies(state, set_of(cards, state) & state.rules.all_cards)
        state.question.or_else = as_code(or_else, state)
        if as_code(or_else, state):
            options = including(options, NO_CARD)
        return Card(state, self._ask(seat, NAMED, verb, options, bool(secretly)), self._watcher, NOWHERE)

    def choose_seat(self, seat: int, verb: str, among: Iterable[int], secretly: bool = False) -> int:
        state = self._state
        options = empty_like(state.rules.all_cards) | seats_at(state, seat_numbers_in(among, state))
        return number_of(state, self._ask(seat, SEAT, verb, options, bool(secretly)))

    def choose_number(self, seat: int, verb: str, among: Iterable[int], secretly: bool = False) -> int:
        state = self._state
        numbers = numbers_in(among, state)
        if not rarely(bool(numbers._large)):
            return self._ask(seat, NUMBER, verb, numbers._small, bool(secretly))
        require_rules(self._watcher)
        options = numbers._large | numbers._small
        return ask_for_a_large_number(state, seat_of(state, seat), as_code(verb, state), options, bool(secretly))

    def choose_word(
        self, seat: int, verb: str, among: Iterable[str] | Mapping[str, object], secretly: bool = False
    ) -> str:
        """`among` lists the words, or says of each whether it is open: `{"call": True, "fold": owed > 0}`."""
        chosen = self._ask(seat, WORD, verb, words_in(among, self._state), bool(secretly))
        return as_word(FIRST_WORD + chosen, self._state)

    def choose_suit(self, seat: int, verb: str, secretly: bool = False) -> str:
        chosen = self._ask(seat, WORD, verb, self.suits._members(), bool(secretly))
        return as_suit(FIRST_WORD + chosen, self._state)

    def agrees(self, seat: int, verb: str, secretly: bool = False) -> bool:
        """Yes or no."""
        return self._ask(seat, YES_NO, verb, self._state.rules.up_to[2], bool(secretly)) == 1

    def reveal(self) -> None:
        """Everybody learns the seats, numbers and words that were chosen or rolled secretly in this turn."""
        require_rules(self._watcher)
        if self._state.is_watched:
            reveal_answers(self._state)

    # Chance.

    def pick(self, cards: Some) -> Card:
        """One of these, blindly."""
        require_rules(self._watcher)
        state = self._state
        picked = pick_blindly(state, set_of(cards, state) & state.rules.all_cards)
        return Card(state, picked, self._watcher, NOWHERE)

    def roll(self, sides: int, seen_by: int | None = None) -> int:
        """A die, from 1 to `sides`. All see it, or one seat alone."""
        require_rules(self._watcher)
        state, highest = self._state, as_whole(sides)
        if not 1 <= highest <= HIGHEST_ANSWER:
            raise Fault(_NO_DIE)
        seers = state.rules.everyone if seen_by is None else only(seat_of(state, seen_by))
        return roll_die(state, highest, seers)

    # The end.

    def _leave(self, seat: int, finish: int, kind: Kind) -> None:
        require_rules(self._watcher)
        position, leaver = self._state.position, seat_of(self._state, seat)
        if not has(position.playing, leaver):
            raise Fault("this seat is out already")
        position.playing = excluding(position.playing, leaver)
        position.finish[leaver] = finish
        tell_of_seat(self._state, kind, leaver)

    def go_out(self, seat: int) -> None:
        """The seat takes the best place that is free, and has no more turns."""
        position = self._state.position
        self._leave(seat, position.gone_out - MOST_PLAYERS, Kind.OUT)
        position.gone_out += 1

    def drop_out(self, seat: int) -> None:
        """The seat takes the worst place that is free, and has no more turns."""
        position = self._state.position
        self._leave(seat, MOST_PLAYERS - position.dropped_out, Kind.KNOCKED_OUT)
        position.dropped_out += 1

    def sit_out(self, seat: int) -> None:
        """The seat has no more turns in this hand. Its place still goes by its score, or by its team's."""
        self._leave(seat, 0, Kind.SIT_OUT)

    def end(self, winner: int | Iterable[int] | None = None) -> None:
        """The hand ends at once. `winner` is a seat, or several that share the win. The rest go by their scores."""
        require_rules(self._watcher)
        for seat in each(seats_in(winner, self._state)):
            self._state.position.finish[seat] = NAMED_WINNER
        halt(self._state, ENDED)
