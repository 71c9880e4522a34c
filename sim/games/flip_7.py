from typing import Any

import simcards
from simcards.kit import Card, Face, Game, Number, Option, Tally, Zone

SEVEN = 7
NUMBERS = [Face(str(number), copies=max(number, 1), rank=number, suit="number") for number in range(13)]
MODIFIERS = [*(Face(f"+{plus}", suit="modifier", plus=plus) for plus in (2, 4, 6, 8, 10)), Face("x2", suit="modifier")]
ACTIONS = [Face(name, copies=3, suit="action") for name in ("Freeze", "Flip Three", "Second Chance")]


class Flip_7(
    Game,
    players=range(2, 9),
    deck=NUMBERS + MODIFIERS + ACTIONS,
    aim="match",
    match_to=200,
    turn_is="one hit or stay",
    reference="stop_at",
    chart_by=("second_chance", "points"),
):
    """Take cards for as long as you dare: a number that you have already costs you the round.

    The deck has twelve 12s, eleven 11s and so on down to one 1, a 0, the modifiers +2, +4, +6, +8, +10 and x2, and
    three each of the action cards Freeze, Flip Three and Second Chance. An action card acts even in the deal.

    From the dealer's left, everybody is dealt one card face up. Then, in turn to the left, “hit” to add a card to your
    line, or “stay” to score the line and leave the round. With no card you must hit. A number that is in your line
    already busts you: you leave the round with nothing. {bonus} They also end the round: all who are still in it score
    their lines.

    A line scores the sum of its numbers, doubled by the x2. Then its other modifiers are added.

    A Freeze or a Flip Three is played at once. {choose_target} A Freeze makes that player leave the round.
    {freeze_scores} A Flip Three makes him take three cards, unless he busts first; a Freeze or a Flip Three among them
    is his to play afterwards, if he is still in. A Second Chance is discarded with the number that would bust you. You
    may hold one. Give any other to a player in the round who has none, or else discard it.

    A hand of this game is one round, and its cards are then discarded. {fresh_deck} When it runs out, the discards are
    shuffled.
    """

    draw_pile = Zone(seen_by="nobody", ordered=True, lasts="match")
    discards = Zone(seen_by="all", lasts="match")
    flipped = Zone(seen_by="all")  # action cards, until it is clear who gets them
    line = Zone(per="seat", seen_by="all")
    is_bust = Number(per="seat")
    busts = Tally("busts", per="seat")
    sevens = Tally("lines of seven different numbers", per="seat")

    bonus = Option(15, "Seven different numbers earn {value} more points.", tries=(0, 30))
    freeze_scores = Option(
        True,
        "A frozen player scores his line.",
        otherwise="A frozen player scores nothing.",
        called="letting a frozen player score",
    )
    choose_target = Option(
        True,
        "Who draws an action card picks whom it hits, among all in the round.",
        otherwise="An action card always hits the player who drew it.",
        called="choosing whom a card hits",
    )
    fresh_deck = Option(
        False,
        "All cards are shuffled before each round.",
        otherwise="The deck goes on from round to round.",
        called="shuffling before each round",
    )

    def setup(self) -> None:
        if not self.hand_number:
            self.move(self.stock, self.draw_pile)
        self.move(self.stock, self.discards)  # the cards of the last round
        if self.fresh_deck and self.discards:
            self.shuffle_the_discards()
        for seat in range(self.players):
            if seat in self.seats:
                self.take(seat, self.flip())

    def shuffle_the_discards(self) -> None:
        self.move(self.discards, self.draw_pile)
        self.shuffle(self.draw_pile)

    def flip(self) -> Card:
        if not self.draw_pile:
            self.shuffle_the_discards()
        card = self.draw_pile.top
        if card.suit == "action":
            self.move(card, self.flipped)
        return card

    def points(self, seat: int) -> int:
        """What your line would score now."""
        line = self.line[seat]
        numbers = sum(card.rank for card in line)
        return numbers * (2 if "x2" in line else 1) + sum(card.plus for card in line)

    def stay(self, seat: int) -> None:
        self.say(f"{self.who(seat)} stays, and scores {self.points(seat)}", instead=True)
        self.score[seat] += self.points(seat)
        self.sit_out(seat)

    def turn(self, seat: int) -> None:
        if self.choose_word(seat, "choose", {"hit": True, "stay": len(self.line[seat]) > 0}) == "hit":
            self.say(f"{self.who(seat)} hits", instead=True)
            self.take(seat, self.flip())
        else:
            self.stay(seat)

    def take(self, seat: int, card: Card) -> None:
        self.say(f"{self.who(seat)} gets the {card}")
        if card.suit == "number":
            self.take_number(seat, card)
        elif card.suit == "modifier":
            self.move(card, self.line[seat])
        elif card == "Second Chance":
            self.take_second_chance(seat, card)
        elif card == "Freeze":
            self.freeze(self.play_on_somebody(seat, "freeze", card))
        else:
            self.flip_three(self.play_on_somebody(seat, "give three cards to", card))

    def take_number(self, seat: int, card: Card) -> None:
        line = self.line[seat]
        is_double = card.name in line
        if is_double and "Second Chance" in line:
            self.say("he has it already, and his Second Chance saves him")
            self.move(line.named("Second Chance") | card, self.discards)
            return
        self.move(card, line)
        if is_double:
            self.say("he has it already, and is bust")
            self.is_bust[seat] = True
            self.busts[seat] += 1
            self.sit_out(seat)
        elif len(line.of_suit("number")) == SEVEN:
            self.say(f"those are seven numbers, for {self.bonus} more points, and the round ends")
            self.sevens[seat] += 1
            self.score[seat] += self.bonus
            for player in self.seats:
                self.score[player] += self.points(player)
            self.end()

    def take_second_chance(self, seat: int, card: Card) -> None:
        without = [player for player in self.seats if "Second Chance" not in self.line[player]]
        if seat in without:
            self.move(card, self.line[seat])
        elif without:
            self.move(card, self.line[self.choose_seat(seat, "give a second chance to", without)])
        else:
            self.move(card, self.discards)

    def play_on_somebody(self, seat: int, verb: str, card: Card) -> int:
        target = self.choose_seat(seat, verb, self.seats) if self.choose_target else seat
        self.move(card, self.line[target])
        self.say(f"{self.who(seat)} plays it on {'himself' if target == seat else self.who(target)}", instead=True)
        return target

    def freeze(self, seat: int) -> None:
        if self.freeze_scores:
            self.stay(seat)
        else:
            self.sit_out(seat)

    def flip_three(self, seat: int) -> None:
        set_aside = []
        for _ in range(3):
            if self.is_bust[seat]:
                break
            card = self.flip()
            if card in ("Freeze", "Flip Three"):
                set_aside.append(card)
            else:
                self.take(seat, card)
        for card in set_aside:
            if seat in self.seats:
                self.take(seat, card)
            else:
                self.move(card, self.discards)


def second_chance(view: Any) -> bool:
    """Whether you hold a Second Chance."""
    return "Second Chance" in view.line[view.seat]


SHORT_LINE, LAST_RESORT = 3.5, -1e9


@simcards.strategy(game=Flip_7, ranges={"total": (10, 50, "go on to a higher total before you stay")})
def stop_at(view: Any, word: str, total: int = 27) -> bool:
    """Stays once its line is worth `total` points, unless it holds a Second Chance."""
    wants_more = view.points(view.seat) < total or second_chance(view)
    return bool(wants_more == (word == "hit"))


@stop_at.seat
def pick_a_target(view: Any, seat: int) -> float:
    if view.asked == "give three cards to":  # the longest line is the likeliest to bust, and a short one gains
        numbers = len(view.line[seat].of_suit("number"))
        return SHORT_LINE - numbers if seat == view.seat else numbers
    if view.asked == "freeze":  # a rival who is far ahead and has little to score yet
        return LAST_RESORT if seat == view.seat else float(view.totals[seat] - view.points(seat))
    return float(-view.totals[seat])  # a Second Chance goes to whoever is furthest behind
