"""What a seat knows, what `search` imagines, and that neither depends on what is hidden."""

import random
from collections import Counter

import pytest
from helpers import choice, features_in, lineup_of, positions
from random_rules import KIT_WITH_CHOICES, random_rules, short_name

import simcards
from simcards.sim.engine.events import take_events
from simcards.sim.engine.state import begin_hand
from simcards.sim.kit.table import machine
from simcards.sim.kit.table.imagining import imagine
from simcards.sim.kit.table.moving import join
from simcards.sim.kit.table.state import CARD_ROOM, GO_ON, STOCK, KitState
from simcards.sim.native.streams import Stream
from simcards.sim.running.hand import Hand


def dealt(lineup, number, swapped=()):
    """A hand in which two cards of the shuffled deck may have changed places."""
    hand = Hand(lineup.rules, lineup.new_state(tracking=True, events=True))
    state, layout = hand.state, hand.state.position.layout
    begin_hand(state, lineup.seed, number)
    machine.lay_out(state)
    ring = [CARD_ROOM + STOCK]
    while layout.above[ring[-1]] < CARD_ROOM:
        ring.append(layout.above[ring[-1]])
    ring = [dict(zip(swapped, swapped[::-1], strict=True)).get(card, card) for card in ring]
    for lower, upper in zip(ring, [*ring[1:], ring[0]], strict=True):
        join(layout, lower, upper)
    machine.begin_step(state)
    machine.play_on(state, state.rules.max_turns)
    go_on(hand)
    return hand


def go_on(hand):
    while hand.only_goes_on:
        hand.apply(GO_ON)


def make(hand, move):
    hand.apply(hand.moves()[move])
    go_on(hand)


def play_and_watch(hand, moves, seat):
    """All that the seat is told, or None if a move is not legal."""
    told = hand.notation.seen_by(seat, take_events(hand.state))
    for move in moves:
        if move not in hand.moves():
            return None
        make(hand, move)
        told += hand.notation.seen_by(seat, take_events(hand.state))
    return told


def some_moves(lineup, number, chance):
    hand, moves = dealt(lineup, number), []
    for _ in range(chance.choice([0, 1, 2, 3, 5, 8, 13, 21, 34])):
        moves.append(chance.choice(list(hand.moves())))
        make(hand, moves[-1])
        if hand.is_over:
            moves.pop()
            break
    return moves


@pytest.mark.parametrize("base", KIT_WITH_CHOICES, ids=short_name)
def test_what_a_seat_was_never_shown_changes_neither_its_observation_nor_its_move(base):
    """Two true hands, in which the seat is told exactly the same. This uses none of the beliefs that it tests."""
    chance, compared = random.Random(short_name(base)), 0
    players, rules = random_rules(base, chance)
    lineup = lineup_of(base, "search(rollouts=30)", players, rules)
    for number in range(60):
        moves = some_moves(lineup, number, chance)
        hand = dealt(lineup, number)
        play_and_watch(hand, moves, 0)
        seat, hand = hand.turn, dealt(lineup, number)
        told, faces = play_and_watch(hand, moves, seat), hand.state.rules.face
        cards = range(1, hand.state.rules.deck_size + 1)
        unseen = [card for card in cards if faces[card] not in {event.card for event in told}]
        swapped = chance.sample(unseen, 2) if len(unseen) > 1 else []
        names = [lineup.rules.cards.code(faces[card]) for card in swapped]
        other_moves = [dict(zip(names, names[::-1], strict=True)).get(move, move) for move in moves]
        if base == "goofspiel" and seat == 1:  # all cards are shown, and only the first bid is hidden
            earlier = dealt(lineup, number)
            play_and_watch(earlier, moves[:-1], seat)
            other_moves[-1] = chance.choice(list(earlier.moves()))
        other = dealt(lineup, number, swapped)
        if play_and_watch(other, other_moves, seat) != told or other.turn != seat:
            continue
        compared += bytes(other.state.position) != bytes(hand.state.position)
        assert other.notation.observe(other.state, seat) == hand.notation.observe(hand.state, seat)
        assert other.notation.as_seen(other.state, seat) == hand.notation.as_seen(hand.state, seat)
        assert choice(other.state) == choice(hand.state)
        assert features_in(other.state, lineup.game) == features_in(hand.state, lineup.game)
    assert compared >= 10


def imagined(hand, count):
    """Hands that the seat to move imagines, as its `search` would."""
    stream = Stream(7)
    for _ in range(count):
        world = KitState()
        assert imagine(hand.state, world, stream)
        yield hand.notation.facts(world)


def test_imagined_hands_of_hearts_keep_to_the_voids_and_the_passed_cards():
    voids_met = 0
    for number in range(4):
        voids, passed, led = set(), {}, ""
        for hand in positions(lineup_of("hearts"), number):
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
    *_, hand = (hand for _, hand in zip(range(4), positions(lineup_of("hearts"), 0), strict=False))
    assert hand.turn == 1 and len({tuple(world["passed"][0]) for world in imagined(hand, 10)}) == 10


def test_a_sealed_bid_is_drawn_anew_and_evenly_from_what_is_left():
    *_, hand = (
        hand for _, hand in zip(range(6), positions(lineup_of("goofspiel", rules={"play.cards": 5}), 0), strict=False)
    )
    facts = hand.notation.facts(hand.state)
    bids = Counter(world["bid"][0][0] for world in imagined(hand, 150))
    assert hand.turn == 1 and set(bids) == {*facts["hand"][0], *facts["bid"][0]} and min(bids.values()) > 30


def test_a_card_that_was_taken_from_the_pile_stays_in_that_hand():
    hand = dealt(lineup_of("rummy"), 0)
    taken = hand.notation.facts(hand.state)["pile"][0]
    play_and_watch(hand, ["pile", "discard"], 1)
    make(hand, next(iter(hand.moves())))
    worlds = [world["hand"][0] for world in imagined(hand, 10)]
    assert hand.turn == 1 and all(taken in cards for cards in worlds) and len(set(map(tuple, worlds))) == 10


def test_hidden_numbers_and_secret_words_are_drawn_anew():
    lineup = lineup_of(KIT_WITH_CHOICES[-1], rules={"play.mode": "Wild"})
    for hand in positions(lineup, 0):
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
