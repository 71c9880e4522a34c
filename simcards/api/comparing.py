"""`compare`, the main job."""

import shlex
from collections.abc import Sequence
from typing import Unpack

from simcards.analyses import compare as analysis
from simcards.analyses.lab import Lab
from simcards.analyses.overview import typical_hand
from simcards.analyses.tables import Findings
from simcards.api.request import Options, Request
from simcards.api.result import Result
from simcards.reports import replay
from simcards.sim.errors import SimcardsError
from simcards.sim.lineup import Lineup
from simcards.sim.replay import retell
from simcards.sim.rulefiles.layers import Variant
from simcards.sim.storage.hands import InMemory, OnDisk, play_into, require_disk, totals_of
from simcards.sim.storage.parts import Layout
from simcards.sim.totals import Totals
from simcards.strategies.catalogue import Strategies, default_set, refuse_namesakes

_TURNS_TOLD = 300


def _typical(lineup: Lineup, stored: InMemory | OnDisk, totals: Totals) -> Findings:
    hand = typical_hand(next(stored.rows()), totals)
    story = retell(lineup, hand)
    turns = replay.turns(story)
    told = {
        "dealt": replay.dealt(story),
        "turns": turns[:_TURNS_TOLD],
        "cut": len(turns) > _TURNS_TOLD,
        "ending": story.ending,
    }
    return Findings(facts={"typical_hand": hand, "typical_story": told})


def compare(
    variant: Variant | Sequence[Variant],
    *,
    strategies: Strategies = None,
    ladder: bool = False,
    **options: Unpack[Options],
) -> Result:
    """What kind of game a variant is, who wins it, and what each of its rules does.

    The result has `hands` and `seats`, and the tables `variants`, `strategies` and `impact`. Given several
    variants, it sets the first beside the others. `ladder` adds wins against the search budget.
    The common options are in docs/python.md.
    """
    request = Request("compare", variant, options, several=True)
    lineup = request.lineup(strategies)
    refuse_namesakes([*default_set(lineup.rules.game), *lineup.players])
    if ladder and not lineup.game.reference:
        raise SimcardsError(
            f"Nobody has a choice to make in {lineup.game.title}, so it has no skill ladder. Leave out --ladder."
        )
    variants, budget = analysis.beside(lineup, request.others), request.budget(1_000_000)
    request.say_strategies(lineup.players)
    replaying = shlex.join(
        ["simcards", "replay", *request.table_words(1), *request.arguments, "--seed", str(request.seed)]
    )
    request.say("", *["--ladder"] * ladder)
    identity = [lineup.game.deciding(rules) for rules in request.others], ladder
    played: list[tuple[InMemory | OnDisk, Totals]] = []

    with request.opened(lineup, identity, 1 if budget.precision else budget.hands) as runner:

        def main_run(hands: int) -> Totals:
            if folder := request.folder:
                require_disk(folder.path, lineup, hands)
                played.append(
                    (OnDisk(Layout.of(folder.manifest), folder.path, hands), play_into(folder, runner, lineup, hands))
                )
            else:
                kept = InMemory.play(runner, lineup, hands)
                played.append((kept, totals_of(kept)))
            return played[0][1]

        found = analysis.compare(Lab(runner), lineup, variants, ladder, budget, main_run)
        found |= _typical(lineup, *played[0]) | Findings(facts={"replay_line": replaying})
        return request.conclude(lineup, budget, found, played[0][0])
