"""What a seat knows, what `search` imagines, and that neither depends on what is hidden."""

import contextlib
import copy
import pickle
import random
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from helpers import ROOT, choice, features_in, lineup_of, positions
from hidden.riddles import RIDDLES
from kit_games import write_game
from kit_secrets import scrambled, unclassified_fields
from random_rules import KIT_WITH_CHOICES, random_rules, short_name

import simcards
from simcards.sim.engine.events import take_events
from simcards.sim.engine.state import begin_with_key, seed_seats
from simcards.sim.games.registry import KIT_FILES
from simcards.sim.kit.language.view import view_of
from simcards.sim.kit.table import machine
from simcards.sim.kit.table.following import key_of_next_hand
from simcards.sim.kit.table.imagining import begin_imagining, imagine
from simcards.sim.kit.table.reviewing import PROBES
from simcards.sim.kit.table.rings import anchor, is_a_card, join
from simcards.sim.kit.table.state import GO_ON, MOST_GUESSES, STOCK, Fault, KitState, trail_of
from simcards.sim.kit.unseated import play_compiled
from simcards.sim.native.streams import Stream
from simcards.sim.running.batch import NEVER_STOP
from simcards.sim.running.hand import Hand
from simcards.sim.running.lineup import link_effects
from simcards.sim.running.matches import Rounds

HIDDEN = ROOT / "tests/hidden"


def swap_in(layout, place, swapped):
    ring = [anchor(layout, place)]
    while is_a_card(layout, layout.above[ring[-1]]):
        ring.append(layout.above[ring[-1]])
    ring = [dict(zip(swapped, swapped[::-1], strict=True)).get(card, card) for card in ring]
    for lower, upper in zip(ring, [*ring[1:], ring[0]], strict=True):
        join(layout, lower, upper)


def dealt(lineup, number, swapped=()):
    """A hand in which two cards of the shuffled deck may have changed places. The seats draw the same lots in all."""
    hand = Hand(lineup.rules, lineup.new_state(tracking=True, events=True))
    state, layout = hand.state, hand.state.position.layout
    begin_with_key(state, key_of_next_hand(state, lineup.seed, number), number)
    seed_seats(state, 0)
    machine.lay_out(state)
    is_swapped_later = state.rules.has_lasting_cards  # its `setup` may shuffle all again
    swap_in(layout, STOCK, () if is_swapped_later else swapped)
    machine.begin_step(state)
    machine.play_on(state, state.rules.max_turns)
    if is_swapped_later and swapped and state.position.step:
        for layout in (state.position.layout, state.start.layout):
            place, other = (layout.place[card] for card in swapped)
            swap_in(layout, place, swapped if place == other else ())
    go_on(hand)
    return hand


def go_on(hand):
    """Where cards last, a hand is the first three of a match, so that all that a seat was told of them is known."""
    position = hand.state.position
    while hand.only_goes_on or (hand.is_over and hand.state.rules.has_lasting_cards and position.hand_number < 2):
        if hand.is_over:
            hand.deal(0, 1 + position.hand_number)
        else:
            hand.apply(GO_ON)


def make(hand, move):
    hand.apply(hand.moves()[move])
    go_on(hand)


def play_and_watch(hand, moves, seat):
    """All that the seat is told, or None if a move is not legal."""
    told = hand.notation.seen_by(seat, take_events(hand.state))
    for typed in moves:
        move = hand.spell(typed, hand.moves())
        if move not in hand.moves():
            return None
        make(hand, move)
        told += hand.notation.seen_by(seat, take_events(hand.state))
    return told


def whole_hand(lineup, number, chance):
    """A hand before each of its random moves, with the moves so far and their events."""
    hand, moves, events = dealt(lineup, number), [], []
    while not hand.is_over:
        events.append(take_events(hand.state))
        yield hand, moves, events
        moves.append(chance.choice(list(hand.moves())))
        make(hand, moves[-1])


