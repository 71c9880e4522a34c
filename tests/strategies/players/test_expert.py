"""`expert` beats the reference players, and the tricks that beat those do not beat it."""

import random
from statistics import mean

import pytest
from helpers import SIX_VERSIONS, choice, lineup_of
from random_rules import random_rules

import simcards
from simcards.analyses.experiments.lab import Lab
from simcards.analyses.experiments.probes import Contest
from simcards.sim.cards.names import USUAL
from simcards.sim.engine.state import begin_hand
from simcards.sim.games.registry import GAMES
from simcards.sim.running import batch
from simcards.sim.running.hand import Hand
from simcards.sim.running.runner import Runner
from simcards.strategies.catalogue import default_set, find
from simcards.strategies.players import cheat

BEATEN = 0.30


def wins(variant, strategy, field, hands, rules=None):
    lineup = lineup_of(variant, players=4, rules=rules, seed=11)
    with Runner(1) as runner:
        return Lab(runner).read(Contest.of(find(strategy, lineup.game), find(field, lineup.game), lineup, hands)).payoff


@simcards.strategy(game="cheat")
def trickster(view, rank):
    """`counter`, but for what it does on an empty pile."""
    if view.in_rank(rank):
        return 100.0 + view.in_rank(rank)
    seen = 0
    for seat in range(view.players):
        seen = max(seen, view.traced(seat, rank))
    return -seen - view.traced_to_pile(rank)


def spare_cards(view, rank, tries):
    """How many false cards it may lay now. After `tries` leads in a row it gives up, or the hand might never end."""
    latest_turn, caught = 0, 1
    if view.memory[latest_turn] != view.turns + 1:
        is_retry = view.turns > 0 and view.memory[latest_turn] == view.turns
        view.memory[caught] = view.memory[caught] + 1 if is_retry else 0
        view.memory[latest_turn] = view.turns + 1
    if view.pile_size or view.memory[caught] >= tries:
        return 0
    return max(0, view.size - view.in_rank(rank) - 1)


@trickster.lies
def lies_on_an_empty_pile(view, rank, lies=0, tries=2):
    return min(lies, spare_cards(view, rank, tries))


@trickster.slips
def slips_on_an_empty_pile(view, rank, slips=0, lies=0, tries=2):
    return max(0, min(slips, spare_cards(view, rank, tries) - lies))


trickster.challenge(cheat.weighs_the_odds)
trickster.discard(cheat.odd_card)


@simcards.strategy(game="go-fish")
def asks_for_what_it_gave_away(view, seat, card):
    """Like `memory`, but it guesses at ranks that the table already knows it to hold."""
    seen, held = view.recall(), view.in_rank(card.rank)
    if seen.holds(seat, card) or seen.hinted(seat, card.rank):
        return 100.0 + held
    room = min(seen.could_hold(seat, card), view.cards_of(seat) - seen.known_cards(seat))
    if not room:
        return -1.0
    given_away = seen.holds(view.seat, card) > 0 or seen.hinted(view.seat, card.rank)
    return 5.0 * given_away + view.random() * (4 + held) * min(room, 3) / 21.0


@pytest.mark.slow
def test_it_beats_counter_in_the_six_versions():
    shares = [wins(variant, "expert", "counter", 60_000) for variant in SIX_VERSIONS]
    assert mean(share.value for share in shares) >= 0.26
    assert min(share.interval()[0] for share in shares) > 0.25


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "reference", "target"),
    [("cheat", "counter", 0.40), ("go-fish", "memory", 0.35), ("authors", "memory", 0.35)],
)
def test_it_beats_the_other_reference_players(variant, reference, target):
    assert wins(variant, "expert", reference, 16_000).interval()[0] >= target


@pytest.mark.slow
def test_a_trick_that_beats_memory_does_not_beat_it():
    assert wins("go-fish", asks_for_what_it_gave_away, "memory", 4000).interval()[0] > BEATEN
    assert wins("go-fish", asks_for_what_it_gave_away, "expert", 4000).interval()[1] < BEATEN


@pytest.mark.slow
def test_lying_on_an_empty_pile_beats_counter():
    assert wins("cheat", trickster(slips=3, tries=100), "counter", 4000).interval()[0] > 0.5


@pytest.mark.parametrize("tries", [2, 100])
@pytest.mark.parametrize("false_cards", [{"lies": 1}, {"lies": 3}, {"slips": 1}, {"slips": 3}], ids=str)
def test_lying_on_an_empty_pile_does_not_beat_it(false_cards, tries):
    assert wins("cheat", trickster(**false_cards, tries=tries), "expert", 400).interval()[1] < BEATEN


