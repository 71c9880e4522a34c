"""Linked and folded kernels give the rows of the general one."""

import dataclasses
import random
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import in_new_process, lineup_of, one_in
from numba.core.compiler_lock import global_compiler_lock
from random_rules import BASES, KIT, random_lineup, random_rules, short_name

import simcards
from simcards.sim.engine.columns import WIN
from simcards.sim.native import cache, folding
from simcards.sim.running import batch, special_kernels
from simcards.sim.running.totals import play_totals


@pytest.fixture
def made(monkeypatch):
    """What each attempt at a special kernel has given."""
    results, folded = [], folding.folded
    monkeypatch.setattr(folding, "folded", lambda *given: results.append(folded(*given)) or results[-1])
    for name in ("WORTH_COMPILING", "WORTH_LOADING"):
        monkeypatch.setattr(special_kernels, name, 10**18)
    special_kernels._demand.cache_clear()
    yield results
    special_kernels._demand.cache_clear()


def specially(monkeypatch):
    monkeypatch.setattr(special_kernels, "WORTH_COMPILING", 1)
    monkeypatch.setattr(special_kernels, "_unused_so_far", {})


@pytest.mark.parametrize("base", BASES, ids=short_name)
@pytest.mark.parametrize("seed", one_in(3, range(200, 206)))
def test_random_rules_give_the_same_rows(made, monkeypatch, base, seed):
    lineup = random_lineup(base, random.Random(seed))
    general = batch.play(lineup, range(300))
    specially(monkeypatch)
    for steps in (1, 0):  # made for another seating
        special = batch.play(lineup.rotated(steps), range(300))
    assert len(made) == 1 and made[0] and not len(special.differing_from(general))


@pytest.mark.parametrize("base", KIT, ids=short_name)
def test_a_folded_game_of_the_kit_gives_the_same_rows(made, monkeypatch, base):
    players, rules = random_rules(base, random.Random(1))
    lineup = lineup_of(base, "random", players, rules)
    general = batch.play(lineup, range(300))
    specially(monkeypatch)
    assert not len(batch.play(lineup, range(300)).differing_from(general))
    assert special_kernels._batch_demand(lineup, False, 1).kernel
    assert special_kernels._rules_demand(lineup, thinkers=()).kernel


@pytest.mark.parametrize("strategy", ["basic", "hi_lo"])
def test_a_strategy_that_is_linked_into_its_game_gives_the_same_rows(made, monkeypatch, strategy):
    lineup = lineup_of("blackjack", strategy, 1, {"play.most_bet": 4})
    general = batch.play(lineup, range(2000))
    specially(monkeypatch)
    assert not len(batch.play(lineup, range(2000)).differing_from(general))
    assert special_kernels._rules_demand(lineup, special_kernels._thinkers(lineup)).kernel


@simcards.strategy(game="hearts")
def by_rank(view, card, sign=1.0):
    return sign * card.rank


@simcards.strategy(game="hearts")
def hearts_first(view, card):
    return card.suit == "hearts"


@pytest.mark.parametrize("rival", [by_rank(sign=-1.0), hearts_first], ids=["the same code", "other code"])
def test_each_seat_of_a_folded_game_keeps_its_strategy(made, monkeypatch, rival):
    options = {"strategies": [by_rank, "random", rival, "random"], "hands": 500, "workers": 1}
    general = simcards.simulate("hearts", **options)
    specially(monkeypatch)
    assert simcards.simulate("hearts", **options).seats.equals(general.seats) and made[0]


def test_rules_that_change_when_two_remain(made, monkeypatch):
    lineup = lineup_of("ulis+play-to-the-last", "counter")
    general = batch.play(lineup, range(500))
    specially(monkeypatch)
    assert not len(batch.play(lineup, range(500)).differing_from(general)) and made[0]


@simcards.strategy
def picky(view, card, limit=1000):
    return card.points / (view.turns < limit)


@simcards.effect
def boomerang(table):
    table.draw(table.previous, 3)


@pytest.mark.slow
def test_a_users_strategy_and_effect_gain_too_and_still_fail_by_name(made, monkeypatch):
    options = {"rules": {"cards.K.effect": "boomerang"}, "effects": boomerang, "hands": 500, "workers": 1}
    general = simcards.simulate("ulis", strategies=[picky, "counter"] * 2, **options)
    specially(monkeypatch)
    assert (
        simcards.simulate("ulis", strategies=[picky, "counter"] * 2, **options).seats.equals(general.seats) and made[0]
    )
    with pytest.raises(simcards.SimcardsError, match=r"(?s)'picky.*failed in seat.*ZeroDivisionError"):
        simcards.simulate("ulis", strategies=[picky(limit=150), "counter"] * 2, **options)


def test_a_linked_kernel_gives_way_when_rules_come_that_it_lacks(made, monkeypatch):
    lineups = [lineup_of(name, "greedy") for name in ("plain", "standard", "uno+jump-in", "plain")]
    general = [batch.play(lineup, range(300)) for lineup in lineups]
    specially(monkeypatch)
    for lineup, rows in zip(lineups, general, strict=True):
        assert not len(batch.play(lineup, range(300)).differing_from(rows))
    assert len(made) == 3 and all(made)