def told_in(hand, events):
    return [event for some in events for event in hand.notation.seen_by(hand.turn, some)]


def owners_in_view(hand):
    game = hand.rules.game.game_source.cls
    owners = {}
    for card in view_of(game)(hand.state, hand.turn).deck:
        with contextlib.suppress(Fault):
            owners[card.name] = card.owner
    return owners


def all_that_reaches_the_seat(hand, state=None):
    """Its observation, the table as it is shown, a learnt player's features, and what `search` imagines and does."""
    hand = Hand(hand.rules, (state or hand.state).copy())
    state, notation = hand.state, hand.notation
    shown = notation.observe(state, hand.turn), notation.as_seen(state, hand.turn), owners_in_view(hand)
    world = type(state)()
    is_found = begin_imagining(state, world) and imagine(state, world, Stream(1))
    owners = list(world.position.layout.owner) if is_found and not state.rules.has_copies else None
    in_mind = is_found and (notation.facts(world), owners)
    return shown, features_in(state, hand.rules.game), in_mind, choice(state)


@pytest.mark.parametrize("base", KIT_WITH_CHOICES, ids=short_name)
def test_what_a_seat_was_never_shown_changes_neither_its_observation_nor_its_move(base):
    """Two true hands, in which the seat is told exactly the same. This uses none of the beliefs that it tests."""
    chance, compared = random.Random(short_name(base)), 0
    players, rules = random_rules(base, chance)
    lineup = lineup_of(base, "search(rollouts=30)", players, rules | {"play.max_turns": 60})
    faces = lineup.new_state().rules.face
    for number in range(120):
        stops = [(copy.copy(hand), [*moves], [*events]) for hand, moves, events in whole_hand(lineup, number, chance)]
        hand, moves, events = chance.choice(stops[-3:] if number % 4 == 3 else stops)
        seat, told = hand.turn, told_in(hand, events)
        cards = range(1, len(lineup.game.deck(lineup.rules)) + 1)
        unseen = [card for card in cards if faces[card] not in {event.card for event in told}]
        if hand.state.rules.has_lasting_cards:  # all may have been seen before the first shuffle
            places, seers = hand.state.position.layout.place, hand.state.rules.place_seers
            unseen = [card for card in cards if not seers[places[card]] >> seat & 1]
        swapped = chance.sample(unseen, 2) if len(unseen) > 1 else []
        names = [lineup.rules.cards.code(faces[card]) for card in swapped]
        swap = dict(zip(names, names[::-1], strict=True))
        other_moves = [swap.get(move) or " ".join(swap.get(word, word) for word in move.split(" ")) for move in moves]
        if base == "goofspiel" and seat == 1:  # all cards are shown, and only the first bid is hidden
            earlier = dealt(lineup, number)
            play_and_watch(earlier, moves[:-1], seat)
            other_moves[-1] = chance.choice(list(earlier.moves()))
        other = dealt(lineup, number, swapped)
        assert all_that_reaches_the_seat(hand, scrambled(hand.state, chance)) == all_that_reaches_the_seat(hand)
        if play_and_watch(other, other_moves, seat) != told or other.turn != seat:
            continue
        compared += bytes(other.state.position) != bytes(hand.state.position)
        assert all_that_reaches_the_seat(other) == all_that_reaches_the_seat(hand)
        if compared == 10:
            break
    assert compared == 10


def test_each_field_of_the_state_is_either_public_or_scrambled():
    assert not unclassified_fields()


SMALL_GAMES = [("riddles.py", {"play.riddle": riddle}) for riddle in RIDDLES]
SMALL_GAMES += [("tally_leak.py", {}), ("hidden_count.py", {})]


