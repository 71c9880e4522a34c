"""A hand as text, and as a page that steps through it."""

from collections.abc import Sequence
from itertools import groupby

from simcards.reports.page import from_template
from simcards.reports.text.card_looks import card_look
from simcards.sim.engine.events import Kind
from simcards.sim.running.replay import Moment, Story
from simcards.sim.support.words import capital, printable


def as_text(story: Story) -> str:
    heading = f"{story.lineup.rules.title}, seed {story.lineup.seed}, hand {story.hand}"
    turns = [f"{turn:>4}  {text}" for turn, text in story.turns]
    return "\n".join([heading, *story.dealt, "", *turns, "", story.ending, *story.books])


def _steps(story: Story) -> list[tuple[str, int | None, Moment]]:
    """For each step of the page: what happened, who moved first in it, and the table after it."""
    deal, *moves = story.moments
    has_books = any(event.kind == Kind.DISCARD for event in deal.events)
    put_aside = ["any pairs or books are put aside, as shown under each hand"] if has_books else []
    steps: list[tuple[str, int | None, Moment]] = [
        (f"{'; '.join([deal.text, *put_aside, *story.by_the_starter])}.", None, deal)
    ]
    if not story.lineup.game.replays_by_turns:
        return steps + [(f"Turn {move.turn}. Seat {move.seat} {move.text}.", move.seat, move) for move in moves]
    texts = dict(story.turns)
    for turn, group in groupby(moves, key=lambda move: move.turn):
        of_turn = list(group)
        steps.append((f"Turn {turn}. {texts[turn]}", of_turn[0].seat, of_turn[-1]))
    return steps


def _shown(story: Story) -> list[dict[str, object]]:
    return [
        {
            "text": printable(f"{text} {story.ending}" if moment is story.moments[-1] else text),
            "seat": seat,
            "hands": moment.hands,
            "laidDown": moment.laid_down,
            "middle": moment.middle,
            "note": capital(moment.note),
        }
        for text, seat, moment in _steps(story)
    ]


def as_page(stories: Sequence[Story], command: str = "") -> str:
    lineup = stories[0].lineup
    rules = lineup.rules
    data = {
        "cards": {face: card_look(rules, face) for face in rules.game.deck(rules)},
        "seats": [f"Seat {seat}: {label}" for seat, label in enumerate(lineup.labels)],
        "stories": [{"hand": story.hand, "moments": _shown(story)} for story in stories],
    }
    players = {
        player.label: player.summary if player.is_own else rules.cards.worded(player.summary)
        for player in lineup.players
        if rules.game.reference
    }
    subtitle = f"{rules.players} players, seed {lineup.seed}. All cards lie face up here."
    parts = {"rules": rules.game.describe(rules), "command": command, "players": players}
    return from_template("replay.html", title=rules.title, subtitle=subtitle, data=data, **parts)