@pytest.mark.parametrize("base", ["plain", "cheat"])
def test_a_kernel_for_the_winners_alone_finds_the_same(made, monkeypatch, base):
    lineup = random_lineup(base, random.Random(3))
    general = play_totals(lineup, range(300))
    specially(monkeypatch)
    special = play_totals(lineup.for_its_winners(), range(300))
    assert made[0] and (special.outcomes == general.outcomes).all()
    assert (special.seats[:, WIN] == general.seats[:, WIN]).all()


@pytest.mark.parametrize("variant", ["uno+challenge", "ulis+play-to-the-last", "go-fish", "bluff"])
def test_a_folded_search_makes_the_same_moves(made, monkeypatch, variant):
    lineup = lineup_of(variant, ["search(rollouts=20)", "random"] * 2, 4, {"play.max_turns": 80})
    general = batch.play(lineup, range(8))
    specially(monkeypatch)
    assert not len(batch.play(lineup, range(8)).differing_from(general))
    assert all(demand.kernel for _, demand, _ in special_kernels._searches(lineup))


def test_folded_rollouts_give_the_same_advice(made, monkeypatch):
    position = {"hand": "AH 8S 3H", "top": "5H", "others": [2, 6, 4], "hands": 500, "workers": 1}
    general = simcards.advise("ulis", **position).options
    specially(monkeypatch)
    assert simcards.advise("ulis", **position).options.equals(general) and made[0]


def test_hands_that_are_announced_twice_count_once(made, monkeypatch):
    monkeypatch.setattr(special_kernels, "_SMALLEST_PART", 0)
    lineup = lineup_of("standard")
    batch.play(lineup, range(100))
    for _ in range(2):
        special_kernels.announce([(lineup, range(100, 400)), (lineup.rotated(1), range(200))])
    assert special_kernels._batch_demand(lineup, False, 1).work == 600


def test_an_agent_uses_the_general_kernel(made, monkeypatch):
    strategy = simcards.agent(lambda seen: seen["action_mask"].argmax())
    specially(monkeypatch)
    assert len(simcards.simulate("ulis", hands=3, strategies=strategy).hands) == 3 and not made


def test_a_short_run_waits_for_no_compiler(monkeypatch):
    special_kernels._demand.cache_clear()
    monkeypatch.setattr(folding, "_linked_entry", lambda *given: pytest.fail("it compiled"))
    assert len(simcards.simulate("ulis", hands=200_000, rules={"deal.cards": 3}).hands) == 200_000


def test_a_worker_plays_on_while_another_thread_compiles(made, monkeypatch):
    lineup = lineup_of("old-maid", players=6)
    general = batch.play(lineup, range(100))
    specially(monkeypatch)
    with ThreadPoolExecutor(1) as worker, global_compiler_lock:
        rows = worker.submit(batch.play, lineup, range(100)).result(timeout=60)
    assert not made and not len(rows.differing_from(general))


def test_with_other_insides_it_goes_on_with_the_general_kernel(made, monkeypatch):
    lineup = lineup_of("standard", rules={"deal.cards": 2, "calls.foul": 9})
    general = batch.play(lineup, range(100))
    specially(monkeypatch)
    monkeypatch.setitem(sys.modules, "numba._dynfunc", None)
    for _ in range(2):
        assert not len(batch.play(lineup, range(100)).differing_from(general))
    assert made == [None]


def test_a_damaged_file_in_the_cache_is_made_again(made, monkeypatch):
    lineup = lineup_of("old-maid", players=7)
    general, saved, save = batch.play(lineup, range(100)), [], cache.save
    specially(monkeypatch)
    monkeypatch.setattr(cache, "save", lambda key, value: (save(key, value), saved.append(cache._path(key))))
    known = special_kernels._known
    monkeypatch.setattr(
        special_kernels, "_known", lambda *given: dataclasses.replace(known(*given), flags={token: True})
    )
    token = f"unused_{random.SystemRandom().getrandbits(64)}"  # so that no earlier test has cached it
    for damage, compilations in ((False, 1), (True, 1), (False, 2)):
        special_kernels._demand.cache_clear()
        assert not len(batch.play(lineup, range(100)).differing_from(general)) and len(saved) == compilations
        if damage:
            saved[0].write_bytes(saved[0].read_bytes()[:5000])


@pytest.mark.slow
def test_code_that_is_compiled_later_does_not_link_to_the_folded_functions(tmp_path):
    code = """
import simcards
from simcards.sim.running import special_kernels
special_kernels.WORTH_COMPILING = 1
simcards.simulate("old-maid", 2, hands=10)
print(len(simcards.events(simcards.simulate("old-maid", 5, hands=10)).query("event == 'deal'")))
"""
    assert in_new_process(code, SIMCARDS_CACHE_DIR=str(tmp_path)) == "490"