@pytest.mark.parametrize(("file", "rules"), SMALL_GAMES, ids=[*RIDDLES, "tally", "count"])
def test_all_hands_that_look_alike_to_a_seat_give_it_the_same(file, rules):
    """Their deals, shuffles, rolls and secret choices differ. The games are so small that many hands look alike."""
    lineup, chance = lineup_of(str(HIDDEN / file), "search(rollouts=10)", rules=rules), random.Random(0)
    by_sight, compared = {}, 0
    for number in range(40):
        for hand, _, events in whole_hand(lineup, number, chance):
            if hand.turn == 0:
                reached = all_that_reaches_the_seat(hand)
                sight = tuple(told_in(hand, events)), hand.notation.facts(hand.state).get("told")
                compared += sight in by_sight
                assert by_sight.setdefault(sight, reached) == reached
                assert all_that_reaches_the_seat(hand, scrambled(hand.state, chance)) == reached
    assert compared >= 20


def first_seat_of(file, first="search", rules=None, hands=1500):
    players = lineup_of(str(HIDDEN / file)).rules.players
    strategies = [first, *["random"] * (players - 1)]
    return simcards.simulate(HIDDEN / file, hands=hands, strategies=strategies, rules=rules).seats.query("seat == 0")


BEST_CHANCES = {"shuffled with my own": 1, "counted in the open": 1, "told, and then mixed": 2 / 3}


@pytest.mark.parametrize(
    ("file", "rules", "chance"),
    [
        ("owner_leak.py", {}, 1 / 3),
        ("tally_leak.py", {}, 1 / 6),
        ("hidden_count.py", {}, 15 / 16),  # it takes all three coins, and ties with one in eight
        *(("riddles.py", {"play.riddle": riddle}, BEST_CHANCES.get(riddle, 1 / 2)) for riddle in RIDDLES),
    ],
    ids=["owner", "tally", "count", *RIDDLES],
)
def test_search_wins_as_often_as_what_it_can_know_allows(file, rules, chance):
    wins = first_seat_of(file, rules=rules).win
    assert abs(wins.mean() - chance) <= 3.5 * wins.sem()


def test_search_heeds_a_public_number_that_tells_of_a_hidden_card():
    assert first_seat_of("public_number.py", hands=200).points.mean() == 1


def test_search_heeds_what_several_turns_have_told_as_the_cards_are_played():
    turn = """
    if self.turns <= 3:
        self.said[seat] = len(self.hand[seat].of_suit("hearts")) + 1
    if self.turns == 7:
        held = len((self.hand[1] | self.hand[2]).of_suit("hearts"))
        self.end(0 if self.choose_number(0, "guess", range(3)) == held else 1)
    """
    write_game(turn, "said = Number(per='seat')", heading="players=3")
    wins = simcards.simulate("mine.py", hands=200, strategies="search,random,random").seats.query("seat == 0").win
    assert wins.mean() > 0.95


@pytest.mark.parametrize("name", [name for name in KIT_FILES if name in KIT_WITH_CHOICES])
def test_the_built_in_games_give_no_clues(name):
    """So `search` spares itself looking for any."""
    lineup = lineup_of(name, rules={"play.max_turns": 60})
    state = lineup.new_state(tracking=True)
    state.keep_trail(0, lineup.game.program.new_trail(MOST_GUESSES, PROBES))
    link_effects(state, lineup.rules, [type(state)])
    state.play_straight()
    for number in range(100):
        play_compiled(state, 0, number)
        assert not state.position.legal and not trail_of(state, 0).clues


@pytest.mark.parametrize("strategies", ["random", "high,random"])
def test_a_blind_choice_late_in_a_hand_is_refused(strategies):
    with pytest.raises(simcards.SimcardsError, match=r"late_blind.py, line \d+: .* which it cannot see"):
        simcards.simulate(HIDDEN / "late_blind.py", hands=5, strategies=strategies)


RARE_OFFER = """
if self.turns == 6 and self.pile.bottom == "AS" and self.pile[1] == "KS":
    if self.may_look:
        self.peek(seat, self.stock[-2:])
    self.score[seat] += self.choose(seat, "take", self.stock[-2:]).rank  # here
"""