@pytest.mark.parametrize("lie", [0, 0.15])
@pytest.mark.parametrize("call", [0, 0.55])
@pytest.mark.parametrize("slip", [0, 0.5, 0.98])
def test_no_bluffer_beats_it(lie, call, slip):
    assert wins("cheat", cheat.bluffer(lie=lie, call=call, slip=slip), "expert", 200).interval()[1] < BEATEN


@pytest.mark.parametrize("claims", ["near", "up", "same", "any"])
@pytest.mark.parametrize("who", ["picker", "left"])
@pytest.mark.parametrize("restart", [True, False])
def test_experts_finish_under_every_order_of_cheat(claims, who, restart):
    rules = {"claim.ranks": claims, "play.next": who, "claim.restart": restart}
    run = simcards.simulate("cheat", hands=300, strategies="expert", rules=rules, workers=1)
    assert (run.hands.outcome == "won").mean() > 0.98


@pytest.mark.parametrize(("players", "rules"), [(3, {}), (6, {}), (12, {}), (4, {"lapses.notice": 1.0})])
def test_experts_finish_at_other_tables_of_cheat(players, rules):
    run = simcards.simulate("cheat", players, 300, "expert", rules, workers=1)
    assert (run.hands.outcome == "won").mean() > 0.98


def test_the_view_counts_retries_on_an_empty_pile_and_verdicts_on_a_pile():
    lineup = lineup_of("cheat", "expert", 3)
    hand = Hand(lineup.rules, lineup.new_state())
    hand.arrange(0, [USUAL.parse_faces(cards) for cards in ("6H 6S 9C", "2C 3C", "4D 5D")], {})
    view = simcards.CheatView(hand.state)

    def play(*moves):
        for move in moves:
            hand.apply(hand.moves()[move])
        return view.retries, view.caught(1), view.cleared(2)

    assert play("9C", "claim 1 6", "challenge") == (1, 0, 0)
    assert play("9C", "claim 1 6", "challenge") == (2, 0, 0)
    assert play("6H", "claim 1 6", "pass", "pass") == (0, 0, 0)
    assert play("2C", "claim 1 6", "challenge") == (0, 1, 0)
    assert play("3C", "claim 1 3", "pass", "pass", "4D", "claim 1 4", "challenge") == (0, 1, 1)
    assert view.caught(0) == 0


@pytest.mark.slow
@pytest.mark.parametrize(("variant", "hands"), [("standard", 1000), ("go-fish", 200)])
def test_nor_does_what_tune_finds(variant, hands):
    tuned = simcards.tune(variant, players=4, against="expert", hands=hands, generations=8, workers=1).strategy
    assert tuned.name != "expert"
    assert wins(variant, tuned, "expert", 8000).interval()[1] < BEATEN


@pytest.mark.parametrize("variant", ["ulis", "cheat", "cheat-in-order", "go-fish", "authors"])
def test_a_table_of_experts_ends(variant):
    run = simcards.simulate(variant, hands=2000, strategies="expert", workers=1)
    assert (run.hands.outcome == "won").mean() > 0.99


@pytest.mark.parametrize("base", ["plain", "cheat", "go-fish"])
def test_it_plays_under_any_rules(base):
    chance = random.Random(3)
    for _ in range(40):
        players, rules = random_rules(base, chance)
        lineup = lineup_of(base, ["expert", "random", *["expert"] * (players - 2)], players, rules)
        assert len(batch.play(lineup, range(50)).numbers) == 50


@pytest.mark.parametrize(("previous", "card"), [("2C", "KH"), ("2C 3C 4C 6C 7C 9C", "3H")])
def test_it_saves_a_hit_on_the_previous_player_until_he_is_nearly_out(previous, card):
    lineup = lineup_of("plain", "expert", 3, {"cards.K.draw_previous": 2})
    hand = Hand(lineup.rules, lineup.new_state())
    begin_hand(hand.state, 0, 0)
    hand.arrange(0, [USUAL.parse_faces(cards) for cards in ("3H KH 4S", "2D 3D 4D 6D", previous)], {"top": "5H"})
    assert USUAL.code(choice(hand.state)) == card


def test_it_plays_only_when_named():
    assert all(player.name != "expert" for game in GAMES.values() for player in default_set(game))
