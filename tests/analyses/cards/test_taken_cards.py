"""Cards that are taken, in markets whose figures can be worked out."""

from pathlib import Path

import pytest
from helpers import ROOT, row

import simcards
from simcards import SimcardsError
from simcards.sim.rulefiles.layers import resolve

MARKET = '''
import simcards
from simcards.kit import *

class Market(Game, players=2, deck=read_deck("cards.csv"), aim="points", reference="fair"):
    """Each is offered one card. It brings its worth, give or take a roll, less its cost."""

    market = Zone(seen_by="all")
    bought = Zone(per="seat", seen_by="all")
    left = Zone(seen_by="all")

    def turn(self, seat):
        self.deal(self.market, 1)
        card, luck = self.choose(seat, "buy", self.market, or_else="pass"), self.roll(7) - 4
        if card:
            self.score[seat] = card.worth + luck - card.cost
            self.move(card, self.bought[seat])
        self.move(self.market, self.left)
        if self.turns == 2:
            self.end()


@simcards.strategy(game=Market)
def fair(view, card):
    return card.worth - card.cost + (view.random() - 0.5) / 10 if card else 0
'''
CARDS = {
    "=Bomb": (1, 9),
    "Fine": (2, 3),
    "Good": (3, 4),
    "Nice": (4, 5),
    "Even": (5, 5),
    "Junk": (6, 2),
    "Curse": (1, -3),
    "Crown": (5, 14),
}


def market(cards=CARDS):
    Path("market.py").write_text(MARKET)
    Path("cards.csv").write_text(
        "name,cost,worth\n" + "".join(f"{name},{cost},{worth}\n" for name, (cost, worth) in cards.items())
    )
    return "market.py"


def holds(figure, value):
    slack = 0.4 * (figure.high - figure.low) + 1e-9
    return figure.low - slack <= value <= figure.high + slack


def test_each_figure_is_the_one_that_can_be_worked_out():
    result = simcards.cards(market(), hands=200_000)
    for name, (cost, worth) in CARDS.items():
        figures, gain = (
            {one: row(result.cards, name=name, metric=one) for one in ("taken", "never", "always")},
            worth - cost,
        )
        assert holds(figures["taken"], (gain > 0) + (gain == 0) / 2)
        assert holds(figures["never"], max(gain, 0) / 8) and holds(figures["always"], min(gain, 0) / 8)
    strong, unwanted = map(str, result.findings[:2])
    assert strong.startswith("“Crown” and “=Bomb” are too strong")
    assert unwanted.startswith("Nobody wants") and {"Junk", "Curse"} == {name for name in CARDS if name in unwanted}


def test_fair_prices_are_the_worths_and_the_new_sheet_has_them():
    game = market()
    before = Path("cards.csv").read_bytes()
    result = simcards.cards(game, price="Cost", hands=200_000, out="r")
    prices = result.prices.set_index("name")
    assert dict(prices.verdict[prices.verdict != ""]) == {"Crown": "too strong", "Curse": "too weak"}
    for name, (_, worth) in CARDS.items():
        if not prices.verdict[name]:
            assert prices.low[name] <= worth <= prices.high[name] < prices.low[name] + 1
    assert Path("cards.csv").read_bytes() == before
    assert simcards.load("r").prices.equals(result.prices)
    Path("cards.csv").write_bytes(Path("r/fair-prices.csv").read_bytes())
    offered = {one.name: one.cells["cost"] for one in resolve(game).game.description.deck}
    assert offered == {name: min(max(worth, 0), 12) for name, (_, worth) in CARDS.items()}
    assert holds(row(result.repriced, name="=Bomb", metric="never"), 0)
    assert "No cost would do for some" in " ".join(map(str, result.findings))


@pytest.mark.slow
def test_where_all_cards_are_alike_hardly_a_page_names_one():
    game = market({f"Card {letter}": (3, 4) for letter in "ABCDEFGH"})
    pages = [simcards.cards(game, strategies="random", hands=4000, seed=seed) for seed in range(40)]
    assert sum("“Card" in str(page.findings[0]) + str(page.findings[1:2]) for page in pages) <= 4


DRAFT = """
from simcards.kit import *

class Draft(Game, players=3, deck=[Face(f"C{n}", 3, stars=n) for n in range(1, 6)], aim="points"):
    hand = Zone(per="seat", seen_by="owner")
    kept = Zone(per="seat", seen_by="all")

    def setup(self):
        self.deal(self.hand, 3)

    def turn(self, seat):
        card = self.choose(seat, "keep", self.hand[seat])
        self.move(card, self.kept[seat])
        self.score[seat] += card.stars
        if seat == 2 and not self.hand[2]:
            self.end()
        if seat == 2 and PASSES:
            hands = [list(self.hand[one]) for one in self.seats]
            for one in self.seats:
                self.move(hands[one], self.hand[self.left_of(one)])
"""


@pytest.mark.parametrize("passes", [True, False])
def test_a_draft_takes_cards_and_playing_from_a_hand_does_not(passes):
    Path("draft.py").write_text(DRAFT.replace("PASSES", str(passes)))
    cards = simcards.cards("draft.py", strategies="random", hands=30_000).cards
    assert ("taken" in set(cards.metric)) == passes
    if passes:
        assert row(cards, name="C5", metric="always").low > 0 > row(cards, name="C1", metric="always").high


@pytest.mark.parametrize(
    ("variant", "price", "message"),
    [
        ("hearts", "cost", "nobody takes cards by choice"),
        ("uno", "cost", "nobody takes"),
        (None, "cots", "Did you mean 'cost'"),
    ],
)
def test_what_has_no_price_is_refused(variant, price, message):
    with pytest.raises(SimcardsError, match=message):
        simcards.cards(variant or market(), price=price, strategies="random", hands=100)


@pytest.mark.slow
def test_the_tutorial_works_as_written(cli):
    text = (ROOT / "docs/balancing.md").read_text(encoding="utf-8")
    for line in (line for line in text.splitlines() if line.startswith("simcards ") and " check " not in line):
        words = line.removesuffix(" --open").split()[1:]
        assert cli(*words, *([] if words[0] == "new" else ["--hands", "300", "--strategy", "random"])).code == 0, line
    assert set(text.partition("```csv\n")[2].partition("```")[0].split()) <= set(Path("my.csv").read_text().split())
    assert cli("new", "my.py", "--like", "deck-builder").code == 2