def test_a_face_down_card_that_no_check_has_met_reaches_only_a_strategy_that_has_seen_it():
    """Its strategy asks for no beliefs, so only the hand's failing shows that they are needed."""
    place = write_game(RARE_OFFER, "may_look = Option(True, 'One may look.')")

    @simcards.strategy(game="mine.py")
    def high(view, card):
        return card.rank

    @simcards.strategy(game="mine.py")
    def high_with_beliefs(view, card):
        return card.rank + len(view.stock)

    plain, tracked = (simcards.simulate("mine.py", hands=9000, strategies=one) for one in (high, high_with_beliefs))
    assert plain.seats.points.equals(tracked.seats.points) and plain.seats.points.max() > 14 * 3
    lineups, numbers = [lineup_of("mine.py", one) for one in (high, high_with_beliefs)], np.arange(9000)
    rounds = [Rounds(lineup, 0, numbers, None, 1).play(numbers, 0, NEVER_STOP) for lineup in lineups]
    assert not len(rounds[0].differing_from(rounds[1]))
    with pytest.raises(simcards.SimcardsError, match=f"{place}: .* which it cannot see"):
        simcards.simulate("mine.py", hands=9000, strategies=high, rules={"play.may_look": False})


def test_a_strategy_cannot_ask_who_held_a_card_before_a_shuffle():
    @simcards.strategy(game=HIDDEN / "owner_leak.py")
    def prying(view, card):
        return 0

    @prying.seat
    def _(view, seat):
        return seat == view.table.top.owner

    with pytest.raises(simcards.SimcardsError, match="does not know who held that card"):
        first_seat_of("owner_leak.py", prying)


@pytest.mark.filterwarnings("ignore:.*cannot be compiled")
def test_search_guesses_the_same_in_a_game_that_runs_in_python():
    text = (HIDDEN / "hidden_count.py").read_text()
    Path("slow.py").write_text(text.replace("== 6:", "== len(bytes(6)):"))
    compiled, slow = (
        simcards.simulate(file, hands=2, strategies="search(rollouts=2),random").seats
        for file in (HIDDEN / "hidden_count.py", "slow.py")
    )
    assert lineup_of("slow.py").game.runs_in_python and slow.equals(compiled)


def test_a_copy_and_a_pickle_keep_the_trail():
    hand = dealt(lineup_of(str(HIDDEN / "public_number.py"), "search"), 0)
    for twin in (hand.state.copy(), pickle.loads(pickle.dumps(hand.state))):
        assert twin.trails[0] != hand.state.trails[0] and trail_of(twin, 0).clues == 1
        assert bytes(trail_of(twin, 0)) == bytes(trail_of(hand.state, 0))


def imagined(hand, count):
    """Hands that the seat to move imagines, as its `search` would."""
    stream, world = Stream(7), KitState()
    assert begin_imagining(hand.state, world)
    for _ in range(count):
        assert imagine(hand.state, world, stream)
        yield hand.notation.facts(world)


def test_imagined_hands_of_hearts_keep_to_the_voids_and_the_passed_cards():
    voids_met = 0
    for number in range(4):
        voids, passed, led = set(), {}, ""
        for hand in positions(lineup_of("hearts"), number, advised=range(4)):
            facts, seat = hand.notation.facts(hand.state), hand.turn
            passed |= {card: (giver, (giver + 1) % 4) for giver, cards in enumerate(facts["passed"]) for card in cards}
            if len(facts["trick"]) > 1 and facts["trick"][0][-1] != led:
                voids.add(((seat - 1) % 4, led))
            led = facts["trick"][-1][-1] if facts["trick"] else ""
            if hand.is_over or hand.state.position.step % 7 != 5:
                continue
            for world in imagined(hand, 3):
                assert world["hand"][seat] == facts["hand"][seat] and world["trick"] == facts["trick"]
                assert list(map(len, world["hand"])) == list(map(len, facts["hand"]))
                assert not any(card[-1] == suit for void, suit in voids for card in world["hand"][void])
                for card, (giver, taker) in passed.items():
                    assert giver != seat or (card in world["hand"][taker]) == (card in facts["hand"][taker])
                voids_met += len(voids)
    assert voids_met > 100


