"""Flip 7: positions, and a naive twin that follows whole matches."""

import random
from collections import Counter

import pytest

import simcards

NUMBERS = [str(number) for number in range(13)]


def position(lines, draw_pile, *moves, **more):
    table = simcards.Table("flip-7", lines, draw_pile=draw_pile, **more)
    for move in moves:
        table.move(move)
    return table


def test_the_deck_has_its_94_cards():
    deck = Counter(position(["", ""], "").stock)
    assert [deck[number] for number in NUMBERS] == [1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]
    assert [deck[name] for name in ("+2", "+4", "+6", "+8", "+10", "x2")] == [1] * 6
    assert [deck[name] for name in ("Freeze", "Flip Three", "Second Chance")] == [3] * 3
    assert deck.total() == 94


def test_only_the_numbers_are_doubled_and_a_bust_scores_nothing():
    assert position(["3, 12, x2, +10", "5, +4"], "5", "stay", "hit").result["points"] == [40, 0]


def test_with_no_card_you_must_hit():
    assert position(["", "5"], "5").legal() == ["hit"]


def test_seven_numbers_end_the_round_for_all_even_within_a_flip_three():
    lines = ["9", "0, 1, 2, 3, 4, 5, x2", "8"]
    table = position(lines, "Flip Three, Freeze, 6, 5", "hit", "seat 1")
    assert table.result["points"] == [9, 2 * 21 + 15, 8] and table.draw_pile == ["5"]


def test_a_second_chance_saves_once_and_a_spare_one_is_given_away():
    table = position(["7, Second Chance", "2", "3, Second Chance"], "Second Chance, 7", "hit")
    assert table.legal() == ["seat 1"]
    table = position(["7, Second Chance", "2"], "7, 7", "hit", "stay")
    assert (table.hands[0], sorted(table.discards)) == (["7"], ["7", "Second Chance"])
    table.move("hit")
    assert table.result["points"] == [0, 2]


def test_a_freeze_within_a_flip_three_waits_and_is_lost_by_a_bust():
    table = position(["9", "5"], "Flip Three, Freeze, 6, 7", "hit", "seat 1")
    assert (table.turn, table.asked, table.draw_pile) == (1, "freeze", [])
    table = position(["9", "5"], "Flip Three, Freeze, 5, 7", "hit", "seat 1")
    assert (table.turn, table.discards, table.draw_pile) == (0, ["Freeze"], ["7"])


@pytest.mark.parametrize(("scores", "points"), [(True, [9, 5]), (False, [9, 0])])
def test_what_a_frozen_player_scores(scores, points):
    table = position(["9", "5"], "Freeze", "hit", "seat 1", "stay", rules={"play.freeze_scores": scores})
    assert table.result["points"] == points


def test_without_a_choice_of_target_an_action_falls_on_who_drew_it():
    table = position(["9", "5"], "Freeze", "hit", rules={"play.choose_target": False})
    assert (table.turn, table.score) == (1, [9, 0])


def test_only_the_discards_make_a_new_deck():
    table = position(["9", "5"], "", "hit", discards="4, 4")
    assert (sorted(table.hands[0]), table.draw_pile, table.discards) == (["4", "9"], ["4"], [])


@pytest.mark.parametrize("is_fresh", [False, True])
def test_the_deck_lasts_unless_it_is_fresh_for_each_round(is_fresh):
    table = simcards.Table("flip-7", rules={"play.fresh_deck": is_fresh})
    while table.legal():
        table.move(table.legal()[-1])
    used = Counter(card for line in table.hands for card in line)
    table.next_hand()
    assert (used <= Counter(table.discards)) != is_fresh


class NaiveRound:
    """It makes the table's moves, and checks each question."""

    def __init__(self, table, deck, chance):
        self.table, self.deck, self.chance = table, deck, chance
        players = len(table.hands)
        self.order = [(table.dealer + 1 + step) % players for step in range(players)]
        self.active = set(self.order)
        self.lines = [[] for _ in self.order]
        self.busted, self.has_seven = set(), None

    def ask(self, seat, options):
        assert (self.table.turn, sorted(self.table.legal())) == (seat, sorted(options))
        move = "hit" if "hit" in options and self.chance.random() < 0.7 else self.chance.choice(sorted(options))
        self.table.move(move)
        return move

    def ask_for_seat(self, seat, seats):
        return int(self.ask(seat, [f"seat {other}" for other in seats]).split()[1])

    def numbers(self, seat):
        return [int(card) for card in self.lines[seat] if card in NUMBERS]

    def get(self, seat, card):
        line = self.lines[seat]
        if card in ("Freeze", "Flip Three"):
            target = self.ask_for_seat(seat, self.active)
            self.lines[target].append(card)
            if card == "Freeze":
                self.active.remove(target)
            else:
                self.get_three(target)
        elif card not in line:
            line.append(card)
            if len(self.numbers(seat)) == 7:
                self.has_seven = seat
                self.active.clear()
        elif card == "Second Chance":
            if takers := [other for other in self.active if card not in self.lines[other]]:
                self.lines[self.ask_for_seat(seat, takers)].append(card)
        elif "Second Chance" in line:
            line.remove("Second Chance")
        else:
            self.busted.add(seat)
            self.active.remove(seat)

    def get_three(self, seat):
        later, flips = [], 0
        while flips < 3 and seat in self.active:
            card, flips = self.deck.pop(0), flips + 1
            if card in ("Freeze", "Flip Three"):
                later.append(card)
            else:
                self.get(seat, card)
        while later and seat in self.active:
            self.get(seat, later.pop(0))

    def points(self, seat):
        line = self.lines[seat]
        points = sum(self.numbers(seat)) * (1 + ("x2" in line)) + sum(int(card) for card in line if card[0] == "+")
        return 0 if seat in self.busted else points + 15 * (seat == self.has_seven)

    def play(self):
        for seat in self.order:
            if seat in self.active:
                self.get(seat, self.deck.pop(0))
        while self.active:
            for seat in self.order:
                if seat in self.active and self.ask(seat, ["hit", "stay"] if self.lines[seat] else ["hit"]) == "hit":
                    self.get(seat, self.deck.pop(0))
                else:
                    self.active.discard(seat)
        return [self.points(seat) for seat in sorted(self.order)]


@pytest.mark.parametrize("players", [2, 3, 6])
def test_a_naive_twin_agrees_move_for_move(players):
    """It knows the deck from the end of the last round, so it sits out those in which there may be a shuffle."""
    table, chance, compared = simcards.Table("flip-7", players=players, seed=players), random.Random(players), 0
    while compared < 60:
        while table.legal():
            table.move(chance.choice(table.legal()))
        deck = table.draw_pile
        table.next_hand()
        if table.hand_number and len(deck) >= 10 * players + 10:
            assert NaiveRound(table, deck, chance).play() == table.result["points"]
            assert table.draw_pile == deck
            compared += 1


def test_stopping_at_the_usual_total_beats_stopping_far_from_it():
    strategies = ["stop_at(total=12)", "stop_at", "stop_at(total=45)"]
    seats = simcards.simulate("flip-7", 3, 10_000, strategies).seats
    timid, usual, bold = seats.groupby("seat").match_win.sum()
    assert usual > 1.5 * max(timid, bold)
