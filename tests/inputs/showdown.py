"""Two cards each and five on the table: the best five-card poker hand wins. Nobody has a choice."""

from simcards.kit import Game, Zone

ACE = 14


def highest_of_a_straight(ranks):
    """Of a set of ranks, as bits."""
    ranks |= (ranks >> ACE & 1) << 1
    for top in range(ACE, 4, -1):
        if ranks >> (top - 4) & 31 == 31:
            return top
    return 0


def with_kickers(value, ranks, count):
    for rank in range(ACE, 1, -1):
        if count and ranks >> rank & 1:
            value, count = value * 16 + rank, count - 1
    return value * 16**count


def worth(cards):
    ones = twos = threes = fours = flush = 0
    for card in cards:
        bit = 1 << card.rank
        fours |= threes & bit
        threes |= twos & bit
        twos |= ones & bit
        ones |= bit
        if len(cards.of_suit(card.suit)) >= 5:
            flush |= bit
    three, pair = with_kickers(0, threes, 1), with_kickers(0, twos, 1)
    kind, value = 0, with_kickers(0, ones, 5)
    if highest_of_a_straight(flush):
        kind, value = 8, highest_of_a_straight(flush)
    elif fours:
        kind, value = 7, with_kickers(with_kickers(0, fours, 1), ones & ~fours, 1)
    elif three and twos != 1 << three:
        kind, value = 6, with_kickers(three, twos & ~(1 << three), 1)
    elif flush:
        kind, value = 5, with_kickers(0, flush, 5)
    elif highest_of_a_straight(ones):
        kind, value = 4, highest_of_a_straight(ones)
    elif three:
        kind, value = 3, with_kickers(three, ones & ~threes, 2)
    elif pair and twos != 1 << pair:
        second = with_kickers(0, twos & ~(1 << pair), 1)
        kind, value = 2, with_kickers(pair * 16 + second, ones & ~(1 << pair | 1 << second), 1)
    elif pair:
        kind, value = 1, with_kickers(pair, ones & ~twos, 3)
    return kind * 16**5 + value


class Showdown(Game, players=2):
    hand = Zone(per="seat", seen_by="owner")
    board = Zone(seen_by="all")

    def setup(self):
        self.deal(self.hand, 2)
        self.deal(self.board, 5)

    def turn(self, seat):
        first, second = worth(self.hand[0] | self.board), worth(self.hand[1] | self.board)
        self.score[0] = first >= second
        self.score[1] = second >= first
        self.end()
