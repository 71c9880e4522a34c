"""The replay page of every built-in game, stepped through in a real browser."""

import re
from collections import Counter
from pathlib import Path

import pytest
from helpers import ONE_OF_EACH_GAME, ROOT, lineup_of

import simcards
from simcards.reports.pages.replay import as_page
from simcards.sim.engine.events import Kind
from simcards.sim.games.registry import KIT_FILES
from simcards.sim.running.replay import retell

SHORT = {"play.max_turns": 60}
LITERATURE = str(ROOT / "tests/inputs/drafts/literature.py")
EVERY_STEP = """view => {
  const [step, views] = ["step", "view"].map(id => document.getElementById(id));
  const names = parts => [...parts].map(card => card.title);
  views.selectedIndex = view;
  return Array.from({length: Number(step.max) + 1}, (_, at) => {
    step.value = at;
    step.dispatchEvent(new Event("input"));
    const places = [...document.querySelectorAll(".place")];
    const isHand = spot => /^(hand|\\d+ cards)$/.test(spot.firstChild.textContent);
    const counted = spot => Number(spot.firstChild.textContent.match(/(\\d+) cards?(,|$)/)?.[1] ?? NaN);
    const open = part => part?.querySelectorAll(".card[title]") ?? [];
    const undrawn = [...document.querySelectorAll(".spot")].map(spot => counted(spot) - open(spot).length);
    return {
      said: document.getElementById("said").textContent,
      drawn: places.map(place => names(open(place))),
      hands: places.slice(1).map(place => names(open([...place.querySelectorAll(".spot")].find(isHand)))),
      undrawn: undrawn.filter(Boolean).reduce((sum, more) => sum + more, 0),
      width: document.documentElement.scrollWidth,
    };
  });
}"""


def opened(visit, variant, width=1280, rules=SHORT):
    story = retell(lineup_of(variant, rules=rules), 0)
    Path("replay.html").write_text(as_page([story]))
    return story, visit("replay.html", width)


def turn_of(step):
    found = re.match(r"Turn (\d+)\.", step["said"])
    return found and int(found[1])


@pytest.mark.parametrize("width", [1280, 360])
@pytest.mark.parametrize("variant", [*ONE_OF_EACH_GAME, *KIT_FILES, LITERATURE], ids=lambda name: Path(name).stem)
def test_the_cards_drawn_are_those_of_the_position_and_a_seat_sees_no_hidden_one(visit, variant, width):
    story, page = opened(visit, variant, width)
    rules = story.lineup.rules
    label, deck = rules.cards.label, Counter(map(rules.cards.label, rules.game.deck(rules)))
    steps = page.evaluate(EVERY_STEP, 0)
    for step in steps:
        drawn = Counter(name for place in step["drawn"] for name in place)
        assert drawn <= deck and step["width"] <= width
        assert step["said"] and not re.search(r"[Ss]eat \d", step["said"])
        assert variant in ONE_OF_EACH_GAME or drawn.total() + step["undrawn"] == deck.total()
    if variant in ONE_OF_EACH_GAME or "hand" in rules.game.game_source.parts:
        hands = [sorted(map(label, hand)) for hand in story.moments[-1].hands]
        assert [sorted(hand) for hand in steps[-1]["hands"]] == hands

    seat = rules.players - 1
    seen = [event for moment in story.moments for event in story.notation.seen_by(seat, moment.events) if event.card]
    for step, open_step in zip(page.evaluate(EVERY_STEP, 1 + seat), steps, strict=True):
        turn = turn_of(open_step) or (0 if open_step is not steps[-1] else seen[-1].turn)
        known = {label(event.card) for event in seen if event.turn <= turn}
        assert {name for place in step["drawn"] for name in place} <= known
        shown = {label(event.card) for event in seen if event.turn == turn and event.kind == Kind.SHOW}
        assert open_step is steps[-1] or {name for hand in step["hands"][:seat] for name in hand} <= shown
        assert variant in ("war", "beggar-my-neighbour") or step["hands"][seat] == open_step["hands"][seat]


def test_a_step_stops_at_each_full_trick(visit):
    story, page = opened(visit, "hearts", rules=None)
    played = simcards.replay(variant="hearts").query("turn > 0 and move != 'go on'").move
    tricks = [step["drawn"][0] for step in page.evaluate(EVERY_STEP, 0) if "takes the trick" in step["said"]]
    labels = [story.lineup.rules.cards.name_of(code) for code in played]
    assert tricks == [labels[first : first + 4] for first in range(0, 52, 4)]


def test_a_war_has_a_step_of_its_own_and_then_its_cards_lie_face_down(visit):
    _, page = opened(visit, "war")
    said = [step["said"] for step in page.evaluate(EVERY_STEP, 0)]
    at = next(at for at, text in enumerate(said) if re.search(r"Both turn an? \w+: war!$", text))
    page.locator("#step").fill(str(at + 1))
    laid = page.locator(".spot", has_text="laid")
    assert laid.locator(".card").count() == 10 and laid.locator(".card.down").count() == 6


def test_the_six_cards_of_golf_lie_in_two_rows(visit):
    _, page = opened(visit, "golf", 360)
    boxes = [card.bounding_box() for card in page.locator("#seats .grid >> nth=0").locator(".card").all()]
    assert len({box["y"] for box in boxes}) == 2 and len({box["x"] for box in boxes}) == 3


def test_own_cards_show_their_attributes_as_text(visit):
    Path("mine.py").write_text(
        "from simcards.kit import *\n"
        "class Mine(Game, players=2, deck=[Face('<b>Imp', 4, hit_points=3, kind='<i>')]):\n"
        "    hand = Zone(per='seat', seen_by='owner')\n"
        "    def setup(self):\n        self.deal(self.hand, 1)\n        self.say('</script><img src=x>')\n"
        "    def turn(self, seat):\n        self.end()\n"
    )
    _, page = opened(visit, "mine.py")
    assert page.inner_text("#seats .card >> nth=0").split("\n") == ["<b>Imp", "hit points 3", "kind <i>"]
    assert "</script><img src=x>" in page.inner_text("#said")


def test_the_address_keeps_the_hand_the_step_and_the_view(cli, visit):
    page = visit(cli("replay", "--variant", "euchre", "--hand", "3..4", "--html", "--json").json["page"], 360)
    page.select_option("#hand", index=1)
    page.select_option("#view", index=2)
    page.locator("#step").fill("7")
    shown, address = page.inner_text("#table"), page.url
    page.goto("about:blank")
    page.goto(address)
    assert address.endswith("#hand=4&step=7&seat=1") and page.inner_text("#table") == shown
