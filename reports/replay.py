"""A hand as text, and as a page that steps through it."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import Any

from simcards.reports.page import templates
from simcards.sim.cards import DIAMONDS, HEARTS, JOKER, SUIT_SIGNS
from simcards.sim.lineup import Lineup
from simcards.sim.replay import Story
from simcards.sim.words import capital, printable

_INKS = {"red": "#c0261b", "green": "#0b7a4b", "blue": "#0067a1", "yellow": "#946c00"}


def _labels(lineup: Lineup, faces: Sequence[int]) -> str:
    labels = [lineup.game.card_label(lineup.rules, face) for face in faces]
    return (", " if any(" " in label for label in labels) else " ").join(labels) or "no cards"


def dealt(story: Story) -> list[str]:
    lineup, deal = story.lineup, story.moments[0]
    seats = [
        f"Seat {seat} ({player.label}): {_labels(lineup, deal.hands[seat])}"
        for seat, player in enumerate(lineup.players)
    ]
    return [*seats, f"On the table: {_labels(lineup, deal.middle) + ', ' if deal.middle else ''}{deal.note}"]


def _in_one_breath(texts: list[str]) -> str:
    """`lays 6♥, 6♠, claims two 6s`: a verb is not repeated."""
    verbs = [text.split(" ")[0] for text in texts]
    repeats = (verb == before for before, verb in pairwise(["", *verbs]))
    return ", ".join(text.partition(" ")[2] if repeat else text for text, repeat in zip(texts, repeats, strict=True))


def turns(story: Story) -> list[tuple[int, str]]:
    """Each turn's number, and what happened in it."""
    told = []
    for turn, moments in groupby(story.moments[1:], key=lambda moment: moment.turn):
        by_seat = groupby(moments, key=lambda moment: moment.seat)
        told.append((turn, " ".join(f"Seat {seat} {_in_one_breath([m.text for m in own])}." for seat, own in by_seat)))
    return told


def as_text(story: Story) -> str:
    heading = f"{story.lineup.rules.title}, seed {story.lineup.seed}, hand {story.hand}"
    return "\n".join(
        [heading, *dealt(story), "", *(f"{turn:>4}  {text}" for turn, text in turns(story)), "", story.ending]
    )


def _card(lineup: Lineup, face: int) -> dict[str, str]:
    label, suit = lineup.game.card_label(lineup.rules, face), lineup.game.suit_label(lineup.rules, face & 3)
    if face >= JOKER:
        return {"rank": label, "suit": "★", "colour": "#6b21a8"}
    if label.startswith(f"{suit} "):
        return {"rank": label.removeprefix(f"{suit} "), "suit": suit, "colour": _INKS.get(suit.lower(), "#111")}
    sign = SUIT_SIGNS[face & 3]
    return {
        "rank": label.removesuffix(sign),
        "suit": sign,
        "colour": _INKS["red"] if face & 3 in (DIAMONDS, HEARTS) else "#111",
    }


def _moments(story: Story) -> list[dict[str, Any]]:
    texts = [f"{m.text}." if m.seat is None else f"Turn {m.turn}. Seat {m.seat} {m.text}." for m in story.moments]
    texts[-1] += f" {story.ending}"
    return [
        {
            "text": printable(text),
            "seat": moment.seat,
            "hands": moment.hands,
            "middle": moment.middle,
            "note": capital(moment.note),
        }
        for text, moment in zip(texts, story.moments, strict=True)
    ]


def as_page(stories: Sequence[Story]) -> str:
    lineup = stories[0].lineup
    data = {
        "cards": {face: _card(lineup, face) for face in lineup.game.deck(lineup.rules)},
        "seats": [f"Seat {seat}: {player.label}" for seat, player in enumerate(lineup.players)],
        "stories": [{"hand": story.hand, "moments": _moments(story)} for story in stories],
    }
    subtitle = f"{lineup.rules.players} players, seed {lineup.seed}. All cards lie face up here."
    return str(templates().get_template("replay.html").render(title=lineup.rules.title, subtitle=subtitle, data=data))
