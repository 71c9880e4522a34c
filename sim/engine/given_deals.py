"""Deals in which given cards lie in their zones, exactly as if all others were thrown away.

Those that do not fit are thrown away. To make that quick, each given card is first put on a spot of the shuffled pile
from which it can reach its zone at all. Which those are is learnt from some ordinary deals.
"""

import functools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from simcards.sim.cards.stock import Stock, refill
from simcards.sim.engine.events import Kind, narrated, take_events
from simcards.sim.engine.game import GameType, Rules
from simcards.sim.engine.state import NOBODY, State, begin_hand, reset_position
from simcards.sim.engine.steering import (
    ANYWHERE,
    MOST_STEERED,
    NO_SPOT,
    GivenCards,
    is_steered,
    shuffle_pile,
    steer,
    unfilled_pile,
)
from simcards.sim.native.bits import rarely
from simcards.sim.native.jit import entry, kernel, named, outlined
from simcards.sim.native.streams import next_word
from simcards.sim.native.structs import only_with
from simcards.sim.support.errors import SimcardsError
from simcards.sim.support.words import counted

GameState = TypeVar("GameState", bound=State)
Spots = NDArray[np.bool_]
THE_PILE = 100  # as a zone, where the others are the hands by their seats
_DEALS_TO_TRY, _USUAL_TRIES = 20, 2000  # so many tries a deal are the limit
_FEW_CARDS = 2  # of a zone, for which no spot need be guessed


class Wanted(NamedTuple):
    zone: int
    face: int


@dataclass(frozen=True)
class Routes:
    """Where the cards of some ordinary deals lay after each shuffle, and where in the end."""

    spots: NDArray[np.int16]  # by deal, shuffle and card; NO_SPOT for a card that was not in it
    zones: NDArray[np.int16]  # by deal and card
    faces: NDArray[np.int64]  # by card
    unsteered: Sequence[int] = ()  # zones whose cards may come from any spot, although these deals do not show it


# The machines that take their cards from a `Stock`.


@outlined
def _steer_stock(state: State, stock: Stock) -> None:
    position, pile = state.position, unfilled_pile()
    pile.size = stock.left
    for spot in range(pile.size):
        pile.card[spot] = spot + 1
    shuffle_pile(pile, position.shuffle)
    steer(pile, position.steering, state.rules.given, pile.size, position.shuffle)
    for spot in range(pile.size):
        stock.faces[pile.size - 1 - spot] = state.rules.deck[pile.card[spot] - 1]
    stock.fixed = pile.size if position.steering.plan else state.rules.given.dealt


@kernel
def fill_stock(state: State, stock: Stock) -> None:
    """With the whole deck."""
    refill(stock, state.rules.deck, state.rules.deck_size)
    if rarely(is_steered(state.position.steering)):
        _steer_stock(state, stock)


@only_with("events")
def _forget_events(state: State) -> None:
    state.events.count = 0


def fitting_test(copies_in: Callable[[GameState, int, int], int], owner: str) -> Callable[[GameState], bool]:
    def lie_as_given(state: GameState) -> bool:
        given = state.rules.given
        for index in range(given.count):
            if copies_in(state, given.zone[index], given.face[index]) < given.copies[index]:
                return False
        return True

    return kernel(named(lie_as_given, owner))


def dealing_as_given(
    deal_once: Callable[[GameState], None], copies_in: Callable[[GameState, int, int], int], owner: str
) -> Callable[[GameState], None]:
    """The `deal` of such a machine."""
    lie_as_given = fitting_test(copies_in, owner)

    def deal_until_it_fits(state: GameState) -> None:
        steering = state.position.steering
        steering.shuffles = steering.tries = 1
        deal_once(state)
        while not lie_as_given(state) and steering.tries != state.rules.given.most_tries:
            steering.tries += 1
            steering.done = 0
            _forget_events(state)
            reset_position(state.position, next_word(state.position.shuffle))
            deal_once(state)

    def deal(state: GameState) -> None:
        state.position.steering.done = 0
        if rarely(state.rules.given.count):
            deal_until_it_fits(state)
        else:
            deal_once(state)

    outlined(named(deal_until_it_fits, owner))
    return kernel(named(deal, owner))


def _state_for(rules: Rules, state: State, given: GivenCards | None = None) -> State:
    """Nobody sits in its seats, so it stops at the first choice."""
    for link, tables in rules.game.engine.tables(rules).items():
        tables.given = given or GivenCards()
        setattr(state, link, tables)
    state.allocate("seats")
    rules.game.link(state, for_compiled_code=True)
    return state


def routes_by_events(rules: Rules) -> Routes:
    """One deal will do, since each hand takes the next cards of the stock."""
    state = _state_for(rules, narrated(rules.state_kind))
    begin_hand(state, 0, 0)
    rules.game.engine.machine.deal(state)
    zone_of = {Kind.SET_ASIDE: NOBODY, Kind.TURN_UP: THE_PILE}
    taken = [zone_of.get(one.kind, one.seat) for one in take_events(state) if one.kind in (Kind.DEAL, *zone_of)]
    faces = np.array([0, *rules.game.deck(rules)])
    zones = np.full((1, len(faces)), NOBODY, np.int16)
    zones[0, 1 : 1 + len(taken)] = taken
    return Routes(np.arange(-1, len(faces) - 1, dtype=np.int16).reshape(1, 1, -1), zones, faces, [THE_PILE])


