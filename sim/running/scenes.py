"""A replayed hand cut into scenes. One ends wherever something lies on the table that a player would want to see."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from simcards.sim.engine.events import ZONE_MOVES, Detail, Event, Kind
from simcards.sim.engine.picture import Picture, Spot
from simcards.sim.engine.state import NOBODY
from simcards.sim.engine.telling import Clause, begins_anew
from simcards.sim.running.replay import Moment, Story

_LONG_SAYING = 60  # letters


@dataclass(frozen=True)
class Scene:
    turn: int
    seat: int | None  # that moves first in it
    told: list[list[Clause]]  # with all cards open, and then as each seat sees it
    picture: Picture


class _SoFar:
    """What has happened in a scene."""

    def __init__(self) -> None:
        self._filled: set[int] = set()  # the places at which a card has come into sight
        self._has_changed = False
        self._is_explained = False  # the game has spoken of a change
        self._letters = 0

    def add(self, events: Sequence[Event]) -> None:
        for event in events:
            detail = Detail.of(event)
            if event.kind == Kind.SAY:
                self._is_explained |= self._has_changed
                self._letters += len(event.text)
            elif event.kind == Kind.SHOW:
                self._has_changed = True
                self._filled.add(detail.first)
            elif event.kind in ZONE_MOVES:
                self._has_changed = True
                self._filled |= {detail.second} if detail.seers else set()

    def is_spoilt_by(self, events: Sequence[Event], picture: Picture) -> bool:
        """Whether these take a card away that nobody has had the time to see."""
        in_sight = {spot.place for spot in picture.spots if spot.shape != "stock"} & self._filled
        return any(event.kind in ZONE_MOVES and Detail.of(event).first in in_sight for event in events)

    def is_complete_before(self, rest: Sequence[Event]) -> bool:
        """Of the events that are left of the move."""
        next_said = next((event.text for event in rest if event.text), "")
        if next_said and not begins_anew(next_said):
            return False
        return (
            self._letters >= _LONG_SAYING
            if rest[0].kind == Kind.SAY
            else self._is_explained and rest[0].kind in ZONE_MOVES
        )


def _cuts(moment: Moment) -> Iterator[tuple[int, Picture, bool]]:
    """Where each scene ends among the events, the table then, and whether that is a sight even without words."""
    so_far, start = _SoFar(), 0
    ends = [*(look.events for look in moment.looks[1:]), len(moment.events)]
    for look, end in zip(moment.looks, ends, strict=False):
        so_far.add(moment.events[start : look.events])
        start, coming = look.events, moment.events[look.events : end]
        is_a_sight = so_far.is_spoilt_by(coming, look.picture)
        if is_a_sight or (coming and so_far.is_complete_before(moment.events[start:])):
            yield start, look.picture, is_a_sight
            so_far = _SoFar()
    assert moment.picture
    yield len(moment.events), moment.picture, False


def _with_shown(picture: Picture, events: Sequence[Event]) -> Picture:
    """A card that is shown is seen for the length of that scene."""
    shown = [(Detail.of(event), event.card) for event in events if event.kind == Kind.SHOW]

    def opened(spot: Spot) -> Spot:
        seers = list(spot.seers)
        for detail, face in shown:
            copies = [at for at, one in enumerate(spot.faces) if one == face and detail.seers & ~seers[at]]
            if detail.first == spot.place and copies and spot.shape != "stock":
                seers[copies[-1]] |= detail.seers
        return spot._replace(seers=tuple(seers))

    return picture._replace(spots=tuple(map(opened, picture.spots))) if shown else picture


def _scenes_of(story: Story, moment: Moment) -> Iterator[Scene]:
    watchers = [NOBODY, *range(story.lineup.rules.players)]
    told = [story.clauses(moment, watcher) for watcher in watchers]
    start, sight = 0, None
    cuts = list(_cuts(moment))
    for end, picture, is_a_sight in cuts:
        is_last = picture is cuts[-1][1]
        own = [
            [clause for clause in clauses if start <= clause.at and (clause.at < end or is_last)] for clauses in told
        ]
        picture = _with_shown(picture, moment.events[start:end])
        if own[0] or is_last:
            yield Scene(moment.turn, moment.seat, own, sight if sight and own[0] else picture)
            start, sight = end, None
        elif is_a_sight:  # its words come only once the cards are gone
            sight = sight or picture


def _joined(scenes: Sequence[Scene]) -> Scene:
    told = [
        [clause for clauses in of_a_watcher for clause in clauses]
        for of_a_watcher in zip(*(one.told for one in scenes), strict=True)
    ]
    first = next((scene for scene in scenes if scene.told[0]), scenes[0])
    return Scene(first.turn, first.seat, told, scenes[-1].picture)


def scenes_of(story: Story) -> list[Scene]:
    """Of a story with pictures. The last shows the table as the hand has left it."""
    single = [scene for moment in story.moments for scene in _scenes_of(story, moment)]
    if story.lineup.game.replays_by_turns:
        return [_joined(list(group)) for _, group in groupby(single, lambda scene: scene.turn)]
    scenes: list[Scene] = []
    untold: list[Scene] = []
    for scene in single:
        untold.append(scene)
        if scene.told[0] or scene is single[-1]:
            scenes.append(_joined(untold))
            untold = []
    return scenes
