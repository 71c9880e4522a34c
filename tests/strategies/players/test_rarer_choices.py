"""Adding cards, answering skips, bluffs, challenges and roulette; and playing for a team."""

import pytest
from helpers import choice, lineup_of, row

import simcards
from simcards.sim.running.hand import Hand
from simcards.strategies.built_in import built_ins

EVERYTHING = "uno+runs+challenge+answer-skips"
ROULETTE = {"cards.Wild.roulette": True}


@simcards.strategy
def stubborn(view, card):
    return 0.0


stubborn.add(lambda view, card: False)
stubborn.answer_skip(lambda view, card: False)
stubborn.bluff(lambda view, card: False)
stubborn.challenge(lambda view: True)
stubborn.roulette(lambda view, suit: suit == 2)


@simcards.strategy
def old_fashioned(view, card):
    return card.points


old_fashioned.hold(lambda view, card: view.just_drew)


def told(strategy, rules=None):
    moves = simcards.replay(variant=EVERYTHING, strategies=strategy, rules=ROULETTE | (rules or {}), hand=range(25))
    return " | ".join(moves.text)


@pytest.mark.slow
def test_each_new_choice_has_its_function():
    text = told(stubborn)
    for chosen in ("adds no more", "lets himself be skipped", "who did not bluff", "names Red, draws"):
        assert chosen in text
    for refused in ("adds Red", "answers the skip", "who bluffed", "does not challenge", "names Blue, draws"):
        assert refused not in text


def test_a_strategy_cannot_refuse_an_answer_that_it_must_give():
    assert "answers the skip" in told(stubborn, {"play.must_answer": True})


def test_a_strategy_without_them_chooses_as_random_does():
    text = told(old_fashioned)
    assert all(chosen in text for chosen in ("adds Red", "answers the skip", "who bluffed", "does not challenge"))
    assert "adds no more" not in text and "lets himself be skipped" not in text


@pytest.mark.parametrize("name", ["hoarder", "counter", "expert"])
@pytest.mark.parametrize("variant", [EVERYTHING, "uno-no-mercy", "prsi+several-of-a-rank"])
def test_built_in_players_beat_random_under_the_new_rules(variant, name):
    assert row(simcards.duel(variant, name, "random", hands=200_000).duel, metric="lead").low > 0


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", [name for name in built_ins(lineup_of("plain").game) if name not in ("random", "search", "learnt")]
)
def test_no_built_in_player_makes_its_partner_draw(name):
    moves = simcards.replay(variant="standard+joker-draws-four+two-teams", strategies=name, hand=range(8))
    picks = moves[moves.move.str.startswith("seat")]
    assert len(picks) and ((picks.move.str[-1].astype(int) - picks.seat) % 2 == 1).all()


def test_expert_hands_the_turn_to_a_partner_who_is_nearly_out():
    lineup = lineup_of("plain+two-teams", "expert", rules={"cards.K.skip": True})
    assert move_of(lineup, ["KH 6H 9C 9D", "2S 3S 4S 7S", "2D", "2C 3C 4C 7C"]) == "KH"
    lineup = lineup_of("plain", "expert", rules={"cards.K.skip": True})
    assert move_of(lineup, ["KH 6H 9C 9D", "2S 3S 4S 7S", "2D", "2C 3C 4C 7C"]) == "6H"


def move_of(lineup, hands):
    hand = Hand(lineup.rules, lineup.new_state(tracking=True))
    hand.arrange(0, [lineup.rules.cards.parse_faces(cards) for cards in hands], {"top": "5H"})
    chosen = choice(hand.state)
    return next(name for name, move in hand.moves().items() if move == chosen)


def test_search_forgets_the_play_that_it_had_planned_when_it_passes():
    run = simcards.simulate("bluff", hands=20, strategies="search(rollouts=20)", rules={"play.max_turns": 60})
    moves = simcards.events(run)
    after_a_claim = moves[moves.event == "claim"].groupby(["hand", "turn"]).size().index
    assert set(after_a_claim) <= set(moves[moves.event == "play"].groupby(["hand", "turn"]).size().index)