# From the routes to the groups.


def _spots_for(routes: Routes, wanted: Wanted, shuffle: int, cards_given: int) -> Spots | None:
    """Those from which the card can reach its zone. None if any spot may do, or if it need not be in this shuffle."""
    spots, arrives = routes.spots[:, shuffle], routes.zones == wanted.zone
    passing_by = set(routes.faces[(arrives & (spots == NO_SPOT)).any(axis=0)])
    if wanted.zone in routes.unsteered or wanted.face in passing_by:
        return None
    arrives &= ~np.isin(routes.faces, list(passing_by))
    found = np.zeros(len(routes.faces), bool)
    found[spots[arrives]] = True
    is_always_the_same = bool((arrives.sum(axis=1) == found.sum()).all())
    if not found.any() or found.sum() > spots.max() or not (is_always_the_same or cards_given > _FEW_CARDS):
        return None
    return found


def _fill_groups(given: GivenCards, routes: Routes, wanted: Sequence[Wanted], shuffle: int) -> None:
    """Groups that share a spot become one, so that each card is as likely to get any spot of its own."""
    group_at, sizes = np.zeros(len(routes.faces), np.int8), Counter(one.zone for one in wanted)
    found = {one: _spots_for(routes, one, shuffle, sizes[one.zone]) for one in set(wanted)}
    for group, one in enumerate(wanted, 1):
        if (spots := found[one]) is not None:
            group_at[spots | np.isin(group_at, group_at[spots & (group_at != ANYWHERE)])] = group
    for index, one in enumerate(wanted):
        spots = found[one]
        given.group[shuffle][index] = ANYWHERE if spots is None else group_at[spots.argmax()]
    for spot, group in enumerate(group_at[:-1].tolist()):
        given.group_at[shuffle][spot] = group


def wanted_under(rules: Rules, given: Sequence[tuple[str, Sequence[str]]]) -> list[Wanted]:
    """Refuses zones and cards that these rules lack."""
    notation, wanted = rules.game.engine.notation(rules), []
    for name, codes in given:
        wanted += [Wanted(notation.zone_named(name)[1], rules.cards.parse_face(code)) for code in codes]
    return wanted


def _too_many(rules: Rules, routes: Routes) -> Iterator[str]:
    for name, codes in rules.given:
        most = int((routes.zones == rules.game.engine.notation(rules).zone_named(name)[1]).sum(axis=1).max())
        if len(codes) > most:
            yield f"{name} has {'at most ' * bool(most)}{counted(most, 'card')} when play begins, not {len(codes)}"


@functools.cache
def _try_counter(game: GameType) -> Callable[[State], int]:
    deal = game.engine.machine.deal

    def count_tries(state: State) -> int:
        tries = 0
        for hand in range(_DEALS_TO_TRY):
            begin_hand(state, 0, hand)
            deal(state)
            tries += state.position.steering.tries
            if tries >= state.rules.given.most_tries:
                break
        return tries

    counter: Any = entry(named(count_tries, game.machine_name))
    return counter  # type: ignore[no-any-return]


def _refusal(rules: Rules, cause: str) -> SimcardsError:
    return SimcardsError(f"The given cards cannot be dealt in {rules.name}: {cause}. Change them, or the rules.")


@functools.lru_cache(maxsize=256)
def given_cards(rules: Rules, find_routes: Callable[[Rules], Routes] = routes_by_events) -> GivenCards:
    """For the rule tables. What cannot be is refused."""
    plain, wanted, given = replace(rules, given=()), wanted_under(rules, rules.given), GivenCards()
    rules.game.engine.notation(plain).unnamed([one.face for one in wanted])
    routes = find_routes(plain)
    for cause in _too_many(rules, routes):
        raise _refusal(rules, cause)
    given.count = len(wanted)
    given.dealt = int(np.flatnonzero(np.isin(routes.zones[0], range(rules.players))).max(initial=0))
    for index, one in enumerate(wanted):
        given.zone[index], given.face[index], given.copies[index] = *one, wanted[: index + 1].count(one)
    for card, face in enumerate(routes.faces.tolist()):
        given.face_of[card] = face
    for shuffle in range(min(MOST_STEERED, routes.spots.shape[1])):
        _fill_groups(given, routes, wanted, shuffle)
    given.most_tries = _DEALS_TO_TRY * _USUAL_TRIES // (_DEALS_TO_TRY if rules.game.runs_in_python else 1)
    if _try_counter(rules.game)(_state_for(plain, rules.state_kind(), given)) >= given.most_tries:
        cause = "hardly any deal leaves them there, as when the game picks those cards itself or puts pairs aside"
        raise _refusal(rules, cause)
    given.most_tries = 0
    return given
