"""The network and its gradient, against plain NumPy."""

import numpy as np
import pytest
from helpers import ROOT, as_learnt, features_in, lineup_of, positions

from simcards.sim.engine.features import LEVELS, SUBJECTS, TRAITS, ChoiceFeatures, Feature, end_choice
from simcards.sim.kit.table.traits import KitTrait, coarse_level
from simcards.sim.native.jit import entry
from simcards.sim.native.streams import Stream
from simcards.sim.running.batch import play
from simcards.strategies.learning.gradient import ACTOR, CRITIC, Aims, JournalSummary, Weights, add_gradient
from simcards.strategies.learning.journal import Journal
from simcards.strategies.learning.network import (
    DOUBLING,
    ROW_SCALE,
    UNITS,
    UNKNOWN_ROW,
    Scores,
    draw_option,
    score_options,
)
from simcards.strategies.learning.optimiser import Optimiser
from simcards.strategies.learning.player import Pupil

AIMS = Aims(0.3, 0.05, 0.9, 0.0, 0.85, 0.6)


def output(weights, part, rows):
    return np.maximum(0, weights[1 + rows, part].sum(axis=0)) @ weights[0, part]


def advantages(weights, choices, rewards, left):
    """By the book: a sum of surprises, each discounted by its distance."""
    found = []
    for place, (hand, seat, *_) in enumerate(choices):
        later = [choice for choice in choices[place:] if choice[:2] == (hand, seat)]
        guesses = [output(weights, CRITIC, rows[0]) for *_, rows in later] + [rewards[hand, seat]]
        held = [choice[2] for choice in later] + [left[hand, seat]]
        surprises = -AIMS.per_card_shed * np.diff(held) + AIMS.patience * np.array(guesses[1:]) - guesses[:-1]
        found.append(surprises @ (AIMS.farsight * AIMS.patience) ** np.arange(len(later)))
    return found


def chances_of(weights, position, options):
    odds = 2 ** np.array([output(weights, ACTOR, np.append(position, option)) for option in options])
    return odds / odds.sum()


def objective(weights, recent, choices, advantages, targets):
    total = 0.0
    for (*_, chosen, (position, *options)), advantage, target in zip(choices, advantages, targets, strict=True):
        chances, recently = chances_of(weights, position, options), chances_of(recent, position, options)
        total += advantage * np.log(chances[chosen]) - AIMS.mixing * chances @ np.log(chances / recently**AIMS.pull)
        total -= (target - output(weights, CRITIC, position)) ** 2 / 2
    return total


def test_the_gradient_agrees_with_finite_differences():
    optimiser, journal, chance = Optimiser(1, ()), Journal(), np.random.default_rng(0)
    lineup = lineup_of("standard", players=2, rules={"play.max_turns": 30})
    pupils = lineup.all_playing(Pupil.of_network(lineup.game, optimiser.network, journal))
    play(pupils, range(200))
    keys = np.unique(journal.written_keys[: journal.keys_written])
    first_weights = chance.integers(-100, 100, (2 + len(keys), 2, UNITS)) / ROW_SCALE  # chances are far from even
    first_weights[0] *= 4
    first_weights[1 + UNKNOWN_ROW] = 0
    first_weights[2:] -= 1e-6  # so that no sum lies at the bend, where it has no slope
    optimiser.begin_with(keys.tolist(), first_weights)
    weights = optimiser.weights.in_use(optimiser.rows)
    journal.empty()
    rows = play(pupils, range(5, 8))
    assert np.isin(journal.written_keys[: journal.keys_written], keys).all()
    recent = optimiser.recent.in_use(optimiser.rows)
    recent[2:], recent[0] = weights[2:], -weights[0]
    choices = [
        (
            one.hand_number - 5,
            one.chooser,
            one.cards_held,
            one.chosen,
            [1 + keys.searchsorted(part) for part in journal.keys_of(one)],
        )
        for one in journal.entries[: journal.entries_used]
    ]
    rewards, left, gradient = chance.normal(size=(3, 2)), rows.seats[2], Weights()
    networks = (optimiser.network, optimiser.weights, optimiser.recent, gradient)
    add_gradient(networks, journal, 5, (rewards, left), AIMS, JournalSummary())

    exact, slopes = weights.astype(np.float64), gradient.in_use(optimiser.rows)
    fixed = advantages(exact, choices, rewards, left)
    targets = [
        output(exact, CRITIC, choice[-1][0]) + advantage for choice, advantage in zip(choices, fixed, strict=True)
    ]
    assert len(choices) > 20
    for part in (ACTOR, CRITIC):
        for where in (slice(0, 1), slice(2, None)):  # the outputs, and the rows
            step = np.zeros_like(exact)
            step[where, part] = 1e-7 * chance.normal(size=step[where, part].shape)
            up, down = (objective(exact + way * step, recent, choices, fixed, targets) for way in (1, -1))
            assert (slopes * step).sum() == pytest.approx((up - down) / 2, rel=2e-3, abs=0)


