from simcards.kit import Game, Number, Option, Tally, Word, Zone, usual_deck

RIDDLES = (
    "shuffled in this turn",
    "shuffled and not shown",
    "picked from a heap",
    "shuffled with my own",
    "marked in a hand",
    "marked in secret",
    "passed on or kept",
    "set or not",
    "tallied",
    "counted in the open",
    "told, and then mixed",
)


class Riddles(Game, players=3, deck=usual_deck(ranks="2 3 4 5", suits="spades")):
    """Something happens, partly out of sight. Then seat 0 says yes or no, and wins if it is right."""

    hand = Zone(per="seat", seen_by="owner")
    box = Zone(seen_by="nobody", ordered=True)
    heap = Zone(seen_by="nobody")
    table = Zone(seen_by="all", ordered=True)
    sign = Word(per="seat", seen_by="owner", among=("rock", "paper"))
    told = Number()
    ranks = Tally("ranks", per="seat")
    riddle = Option(RIDDLES[0], "The riddle is “{value}”.", tries=RIDDLES)

    def ask(self, truth):
        self.end(0 if self.agrees(0, "say so") == truth else 1)

    def turn(self, seat):
        if self.turns == 1:
            self.begin()
        elif self.turns == 2:
            self.go_on()
        elif self.riddle == "set or not":
            self.ask(self.sign[1] == "")
        elif self.riddle in ("tallied", "counted in the open"):
            self.ask(self.ranks[1] > 3)
        elif self.riddle == "told, and then mixed":
            self.ask((self.hand[1].top.rank > 3) == self.told)
        else:
            self.ask(self.table.top.owner == 1)

    def collect(self, seats, zone):
        for one in seats:
            self.deal(self.hand[one], 1)
            self.move(self.choose(one, "give", self.hand[one]), zone)

    def begin(self):
        if self.riddle in ("shuffled in this turn", "shuffled and not shown"):
            self.collect(self.others(0), self.box)
            self.shuffle(self.box)
        elif self.riddle == "shuffled with my own":
            self.collect(self.others(2), self.box)
            self.shuffle(self.box)
        elif self.riddle == "picked from a heap":
            self.collect(self.others(0), self.heap)
        elif self.riddle == "set or not":
            if self.roll(2, seen_by=1) == 1:
                self.sign[1] = "rock"
        elif self.riddle == "counted in the open":
            self.ranks[1] += self.roll(6)
        elif self.riddle in ("tallied", "told, and then mixed"):
            self.deal(self.hand[1], 1)
            self.ranks[1] = self.hand[1].top.rank
            self.told = self.riddle != "tallied" and self.ranks[1] > 3
        else:
            self.ask_about_a_choice()
        if self.riddle == "shuffled in this turn":
            self.move(self.box.top, self.table)
            self.ask(self.table.top.owner == 1)

    def ask_about_a_choice(self):
        if self.riddle == "marked in a hand":
            self.deal(self.hand[1], 2)
            marked = self.choose(1, "mark", self.hand[1])
            self.show(self.hand[1])
            self.ask(marked == self.hand[1].lowest)
        if self.riddle == "marked in secret":
            self.deal(self.table, 2)
            marked = self.choose(1, "mark", self.table, secretly=True)
            for card in self.table:
                self.move(card, self.hand[2])
            self.ask(marked == self.hand[2].lowest)
        self.deal(self.hand[1], 1)
        self.deal(self.table, 1)
        given = self.table.top
        self.move(given, self.hand[1])
        self.move(self.choose(1, "pass", self.hand[1]), self.heap)
        self.ask(given in self.heap)

    def go_on(self):
        if self.riddle == "shuffled and not shown":
            self.ask(self.box.top.owner == 1)
        if self.riddle == "shuffled with my own":
            self.move(self.box.top, self.table)
        elif self.riddle == "picked from a heap":
            self.move(self.pick(self.heap), self.table)
        elif self.riddle == "told, and then mixed":
            self.deal(self.hand[1], 1)
            self.move(self.choose(1, "play", self.hand[1]), self.table)
