"""The lineup that played a stored run, to play its hands again. Code is never taken from the folder."""

from collections.abc import Sequence
from dataclasses import replace

from simcards.commands import command_lines
from simcards.sim.engine.game import Game
from simcards.sim.kit.game import KitGame
from simcards.sim.rulefiles.layers import Variant, game_of
from simcards.sim.rules.own_effects import OwnEffect
from simcards.sim.running.lineup import Lineup, PlayerIdentity
from simcards.sim.storage.manifest import Manifest
from simcards.sim.support.errors import SimcardsError, option
from simcards.sim.support.shell import NO_FILE, quoted
from simcards.strategies.built_in import brought, built_ins
from simcards.strategies.catalogue import Strategies, find, find_all
from simcards.strategies.definition import labelled
from simcards.strategies.player import Entrant


def _how_to_give(name: str, words: list[str]) -> str:
    if not words or f"{NO_FILE}:" in words[-1]:
        return f"Give it again, with {option(name)} and its file."
    return f"Give it again: {' '.join(map(quoted, words))}"


def _own_player(name: str, source: str, given: list[Entrant], manifest: Manifest) -> Entrant:
    namesakes = [player for player in given if player.name == name and not player.definition.is_built_in]
    if not namesakes:
        mend = _how_to_give("strategies", command_lines.own_strategies(manifest.origin))
        raise SimcardsError(f"This run was played with your own strategy '{name}'. {mend}")
    for player in namesakes:
        if player.source == source:
            return player
    raise SimcardsError(
        f"The strategy '{name}' has changed since this run was played. Restore it, or play the run again."
    )


def _built_in_player(name: str, behaviour: int | None, game: Game) -> Entrant:
    strategy = built_ins(game).get(name)
    if strategy is None or strategy._definition.behaviour != behaviour:
        raise SimcardsError(
            f"The built-in strategy '{name}' plays otherwise than when this run was made. Use that version of simcards."
        )
    return Entrant.of(strategy)


def _player(stored: PlayerIdentity, manifest: Manifest, game: Game, given: list[Entrant]) -> Entrant:
    """The strategy that played a stored seat."""
    if "source" in stored:
        player = _own_player(stored["name"], stored["source"], given, manifest)
    else:
        player = _built_in_player(stored["name"], stored.get("behaviour"), game)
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


def _with_its_file(stored: Game, variant: Variant | None, manifest: Manifest) -> Game:
    if not stored.is_own and variant is None:
        return stored
    if not isinstance(stored, KitGame) or not stored.is_own:
        raise SimcardsError(f"A folder of {stored.title} brings its own rules. Leave out {option('variant')}.")
    if variant is None:
        mend = _how_to_give("variant", command_lines.own_game(manifest.origin))
        raise SimcardsError(f"This run was played with your own game {stored.title}. {mend}")
    game = game_of(variant)
    if not isinstance(game, KitGame) or game.description.source != stored.description.source:
        raise SimcardsError(
            f"This is not the code of {stored.title} that played the run. Restore it, or play the run again."
        )
    return game


def stored_lineup(
    manifest: Manifest, strategies: Strategies, effects: Sequence[OwnEffect], variant: Variant | None = None
) -> Lineup:
    """`variant` is the file or the class of a user's game."""
    rules = manifest.rules.restored()
    rules = replace(rules, game=_with_its_file(rules.game, variant, manifest))
    rules = replace(rules, effects=tuple(_with_code(effect, effects, manifest) for effect in rules.effects))
    given = [*find_all(strategies, rules.game), *(find(name, rules.game) for name in brought(rules.game))]
    players = tuple(_player(seat, manifest, rules.game, given) for seat in manifest.strategies)
    if rules.game.behaviour != manifest.behaviour:
        raise SimcardsError(
            f"{rules.game.title} plays otherwise than when this run was made. Use simcards {manifest.simcards}."
        )
    return Lineup(rules, players, manifest.seed)