def test_a_step_along_several_gradients_is_one_along_their_sum():
    keys, chance, optimisers = list(range(1, 40)), np.random.default_rng(0), [Optimiser(1, ()), Optimiser(1, ())]
    *parts, total = gradients = [Weights() for _ in range(4)]
    rows = 1 + len(keys)
    for part in parts:
        is_touched = chance.random(1 + rows) < 0.3
        is_touched[0] = True
        part.touched(rows)[:] = is_touched
        part.in_use(rows)[is_touched] = chance.normal(size=(is_touched.sum(), 2, UNITS))
        total.touched(rows)[is_touched] = True
        total.in_use(rows)[:] += part.in_use(rows)
    for optimiser, its_gradients in zip(optimisers, (parts, [total]), strict=True):
        optimiser.step([Weights()], 0, 0.0, keys)
        optimiser.step(its_gradients, 1, 0.01, [])
    assert np.array_equal(optimisers[0].best_weights, optimisers[1].best_weights)
    assert not any(one.in_use(rows).any() or one.touched(rows).any() for one in gradients)


@entry
def compiled_scores(network, choice, scores):
    score_options(network, choice, scores)


def test_whole_number_scores_are_those_of_plain_sums():
    lineup = as_learnt(lineup_of("standard"))
    (learnt,), checked = lineup.players[0].learnt.networks, 0
    row_of = dict(zip(learnt.keys.tolist(), learnt.rows.astype(np.int64), strict=True))
    for hand in positions(lineup, 0):
        if len(hand.moves()) > 1:
            choice, scores = ChoiceFeatures(), Scores()
            lineup.game.engine.features.describe(hand.state, choice)
            end_choice(choice)
            compiled_scores(lineup.players[0].learnt.laid_out[0], choice, scores)
            for option in range(choice.options):
                keys = choice.keys[: choice.starts[0]] + choice.keys[choice.starts[option] : choice.starts[option + 1]]
                assert (
                    scores.of_option[option] == np.maximum(0, sum(row_of.get(key, 0) for key in keys)) @ learnt.output
                )
                checked += 1
    assert checked > 20


def test_an_option_is_drawn_twice_as_often_for_each_doubling():
    stream, drawn = Stream(3), []
    for _ in range(7000):
        scores = Scores()
        scores.of_option[:4] = [-3 * DOUBLING, -DOUBLING, -2 * DOUBLING, -7 * DOUBLING]
        drawn.append(draw_option(scores, 4, 6, stream))
    assert np.bincount(drawn, minlength=4) == pytest.approx([1000, 4000, 2000, 0], rel=0.08)


@pytest.mark.parametrize(
    "variant",
    ["uno-no-mercy+challenge+runs", "every-card+jump-in", "cheat", "authors", "oh-hell", "makao", "rummy"],
)
def test_every_feature_has_a_trait_of_its_game_and_words_that_can_be_filled_in(variant):
    lineup, met = lineup_of(variant, rules={"play.max_turns": 60}), set()
    features = lineup.game.engine.features
    for hand in (hand for number in range(2) for hand in positions(lineup, number) if not hand.is_over):
        keys = [] if hand.only_goes_on else features_in(hand.state, lineup.game)[1]
        met |= {(Feature.of(keys[0]), Feature.of(key)) for key in keys}
    told = set()
    for asked, feature in met:
        assert 0 <= feature.subject < SUBJECTS and feature.level < LEVELS and feature.trait < TRAITS
        if phrase := features.phrase(lineup.rules, asked, feature.trait, feature.subject):
            told.add(phrase.told(feature.level, True))
    assert len(told) > 20 and not [words for words in told if not words or "{" in words or "PLACE" in words]


@pytest.mark.parametrize("points", [1, 23, 24, 30, 42, 48, 96, 768])
def test_a_large_change_of_a_number_is_told_in_points(points):
    rules = lineup_of("hearts").rules
    phrase = rules.game.engine.features.phrase(rules, Feature(0, 0, 0), KitTrait.NUMBER_RISES, 0)
    assert coarse_level(points - 1) < coarse_level(points)
    assert f"by at least {points} point" in phrase.told(coarse_level(points), True)


def test_cards_without_ranks_get_no_words_about_ranks():
    rules = lineup_of(str(ROOT / "tests/inputs/drafts/taki.py")).rules
    for trait in (KitTrait.OF_ITS_RANK, KitTrait.MY_CARDS_OF_RANK, KitTrait.RANK):
        assert rules.game.engine.features.phrase(rules, Feature(0, 0, 0), trait, 0) is None
