"""The lineup that played a stored run, to play its hands again. Code is never taken from the folder."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from simcards.commands import command_lines
from simcards.sim.engine.game import LEARNT, GameType
from simcards.sim.rulefiles.layers import Variant, game_of
from simcards.sim.rules.own_effects import OwnEffect
from simcards.sim.running.lineup import JobRules, Lineup, PlayerIdentity
from simcards.sim.storage.manifest import Manifest, refused_keys
from simcards.sim.storage.releases import behaviours_in, hint_at_release, what_changed, who_can_play
from simcards.sim.support.errors import SimcardsError, option
from simcards.sim.support.shell import NO_FILE, quoted
from simcards.strategies.built_in import brought, built_ins
from simcards.strategies.catalogue import Strategies, find, find_all, searching_with
from simcards.strategies.definition import labelled
from simcards.strategies.learning.files import IN_A_FOLDER, strategy_in_file
from simcards.strategies.player import Entrant


def _how_to_give(name: str, words: list[str]) -> str:
    if not words or f"{NO_FILE}:" in words[-1]:
        return f"Give it again, with {option(name)} and its file."
    return f"Give it again: {' '.join(map(quoted, words))}"


def _own_player(name: str, source: str, given: list[Entrant], manifest: Manifest) -> Entrant:
    namesakes = [player for player in given if player.name == name and (player.is_own or name == LEARNT)]
    if not namesakes:
        mend = _how_to_give("strategies", command_lines.own_strategies(manifest.origin))
        raise SimcardsError(f"This run was played with your own strategy '{name}'. {mend}")
    for player in namesakes:
        if player.identity.get("source") == source:
            return player
    raise SimcardsError(
        f"The strategy '{name}' has changed since this run was played. Restore it, or play the run again."
        f"{hint_at_release(manifest)}"
    )


def _player(stored: PlayerIdentity, manifest: Manifest, game: GameType, given: list[Entrant]) -> Entrant:
    """The strategy that played a stored seat."""
    if "source" in stored:
        player = _own_player(stored["name"], stored["source"], given, manifest)
    else:
        player = Entrant.of(built_ins(game)[stored["name"]])
    return replace(player, strategy=labelled(player.strategy(**stored["parameters"]), stored["label"]))


def _with_code(stored: OwnEffect, given: Sequence[OwnEffect], manifest: Manifest) -> OwnEffect:
    effect = next((effect for effect in given if effect.name == stored.name), None)
    if effect is None:
        mend = _how_to_give("effects", command_lines.own_effects(manifest.origin))
        raise SimcardsError(f"This run was played with your own effect '{stored.name}'. {mend}")
    if effect.source != stored.source:
        raise SimcardsError(
            f"The effect '{stored.name}' has changed since this run was played. Restore it, or play the run again."
        )
    return effect


def _with_its_file(stored: GameType, variant: Variant | None, manifest: Manifest) -> GameType:
    if not stored.is_own and variant is None:
        return stored
    if not stored.is_own:
        raise SimcardsError(f"A folder of {stored.title} brings its own rules. Leave out {option('variant')}.")
    if variant is None:
        mend = _how_to_give("variant", command_lines.own_game(manifest.origin))
        raise SimcardsError(f"This run was played with your own game {stored.title}. {mend}")
    game = game_of(variant)
    if game.source != stored.source:
        raise SimcardsError(
            f"This is not the code of {stored.title} that played the run. Restore it, or play the run again."
        )
    return game


def _trained_for_it(path: Path, manifest: Manifest, game: GameType) -> list[Entrant]:
    """Their files hold numbers, and no code. Each may also have played out the deals of `search`."""
    files = [path / name for name in manifest.files if IN_A_FOLDER.fullmatch(name)]
    players = [Entrant.of(strategy_in_file(file, game)) for file in files if file.is_file()]
    return players + [Entrant.of(searching_with(player)) for player in players]


def change_since(manifest: Manifest) -> str:
    """Why this release cannot play a folder's hands again, as a clause; or nothing."""
    rules = manifest.rules.restored()
    game = rules.game
    players = {name: strategy._definition.behaviour or 0 for name, strategy in built_ins(game).items()}
    if change := what_changed(manifest, game.behaviour, players):
        return change
    if gone := [name for name in behaviours_in(manifest) if name not in players]:
        return f"the player '{gone[0]}' has been removed"
    if refused := refused_keys(rules):
        return f"the range of {refused[0]} has changed"
    if rules.players not in game.seats or game.problems(rules):
        return f"the rules that {game.title} allows have changed"
    return ""


def stored_lineup(
    path: Path, manifest: Manifest, strategies: Strategies, effects: Sequence[OwnEffect], variant: Variant | None
) -> Lineup:
    """`variant` is the file or the class of a user's game."""
    if change := change_since(manifest):
        raise SimcardsError(who_can_play(manifest, path, change))
    rules = manifest.rules.restored()
    rules = replace(rules, game=_with_its_file(rules.game, variant, manifest))
    rules = replace(rules, effects=tuple(_with_code(effect, effects, manifest) for effect in rules.effects))
    named = [*find_all(strategies, rules.game), *(find(name, rules.game) for name in brought(rules.game))]
    given = [*_trained_for_it(path, manifest, rules.game), *(player.at(rules, JobRules(rules)) for player in named)]
    players = tuple(_player(seat, manifest, rules.game, given) for seat in manifest.strategies)
    return Lineup(rules, players, manifest.seed)
