"""Positions of the built-in games and the example, matches, teams and environments."""

import copy
import pickle
from pathlib import Path

import pytest
from helpers import lineup_of
from kit_games import write_game
from pettingzoo.test import api_test
from random_rules import KIT, short_name

import simcards

FOUR_CARDS, EVERY_PART = KIT[-2:]


def after(table, *moves):
    for move in moves:
        table.move(move)
    return table


def test_shooting_the_moon_gives_the_others_the_points():
    hearts = " ".join(f"{rank}H" for rank in [*range(2, 11), *"JQK"])
    taken = ["", f"{hearts} QS", "", ""]
    for moon, points in ((True, [26, 0, 26, 26]), (False, [0, 26, 0, 0])):
        position = {"taken": taken, "score": [0, 25, 0, 0], "turn": 1, "rules": {"play.moon": moon}}
        table = simcards.Table("hearts", ["AH", "2C", "4D", "5D"], **position)
        assert after(table, "2C", "4D", "5D", "AH").result["points"] == points


def test_rummy_lays_sets_and_runs_and_lays_off():
    table = simcards.Table("rummy", ["AH 2H 3H 4H 9C 9D KS", "5S 6S"], pile="9S")
    after(table, "pile")
    assert table.legal() == ["discard", "run", "set"]
    assert after(table, "run").legal() == ["AH", "2H"]
    after(table, "AH", "set", "9C", "9D", "9S", "lay off", "0", "4H", "discard", "KS")
    assert table.meld[:2] == [["AH", "2H", "3H", "4H"], ["9C", "9D", "9S"]] and table.result["points"] == [11, 0]


def test_in_rummy_a_card_from_the_pile_may_not_go_back_at_once():
    assert after(simcards.Table("rummy", ["AH 7C", "5S"], pile="9S"), "pile", "discard").legal() == ["AH", "7C"]


def test_rummy_without_laying_off_has_long_melds_that_cannot_grow_later():
    hands = ["AH 2H 3H 4H 5H 9C 9D 9H KS QD", "6H 5S"]
    table = simcards.Table("rummy", hands, pile="9S", rules={"play.laying_off": False})
    after(table, "pile", "run", "AH", "add", "4H", "add", "5H", "set", "9C", "9D", "9H", "add", "9S", "discard", "KS")
    assert table.meld[:2] == [["AH", "2H", "3H", "4H", "5H"], ["9C", "9D", "9H", "9S"]]
    assert after(table, "pile").legal() == ["discard"]
    seats = simcards.simulate("rummy", hands=300, rules={"play.laying_off": False}).seats
    assert ((seats.cards_left == 0) & (seats.points > 0)).any() and not seats.lay_offs.any()


def test_in_rummy_equal_points_share_the_win_when_the_stock_ends():
    table = simcards.Table("rummy", ["4H", "9S", "AD 3C"], pile="9D", new_stocks=5)
    while table.legal():
        after(table, "stock", "discard")
        table.move(next(card for card in table.legal() if card not in ("4H", "9S", "AD", "3C")))
    assert table.result["win"] == [0.5, 0, 0.5] and table.result["points"] == [0, 0, 0]


@pytest.mark.parametrize("variant", ["makao", FOUR_CARDS], ids=short_name)
@pytest.mark.parametrize(("card", "drawn", "waits"), [("2H", 2, 1), ("3H", 3, 1), ("KH", 5, 1), ("4H", 0, 2)])
def test_in_makao_a_waiting_player_takes_what_is_played_at_him(variant, card, drawn, waits):
    table = after(simcards.Table(variant, [f"{card} 9H 9D", "2C 4C"], pile="5H", waiting=[0, 2]), card)
    assert (table.turn, table.cards_drawn, table.waiting) == (0, [0, drawn], [0, waits])
    assert table.legal() == ["9H"]


def test_in_makao_the_king_of_spades_hits_a_waiting_player_too():
    table = after(simcards.Table("makao", ["KS 9S", "5C", "6C"], pile="5S", waiting=[0, 0, 1]), "KS")
    assert table.cards_drawn == [0, 0, 5] and table.to_draw == 0


def test_the_cards_of_makao():
    def table(*hands, top="5S"):
        return simcards.Table("makao", [f"{hand} 9D" for hand in hands[:1]] + list(hands[1:]), pile=top)

    assert after(table("JS", "7C 8S JH", "7D"), "JS", "7").legal() == ["7C", "JH"]
    assert after(table("AS", "7C 8S AH", "7D"), "AS", "clubs").legal() == ["7C", "AH"]
    waiting = after(table("4S", "4H 8H", "7D"), "4S", "4H", "wait")
    assert (waiting.turn, waiting.waiting) == (0, [0, 0, 1])
    attacked = after(table("KS", "8H", "7D"), "KS")
    assert attacked.turn == 2 and len(after(attacked, "draw").hands[2]) == 6
    assert len(after(table("2S", "3S 8H", "7D"), "2S", "3S", "draw").hands[2]) == 6


def test_the_victim_of_a_dilemma_picks_his_penalty():
    table = after(simcards.Table(FOUR_CARDS, ["Dilemma 9D", "5H 6H", "7S 8S"], pile="5S"), "Dilemma", "seat 1")
    assert (table.turn, table.legal()) == (1, ["draw two", "miss a turn"])
    assert len(after(copy.copy(table), "draw two").hands[1]) == 4 and after(table, "miss a turn").turn == 2


