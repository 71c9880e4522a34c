"""A hand as text, and as a page that steps through it."""

from collections.abc import Hashable, Iterator, Sequence

from simcards.reports.page import from_template
from simcards.reports.text.card_looks import card_look
from simcards.sim.cards.faces import NO_FACE
from simcards.sim.engine.picture import Spot
from simcards.sim.engine.telling import player_name, with_players_named
from simcards.sim.running.replay import Story, retell
from simcards.sim.running.scenes import Scene, scenes_of
from simcards.sim.support.words import capital, printable, tally


def as_text(story: Story) -> str:
    heading = f"{story.lineup.rules.title}, seed {story.lineup.seed}, hand {story.hand}"
    turns = [f"{turn:>4}  {text}" for turn, text in story.turns]
    ending = filter(None, [story.ending, story.scores, *story.books])
    return "\n".join([heading, *story.dealt, "", *turns, "", *ending])


class _Parts:
    """Most of a table stays as it is from step to step, so the page holds each spot, note and text once."""

    def __init__(self) -> None:
        self.numbers: dict[Hashable, int] = {}

    def number_of(self, part: Hashable) -> int:
        return self.numbers.setdefault(part, len(self.numbers))


def _as_drawn(spot: Spot) -> tuple[object, ...]:
    """The page draws no card of a stock."""
    faces, seers = ((), ()) if spot.shape == "stock" else (spot.faces, spot.seers)
    return spot.zone, spot.label, spot.owner, spot.shape, spot.columns, len(spot.faces), faces, seers, spot.players


def _steps(story: Story, parts: _Parts) -> Iterator[dict[str, object]]:
    players = story.lineup.rules.players

    def for_the_page(*sentences: str) -> str:
        return printable(with_players_named(" ".join(filter(None, sentences)), players))

    def step(scene: Scene, ending: str) -> dict[str, object]:
        turn = f"Turn {scene.turn}." if scene.turn and scene.told[0] else ""
        texts = [for_the_page(turn, story.notation.sentences(clauses), ending) for clauses in scene.told]
        notes = [(note.owner, for_the_page(note.text), note.seers) for note in scene.picture.notes]
        return {
            "texts": list(map(parts.number_of, texts)),
            "seat": None if story.lineup.game.all_move_at_once else scene.seat,
            "spots": [parts.number_of(_as_drawn(spot)) for spot in scene.picture.spots],
            "notes": list(map(parts.number_of, notes)),
        }

    *earlier, last = scenes_of(story)
    yield from (step(scene, "") for scene in earlier)
    yield step(last, f"{story.ending} {story.scores}".rstrip())


def as_page(stories: Sequence[Story], command: str = "") -> str:
    lineup, parts = stories[0].lineup, _Parts()
    rules = lineup.rules
    names = [player_name(seat, rules.players) for seat in range(rules.players)]
    teams = [
        f", team {seat % rules.sides + 1}" if 1 < rules.sides < rules.players else "" for seat in range(len(names))
    ]
    labels = [f" ({label})" if rules.game.reference else "" for label in lineup.labels]
    in_pictures = (retell(lineup, story.hand, with_pictures=True) for story in stories)
    data = {
        "cards": {face: card_look(rules, face) for face in rules.game.deck(rules) if face != NO_FACE},
        "names": names,
        "seats": [capital("".join(words)) for words in zip(names, teams, labels, strict=True)],
        "stories": [{"hand": story.hand, "steps": list(_steps(story, parts))} for story in in_pictures],
        "parts": list(parts.numbers),
    }
    players = {
        player.label: player.summary if player.is_own else rules.cards.worded(player.summary)
        for player in lineup.players
        if rules.game.reference
    }
    subtitle = f"{tally(rules.players, 'player')}, seed {lineup.seed}."
    words = {"rules": rules.game.describe(rules), "command": command, "players": players}
    return from_template("replay.html", title=rules.title, subtitle=subtitle, data=data, **words)
