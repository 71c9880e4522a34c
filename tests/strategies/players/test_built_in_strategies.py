import pytest
from helpers import SIX_VERSIONS, choice, lineup_of, row

import simcards
from simcards.analyses.experiments.lab import Lab
from simcards.analyses.experiments.probes import Contest
from simcards.sim.cards.names import USUAL
from simcards.sim.engine.state import begin_hand
from simcards.sim.games.registry import GAMES
from simcards.sim.running.hand import Hand
from simcards.sim.running.lineup import rule_tables
from simcards.sim.running.runner import Runner
from simcards.strategies.catalogue import default_set, find


def wins(variant, strategy, field="random", players=4, hands=40_000):
    lineup = lineup_of(variant, players=players)
    with Runner() as runner:
        return Lab(runner).read(Contest.of(find(strategy, lineup.game), find(field, lineup.game), lineup, hands)).payoff


@pytest.mark.slow
def test_counter_is_the_strongest_of_the_five_in_the_six_versions():
    shares = {
        player.label: [wins(variant, player.label).value for variant in SIX_VERSIONS]
        for player in default_set(GAMES["eights"])
    }
    assert list(shares) == ["random", "greedy", "hoarder", "aggressor", "counter"]
    assert min(shares["counter"]) >= 0.275
    assert max(shares, key=lambda name: sum(shares[name])) == "counter"


@pytest.mark.parametrize(("variant", "reference"), [("cheat", "counter"), ("go-fish", "memory"), ("authors", "memory")])
def test_reference_players_win_a_third(variant, reference):
    assert wins(variant, reference, hands=8000).interval()[0] > 1 / 3


@pytest.mark.parametrize(
    ("variant", "strategy"),
    [
        (variant, player.label)
        for variant in ("ulis", "cheat", "go-fish", "authors", "old-maid")
        for player in default_set(lineup_of(variant).rules.game)
    ],
)
def test_a_table_of_one_strategy_ends(variant, strategy):
    assert (simcards.simulate(variant, hands=3000, strategies=strategy).hands.outcome == "won").mean() > 0.99


def test_a_longer_memory_wins_more():
    none, short, long = (wins("go-fish", f"memory(asks={asks})", hands=8000).interval() for asks in (0, 4, 500))
    assert none[1] < short[0] and short[1] < long[0]


@pytest.mark.parametrize("variant", ["go-fish", "authors"])
def test_a_memory_longer_than_the_hand_is_a_whole_one(variant):
    rules = {"play.max_turns": 400}
    limited, whole = (
        simcards.simulate(variant, hands=300, strategies=name, rules=rules) for name in ("memory(asks=499)", "memory")
    )
    assert limited.hands.equals(whole.hands)


def test_weighted_starts_out_as_counter():
    assert wins("ulis", "weighted").value == pytest.approx(wins("ulis", "counter").value, abs=0.002)


def chosen(strategy, variant, hands, top):
    lineup = lineup_of(variant, strategy, len(hands), {"lapses.forget": 0})
    hand = Hand(lineup.rules, lineup.new_state())
    begin_hand(hand.state, 0, 0)
    hand.arrange(0, [USUAL.parse_faces(cards) for cards in hands], {"top": top})
    return USUAL.code(choice(hand.state))


def test_each_simple_player_does_what_its_name_says():
    assert chosen("greedy", "standard", hands=["3H 8C KH", "2C 3C"], top="5H") == "8C"
    assert chosen("hoarder", "ulis", hands=["3H 8C AH", "2C 3C"], top="5H") == "3H"
    assert chosen("aggressor", "standard", hands=["3H 2H 4H", "2C"], top="5H") == "2H"
    assert chosen("aggressor", "standard", hands=["3H 2H", "2C 3C 4C 5C 6C"], top="5H") == "3H"


@pytest.mark.parametrize(
    ("variant", "hand", "winning"),
    [("standard", "10H 8C", "10H"), ("standard", "7H 7S 10S 8D", "7H")],
)
def test_search_finds_the_only_sure_win_where_greedy_does_not(variant, hand, winning):
    position = {"hands": [hand, "KD"], "top": "5H"}
    assert chosen("search", variant, **position) == winning != chosen("greedy", variant, **position)


@pytest.mark.slow
def test_search_beats_the_policy_that_it_plays_out():
    assert wins("ulis", "search(rollouts=200)", "counter", players=2, hands=6000).interval()[0] > 0.5


def test_advice_on_a_sure_win_and_its_order():
    advice = simcards.advise(
        "standard", hand="10H 3H", top="5H", others=[1], rules={"lapses.forget": 0}, hands=4000
    ).advice
    assert (advice.move[0], row(advice, move="10H").estimate) == ("10H", 1.0)
    assert row(advice, move="3H").high < 0.9


def test_advice_matches_an_exact_count():
    # After 5S the opponent wins with any 5 or spade, and I win at once with the 9S otherwise.
    # 49 cards are unseen: 2 fives and 11 spades among them.
    advice = simcards.advise(
        "plain", hand="5S 9S", top="5H", others=[1], rules={"lapses.forget": 0}, hands=40_000
    ).advice
    assert advice.low[0] < 1 - 13 / 49 < advice.high[0]


def test_search_goes_on_when_it_imagines_a_hand_that_is_one_whole_book():
    rules = {"play.lucky_again": False, "play.next": "asked", "lapses.foul": 0.3, "calls.foul": 3}
    rules |= {"deal.cards": 0, "ask.exact": True, "play.refill": 1, "play.max_turns": 150}
    seats = ["search(rollouts=12)", "memory(asks=3)", "random", "random"]
    assert len(simcards.simulate("go-fish", 4, 6, seats, rules, seed=4866373503158914834).hands) == 6


@pytest.mark.parametrize("effect", ["draw", "draw_chosen", "draw_previous", "draw_all", "give", "take"])
def test_a_cards_harm_counts_each_effect_that_moves_cards_to_another_player(effect):
    rules = lineup_of("plain", rules={f"cards.K.{effect}": 3}).rules
    cards = rule_tables(rules)["rules"].cards
    assert (cards[rules.cards.parse_face("KH")].harm, cards[rules.cards.parse_face("QH")].harm) == (3, 0)