def test_a_seesaw_allows_only_higher_cards_for_one_round():
    table = simcards.Table(FOUR_CARDS, ["Seesaw 6S 10S", "5S 9S 8S"], pile="7S")
    assert after(table, "Seesaw", "higher").legal() == ["8S", "9S"]
    assert after(table, "8S").legal() == ["10S"] and after(table, "10S").legal() == ["5S", "9S"]


def test_a_curse_costs_a_card_on_each_of_three_turns():
    table = simcards.Table(FOUR_CARDS, ["Curse 5H 6H 7H 8H 9H", "10H"], pile="5S", rules={"play.must_play": False})
    after(table, "Curse", "seat 1")
    drawn = []
    while len(drawn) < 5:
        if table.turn == 1 and table.asked == "play" and "draw" in table.legal():
            drawn.append(table.cards_drawn[1] - len(drawn))
        table.move("draw" if "draw" in table.legal() else "keep")
    assert drawn == [1, 2, 3, 3, 3]


def test_a_shield_is_kept_for_later():
    table = after(simcards.Table(FOUR_CARDS, ["Shield 9S 9D", "2S 6H"], pile="5S"), "Shield", "2S")
    assert (table.shields, table.legal()) == ([["Shield"], []], ["no", "yes"])
    assert after(table, "yes").legal() == ["9S"] and table.shields == [[], []]


def test_a_table_is_a_value_in_mid_turn():
    table = after(simcards.Table("golf"), "0", "1", "2", "3", "stock")
    twins = [copy.copy(table), pickle.loads(pickle.dumps(table)), table]
    assert len({repr(after(twin, "4", "stock", "6").pile) for twin in twins}) == 1


@pytest.mark.parametrize(
    ("heading", "wins"),
    [
        ("", [0, 0, 0, 1]),
        (", best='lowest'", [0.5, 0.5, 0, 0]),
        (", aim='not losing'", [0, 0, 0.5, 0.5]),
        (", teams=2", [0, 0.5, 0, 0.5]),
    ],
)
def test_who_wins(heading, wins):
    write_game("self.end()", heading=f"players=4{heading}")
    assert simcards.Table("mine.py", [""] * 4, score=[1, 1, 2, 3]).result["win"] == wins


def test_places_go_by_leaving_and_then_by_the_score():
    write_game("self.go_out(3); self.go_out(0); self.drop_out(4); self.end()", heading="players=6")
    assert simcards.Table("mine.py", [""] * 6, score=[0, 1, 2, 0, 9, 1]).result["place"] == [2, 4, 3, 1, 6, 4]


def test_a_subclass_changes_a_game_and_is_compiled():
    Path("double.py").write_text(
        "from simcards.sim.games.oh_hell import OhHell\n"
        "class Double(OhHell):\n"
        "    def reward_exact_bids(self):\n"
        "        super().reward_exact_bids()\n"
        "        for seat in self.seats:\n"
        "            self.score[seat] *= 2\n"
    )
    usual, doubled = (simcards.simulate(variant, hands=50).seats.points for variant in ("oh-hell", "double.py"))
    assert list(doubled) == list(2 * usual)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("variant", ["leduc-poker", EVERY_PART], ids=short_name)
def test_it_passes_pettingzoos_own_test(variant):
    api_test(simcards.env(variant), 60)
    assert len(set(simcards.env(variant).moves)) == len(simcards.env(variant).moves)


def first_legal(seen):
    return seen["action_mask"].argmax(axis=-1)


@pytest.mark.parametrize("variant", ["hearts", EVERY_PART], ids=short_name)
def test_agents_and_both_environments_play_the_same_hands(variant):
    players = lineup_of(variant).rules.players
    runs = [
        simcards.simulate(variant, hands=30, strategies=simcards.agent(first_legal, variant, batched=batched), seed=2)
        for batched in (False, True)
    ]
    assert runs[0].seats.equals(runs[1].seats) and len(simcards.events(runs[1], 0))
    first = runs[0].seats.query("hand == 0")
    expected = list(-first.points if variant == "hearts" else 1.0 * (first.win > 0))
    env, rewards = simcards.env(variant), {}
    env.reset(seed=2)
    for agent in env.agent_iter():
        seen, rewards[agent], over, capped, _ = env.last()
        env.step(None if over or capped else first_legal(seen))
    assert [rewards[f"player_{seat}"] for seat in range(players)] == expected
    gym, over = simcards.gym_env(variant, opponents=simcards.agent(first_legal, variant), seat=1), False
    seen, _ = gym.reset(seed=2)
    while not over:
        assert gym.observation_space.contains(seen)
        seen, reward, over, _, _ = gym.step(first_legal(seen))
    assert reward == expected[1]


def test_a_strategy_with_every_kind_of_choice_plays_the_same_compiled_and_in_python():
    """The first run of a strategy compares the two."""
    seats = simcards.simulate(EVERY_PART, hands=2000, strategies="keen,random,keen,random").seats
    assert seats.query("strategy == 'keen'").thefts.sum() > 0
