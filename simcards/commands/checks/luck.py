"""The check of `luck`."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from simcards.analyses.luck.games.names import MOST_PEOPLE, spelling
from simcards.analyses.luck.games.score_sheet import ScoreSheet, read_sheet
from simcards.analyses.luck.games.sheet import Best, ScoredGame
from simcards.analyses.luck.question import Luck
from simcards.commands import specs
from simcards.commands.job import Checked, Job, scaled_default
from simcards.sim.engine.game import Rules
from simcards.sim.rulefiles.layers import resolve
from simcards.sim.rules.keys import OneOf, whole
from simcards.sim.running.lineup import Lineup
from simcards.sim.storage.files import user_path
from simcards.sim.support.errors import SimcardsError
from simcards.sim.support.words import counted, listed
from simcards.strategies.catalogue import find, usual_player
from simcards.strategies.effects import find_effects

_BEST = OneOf("lowest", "which points win", ("lowest", "highest"))
_MOST_PLAYERS = 24
_MOST_NAMED = 8


def _people(given: object) -> list[str]:
    lists = [given] if isinstance(given, str) else given
    if not isinstance(lists, (list, tuple)) or not all(isinstance(names, str) for names in lists):
        raise SimcardsError(f"people cannot be {given!r}. It takes names, as in Kim,Dad.")
    people = [" ".join(name.split()) for names in lists for name in names.split(",") if name.strip()]
    if lists and len(people) < 2:
        raise SimcardsError("--people takes all who played, so at least two names. Part them with commas: Kim,Dad.")
    if len(people) > MOST_PEOPLE:
        raise SimcardsError(f"--people is past the limit of {MOST_PEOPLE} people. Split the sheet.")
    for name, count in Counter(map(spelling, people)).items():
        if count > 1:
            raise SimcardsError(f"--people has “{name}” more than once. Give each person a name of his own.")
    return people


def _with_everybody(sheet: ScoreSheet, given: int | None, path: Path) -> list[ScoredGame]:
    """Where the sheet does not say who played, all did: those that it names, and any who never won."""
    if sheet.games[0].players:
        if other := next((game for game in sheet.games if given not in (None, len(game.players))), None):
            raise SimcardsError(f"{path}, row {other.row}: {len(other.players)} played. Leave out --players.")
        return sheet.games
    size = len(sheet.people) if given is None else whole("players", given, 2, _MOST_PLAYERS)
    if size < max(2, len(sheet.people)):
        mend = (
            "Name all who played with --people."
            if given is None
            else "Add a column `players` with those who played each game."
        )
        raise SimcardsError(f"{path} names {listed(sheet.people)}, for a table of {size}. {mend}")
    unnamed = [f"(unnamed {number})" for number in range(1, 1 + size - len(sheet.people))]
    everybody = (*sheet.people, *unnamed)
    return [game._replace(players=everybody) for game in sheet.games]


def _first_few(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], *([f"{more:,} more"] if more > 0 else [])])


def _notes(sheet: ScoreSheet, best: Best, spec: specs.LuckSpec) -> list[str]:
    """How the sheet was read, so that a misreading shows."""
    notes = []
    if sheet.people_are_headings and not spec.people:
        read = f"The columns {_first_few(sheet.people)} are read as people"
        if sheet.passed_over:
            read += f", and not {_first_few(sheet.passed_over)}"
        notes.append(f"{read}. If that is wrong, name all who played with --people.")
    if sheet.by_points:
        most, other = ("fewest", "highest") if best.is_lowest else ("most", "lowest")
        notes.append(f"Whoever has the {most} points in a game counts as its winner. If not, give --best {other}.")
    if not sheet.games[0].players and spec.players is None:
        everybody = f"{listed(sheet.people)} are taken to have played every game."
        notes.append(everybody if spec.people else f"{everybody} If others played who never won, give --people.")
    if left_out := sheet.rows_left_out:
        rows = _first_few([str(row) for row in left_out])
        notes.append(f"Left out, with no single winner: {'row' if len(left_out) == 1 else 'rows'} {rows}.")
    return notes


def _rules_by_size(spec: specs.LuckSpec, games: Sequence[ScoredGame], path: Path) -> dict[int, Rules]:
    """The most usual size comes first."""
    found, effects = {}, find_effects(spec.effects)
    for size, _ in Counter(len(game.players) for game in games).most_common():
        try:
            found[size] = resolve(spec.variant, size, spec.rules, quiet=True, effects=effects)
        except SimcardsError as error:
            row = next(game.row for game in games if len(game.players) == size)
            cause = str(error).replace("Change --players.", "Say who played each game, in a column `players`.")
            raise SimcardsError(f"{path}, row {row} has {counted(size, 'player')}: {cause}") from None
    return found


def luck(spec: specs.LuckSpec) -> Job:
    if not isinstance(spec.path, (str, os.PathLike)):
        raise SimcardsError(f"luck takes the path of a CSV or xlsx file, not {spec.path!r}.")
    path = user_path(spec.path)
    usual = resolve(spec.variant, spec.players, spec.rules, quiet=True, effects=find_effects(spec.effects))
    if not replace(usual, players=usual.game.seats[-1]).has_rivals:
        raise SimcardsError(
            f"{usual.game.title} has no rivals, and luck asks whether one person wins more than the others. "
            "To see how often the game is won, use run."
        )
    if usual.game.teams(usual) or usual.handicaps:
        raise SimcardsError(
            "luck compares single players under the same rules. Leave out the teams and handicaps, and write a team "
            "as one name."
        )
    wins = _BEST.check("best", spec.best or ("lowest" if usual.scoring.fewest_wins else "highest"))
    best = Best(is_lowest=wins == "lowest", is_given=bool(spec.best))
    sheet = read_sheet(path, best, _people(() if spec.people is None else spec.people))
    games = _with_everybody(sheet, spec.players, path)
    by_size = _rules_by_size(spec, games, path)
    checked = Checked.of(replace(spec, players=next(iter(by_size))))
    player = find(spec.strategy, checked.game) if spec.strategy else usual_player(checked.game)
    for_wins = checked.rules.aiming_at("winning")  # the sheet says who won
    lineup = Lineup(for_wins, (player,) * for_wins.players, checked.seed).beside(by_size.values())
    playing = dict.fromkeys(person for game in games for person in game.players)
    people = [person for person in dict.fromkeys([*sheet.people, *playing]) if person in playing]
    notes = _notes(sheet, best, spec)
    question = Luck(lineup, checked.budget(scaled_default(200_000, lineup)), games, people, by_size, notes)
    job = Job.asking(question, replace(spec, strategy=spec.strategy and player.argument), checked)
    return replace(job, spec=replace(job.spec, players=spec.players))  # the sheet decides, unless it was given
