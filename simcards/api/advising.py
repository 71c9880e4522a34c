"""`advise`. Its common options are in docs/python.md."""

from collections.abc import Sequence
from typing import Any, Unpack

from simcards.analyses import advise as analysis
from simcards.analyses.tables import Findings
from simcards.api import checks
from simcards.api.request import Options, Request
from simcards.api.result import Result
from simcards.sim.cards import MAX_DECK, face_name, parse_face, parse_faces
from simcards.sim.errors import SimcardsError
from simcards.sim.game import game_named
from simcards.sim.rulefiles.layers import Variant, resolve
from simcards.sim.rulefiles.reading import read_value
from simcards.sim.words import listed


def advise(
    variant: Variant,
    *,
    hand: str | Sequence[str],
    top: str,
    others: str | Sequence[int],
    suit: str | None = None,
    debt: int = 0,
    played: str | Sequence[str] = (),
    **options: Unpack[Options],
) -> Result:
    """Rank the legal moves of a position in Eights. The result has the table `advice`.

    `others` are the sizes of the other hands, from the next player on. `played` are the cards under the top card.
    """
    given_sizes = (
        map(read_value, others.replace(",", " ").split())
        if isinstance(others, str)
        else [others]
        if isinstance(others, int)
        else others
    )
    sizes = [checks.whole("each of others", size, 1, MAX_DECK) for size in given_sizes]
    game = game_named(resolve(variant, None, quiet=True).game)
    if not hasattr(game.part("surface").Surface, "arrange_unknown"):
        raise SimcardsError(
            f"advise reads positions with a top card, which {game.title} has not. Pick a variant of Eights."
        )
    if options.get("players") not in (None, len(sizes) + 1) or len(sizes) + 1 not in game.seats:
        raise SimcardsError(
            f"--others gives {len(sizes)} hands. Give the size of each opponent's: 1 to {game.seats[-1] - 1}, "
            "and one less than --players."
        )
    request = Request("advise", variant, options | Options(players=len(sizes) + 1))
    lineup, mine, pile, top_face = (
        request.lineup(game.reference),
        parse_faces(hand),
        parse_faces(played),
        parse_face(top),
    )
    given: dict[str, Any] = {"top": face_name(top_face), "pile": list(map(face_name, pile)), "debt": debt} | (
        {"suit": suit} if suit else {}
    )
    state = analysis.position(lineup, mine, sizes, given, [*pile, top_face])
    surface = game.part("surface").Surface(lineup.rules)
    said = f"You hold {surface.labels(mine)}. On top lies {surface.labels([top_face])}: {surface.middle(state)[1]}."
    said += f" From the next player on, the others hold {listed(map(str, sizes))} cards."
    said += f" Already played: {surface.labels(pile)}." if pile else ""

    request.say("--hand", " ".join(map(face_name, mine)))
    request.say("--top", given["top"])
    request.say("--others", ",".join(map(str, sizes)))
    for flag, value in (("--suit", suit), ("--debt", debt), ("--played", " ".join(given["pile"]))):
        request.say(flag, *([value] if value else []))
    budget = request.budget(40_000)
    identity = [sorted(mine), sizes, given]
    return request.analyse(
        lineup,
        identity,
        budget,
        lambda lab: analysis.advise(lab, lineup, state, budget) | Findings(facts={"position": said}),
    )