def test_cards_that_others_have_passed_are_drawn_anew():
    *_, hand = (hand for _, hand in zip(range(4), positions(lineup_of("hearts"), 0, advised=[1]), strict=False))
    assert hand.turn == 1 and len({tuple(world["passed"][0]) for world in imagined(hand, 10)}) == 10


def test_a_sealed_bid_is_drawn_anew_and_evenly_from_what_is_left():
    lineup = lineup_of("goofspiel", rules={"play.cards": 5})
    *_, hand = (hand for _, hand in zip(range(6), positions(lineup, 0, advised=[1]), strict=False))
    facts = hand.notation.facts(hand.state)
    bids = Counter(world["bid"][0][0] for world in imagined(hand, 150))
    assert hand.turn == 1 and set(bids) == {*facts["hand"][0], *facts["bid"][0]} and min(bids.values()) > 30


def test_a_card_that_was_taken_from_the_pile_stays_in_that_hand():
    hand = dealt(lineup_of("rummy", "search"), 0)
    taken = hand.notation.facts(hand.state)["pile"][0]
    play_and_watch(hand, ["pile", "discard"], 1)
    make(hand, next(iter(hand.moves())))
    worlds = [world["hand"][0] for world in imagined(hand, 10)]
    assert hand.turn == 1 and all(taken in cards for cards in worlds) and len(set(map(tuple, worlds))) == 10


def test_hidden_numbers_and_secret_words_are_drawn_anew():
    lineup = lineup_of(KIT_WITH_CHOICES[-1], rules={"play.mode": "Wild"})
    for hand in positions(lineup, 0, advised=range(4)):
        if hand.notation.facts(hand.state)["asked"] == "show" and hand.turn != hand.state.position.actor:
            break
    seat, actor = hand.turn, hand.state.position.actor
    worlds = list(imagined(hand, 40))
    assert {world["die"][seat] for world in worlds} == {hand.notation.facts(hand.state)["die"][seat]}
    assert {world["die"][actor] for world in worlds} == set(range(1, 7))
    assert {world["sign"][actor] for world in worlds} == {"rock", "paper", "scissors"}


def test_search_wins_twice_its_share_of_hearts():
    wins = simcards.simulate("hearts", hands=1500, strategies="search(rollouts=100),random,random,random").seats
    wins = wins.query("seat == 0").win
    assert wins.mean() - 3 * wins.sem() > 0.5


def test_search_wins_goofspiel_equally_from_either_seat():
    wins = simcards.simulate("goofspiel", hands=3000, strategies="search(rollouts=60)").seats.query("seat == 0").win
    assert abs(wins.mean() - 0.5) < 3.5 * wins.sem()


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_strategy_sees_only_what_its_seat_does():
    def counting(view, card):
        other = view.hand[view.left_of(view.seat)]
        knows_the_passed = 0 if view.asked == "pass" else 3
        knows_its_own = len(view.hand[view.seat].cards) == len(view.hand[view.seat])
        return card.rank if knows_its_own and len(other.cards) <= knows_the_passed else None

    def meddling(view, card):
        view.move(card, view.trick)

    def locating(view, card):
        return view.deck.named("QS").lowest.owner

    def prying(view, card):
        return view._state.position.step

    assert len(simcards.simulate("hearts", hands=20, strategies=simcards.strategy(game="hearts")(counting)).hands) == 20
    for function, refusal in [(meddling, "can only look"), (locating, "does not know where"), (prying, "no part of")]:
        with pytest.raises(simcards.SimcardsError, match=refusal):
            simcards.simulate("hearts", hands=20, strategies=simcards.strategy(game="hearts")(function))
