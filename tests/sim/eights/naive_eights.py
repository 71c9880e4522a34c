"""Eights with `random` players, written from the rules with lists and no thought of speed."""

from collections import Counter
from types import SimpleNamespace

from simcards.sim.cards import RANK_NAMES, find_face
from simcards.sim.eights.deck import card_values
from simcards.sim.eights.effects import EFFECTS
from simcards.sim.eights.game import GAME


class Over(Exception):
    pass


def cards_of(rules):
    def card(face):
        return SimpleNamespace(
            face=face, rank=RANK_NAMES[face >> 2], suit=face & 3 if face < 56 else None, **card_values(rules, face)
        )

    return [card(face) for face in GAME.deck(rules)]


class Hand:
    def __init__(self, rules, deck, chance):
        self.rules, self.chance, self.players = rules, chance, rules.players
        self.stock, self.pile, self.count = chance.sample(deck, len(deck)), [], Counter()
        self.hands = [[self.stock.pop() for _ in range(rules["deal.cards"])] for _ in range(self.players)]
        self.way, self.debt, self.debt_rank, self.idle, self.leader, self.winner = 1, 0, None, 0, None, None
        try:
            self.play()
        except Over:
            self.note_leader()
        self.count["points"] = sum(
            c.points for seat, hand in enumerate(self.hands) for c in hand if seat != self.winner
        )
        self.count["cards_left"] = sum(map(len, self.hands))
        self.count["win_first"] = self.winner == 0

    def end(self, outcome, winner=None):
        self.count[outcome], self.winner = 1, winner
        raise Over

    def note_leader(self):
        sizes = [len(hand) for hand in self.hands]
        if sizes.count(min(sizes)) == 1:
            self.count["lead_changes"] += self.leader not in (None, sizes.index(min(sizes)))
            self.leader = sizes.index(min(sizes))

    def next(self, seat, steps=1):
        return (seat + self.way * steps) % self.players

    def opponent(self, seat):
        return self.chance.choice([other for other in range(self.players) if other != seat])

    def any_face(self, cards):
        return self.chance.choice(list({card.face: card for card in cards}.values()))

    def check_square(self, seat):
        ranks = Counter(card.rank for card in self.hands[seat])
        if any(card.square_wins and ranks[card.rank] >= 4 for card in self.hands[seat]):
            self.end("won", seat)

    def can_draw(self):
        return bool(self.stock) or (self.rules["draw.reshuffle"] and len(self.pile) > 1)

    def draw(self, seat, cards, check=True):
        card = None
        for _ in range(cards):
            if not self.can_draw():
                break
            if not self.stock:
                self.stock, self.pile = self.chance.sample(self.pile[:-1], len(self.pile) - 1), self.pile[-1:]
                self.count["reshuffles"] += 1
            card = self.stock.pop()
            self.hands[seat].append(card)
            self.count["draws"] += 1
            self.idle = 0
        if check:
            self.check_square(seat)
        return card

    def stacks(self, card):
        same = card.rank == self.debt_rank
        return card.draw and {"marked": card.stack and same, "rank": same, "any": True}[self.rules["play.stacking"]]

    def fits(self, card, seat):
        if self.debt:
            return self.stacks(card) or card.cancel or card.deflect
        if card.not_if_suited and any(other.suit == self.suit for other in self.hands[seat]):
            return False
        return (
            card.suit == self.suit
            or card.rank == self.pile[-1].rank
            or card.wild
            or self.pile[-1].rank in card.plays_on
        )

    def slip(self, seat, fine):
        if self.chance.random() < self.rules["lapses.forget"] * self.rules["lapses.notice"]:
            self.draw(seat, fine)

    def onward(self, seat, card):
        skips = card.skip or (
            card.reverse and self.rules["play.reverse_skips"] and not (card.draw or card.again or card.choose_next)
        )
        return self.next(seat, 2 if skips else 0 if card.again else 1)

    def begin_turn(self, options):
        self.count["turns"] += 1
        self.count["choices"] += options > 1

    def pass_on(self, seat, cards, pick):
        for _ in range(min(cards, len(self.hands[seat]))):
            card = pick(self.hands[seat])
            self.hands[seat].remove(card)
            self.hands[self.next(seat)].append(card)
        self.check_square(self.next(seat))

    def play_card(self, seat, card):
        """Returns who is next."""
        hands, rules = self.hands, self.rules
        hands[seat].remove(card)
        dumped = [
            other for other in hands[seat] if card.dump_suit and card.suit is not None and other.suit == card.suit
        ]
        hands[seat] = [other for other in hands[seat] if other not in dumped]
        self.pile += [*dumped, card]
        self.count["plays"] += 1 + len(dumped)
        self.idle, self.suit = 0, self.chance.randrange(4) if card.names_suit else card.suit
        if card.cancel and not self.stacks(card):
            self.debt = 0
        self.way *= -1 if card.reverse else 1
        self.pass_on(seat, card.give, self.any_face)
        self.pass_on(seat, card.take, self.chance.choice)
        if card.swap and hands[seat]:
            other = self.opponent(seat)
            hands[seat], hands[other] = hands[other], hands[seat]
        self.draw(self.opponent(seat), card.draw_chosen)
        self.draw(self.next(seat, -1), card.draw_previous)
        self.slip(seat, card.call)
        self.slip(seat, {1: rules["calls.last_card"], 0: rules["calls.going_out"]}.get(len(hands[seat]), 0))
        if card.no_finish and not hands[seat]:
            self.draw(seat, 1)
        if card.draw:
            self.debt, self.debt_rank = self.debt + card.draw, card.rank
        if not hands[seat]:
            self.draw(self.next(seat), self.debt * rules["play.last_debt_paid"], check=False)
            self.end("won", seat)
        for steps in range(1, self.players):
            twins = [other for other in hands[self.next(seat, steps)] if other.face == card.face]
            if (
                rules["play.jump_in"]
                and twins
                and card.suit is not None
                and self.count["turns"] < rules["play.max_turns"]
            ):
                self.note_leader()
                self.begin_turn(2)
                return self.play_card(self.next(seat, steps), twins[0])
        return self.opponent(seat) if card.choose_next else self.onward(seat, card)

    def start(self):
        opening = find_face(self.rules["deal.opening"]) or 0
        for wanted in (lambda card: card.face == opening, lambda card: card.face >> 2 == opening >> 2):
            for seat, hand in enumerate(self.hands):
                if cards := list(filter(wanted, hand)):
                    self.begin_turn(len({card.face for card in cards}))
                    following = self.play_card(seat, self.any_face(cards))
                    self.note_leader()
                    return following
        plain = self.rules["deal.starter"] == "plain"
        fit = [c for c in self.stock if c.suit is not None and not (plain and any(getattr(c, key) for key in EFFECTS))]
        card = self.chance.choice(fit or self.stock)
        self.stock.remove(card)
        self.chance.shuffle(self.stock)
        self.pile, self.suit = [card], self.chance.randrange(4) if card.suit is None else card.suit
        if self.rules["deal.starter"] != "effect":
            return 0
        self.way, self.debt, self.debt_rank = -1 if card.reverse else 1, card.draw, card.rank
        return self.onward(self.players - 1, card)

    def turn(self, seat):
        rules, cards = self.rules, [card for card in self.hands[seat] if self.fits(card, seat)]
        may_decline = not rules["play.must_answer"] if self.debt else not rules["play.must_play"] and self.can_draw()
        self.begin_turn(len({card.face for card in cards}) + may_decline)
        if cards:
            return self.play_card(seat, self.any_face(cards))
        if self.debt:
            owed, self.debt = self.debt, 0
            self.draw(seat, owed)
            return self.next(seat) if rules["play.debt_ends_turn"] else seat
        self.idle += 1
        if self.chance.random() < rules["lapses.foul"]:
            if self.chance.random() >= rules["lapses.notice"]:
                return self.play_card(seat, self.chance.choice(self.hands[seat]))
            self.draw(seat, rules["calls.foul"])
        for _ in range(rules["draw.limit"] or 1000):
            card = self.draw(seat, 1)
            if not card or self.fits(card, seat):
                return self.play_card(seat, card) if card and rules["draw.then_play"] else self.next(seat)
        return self.next(seat)

    def play(self):
        for seat in range(self.players):
            self.check_square(seat)
        seat = self.start()
        while self.idle < self.players:
            if self.count["turns"] >= self.rules["play.max_turns"]:
                self.end("capped")
            seat = self.turn(seat)
            self.note_leader()
        self.end("blocked")
