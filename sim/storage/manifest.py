"""`run.json`: what a folder holds. These classes are its schema."""

import json
import re
from pathlib import Path
from typing import Annotated, TypeAlias, cast

import msgspec

from simcards.sim.engine.game import GameType, Given, Rules
from simcards.sim.engine.game_metrics import Aim
from simcards.sim.games.registry import NAMES, OwnGame, game_from_stored, to_store
from simcards.sim.rulefiles.spelling import read_setting
from simcards.sim.rules.keys import Value
from simcards.sim.rules.own_effects import OwnEffect
from simcards.sim.running.lineup import MAX_SEED, Lineup, PlayerIdentity, digest
from simcards.sim.support.errors import SimcardsError, option
from simcards.sim.support.version import VERSION

FORMAT = 5
NAME = "run.json"
REPORT = "report.html"
EVENTS = "events.parquet"
SUMS = "sums.npz"
_SEAL = "checksum"  # of all else in the file; from format 2
_PLAIN_FILE = re.compile(r"[a-z][a-z0-9_-]*\.(parquet|toml|csv|html)")

StoredValue: TypeAlias = bool | int | float | str | tuple[int | float | str, ...]


class StoredEffect(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    sentence: str
    source: str


class StoredRules(msgspec.Struct, forbid_unknown_fields=True):
    game: str
    name: str
    title: str
    description: str
    players: int
    values: dict[str, StoredValue]
    effects: list[StoredEffect] = []  # from format 3
    own_game: OwnGame | None = None  # of a user's game; from format 4
    aim: Aim | None = None  # in place of the game's own; from format 5
    given: Given = ()  # from format 5

    @classmethod
    def of(cls, rules: Rules) -> "StoredRules":
        effects = [StoredEffect(effect.name, effect.sentence, effect.source) for effect in rules.effects_in_use]
        game = rules.game
        values: dict[str, StoredValue] = dict(rules.values)
        texts = rules.name, rules.title, rules.description
        return cls(game.name, *texts, rules.players, values, effects, to_store(game), rules.other_aim, rules.given)

    def restored_game(self) -> GameType:
        return game_from_stored(self.game, self.own_game)

    def restored(self) -> Rules:
        """A key that was added since has its default. Effects come without their code."""
        game = self.restored_game()
        values = game.defaults | cast(dict[str, Value], self.values)
        effects = tuple(OwnEffect(effect.name, effect.sentence, effect.source) for effect in self.effects)
        return Rules(game, self.name, self.title, self.description, self.players, values, effects, self.aim, self.given)


class Origin(msgspec.Struct, omit_defaults=True):
    """The command that made a folder's hands."""

    command_line: str = ""
    settings: list[str] = []


class StoredAnalysis(msgspec.Struct, omit_defaults=True):
    command: str
    identity: str
    facts: dict[str, object] | None = None  # once it has finished. Its answer's class is their schema


class Manifest(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    format: int = FORMAT
    rules: StoredRules
    strategies: list[PlayerIdentity]
    seed: Annotated[int, msgspec.Meta(ge=0, le=MAX_SEED)]
    behaviour: int
    rules_hash: str
    hands: Annotated[int, msgspec.Meta(ge=0)] = 0  # stored in hands/ and seats/, or summed up in SUMS
    hands_complete: bool = True
    only_totals: bool = False  # of those hands; from format 5
    origin: Origin = msgspec.field(default_factory=Origin)
    analysis: StoredAnalysis | None = None
    files: list[str] = msgspec.field(default_factory=list)  # all that simcards wrote beside the hands
    checksums: dict[str, str] = msgspec.field(default_factory=dict)  # of those files but the page; from format 2
    failed: bool = False  # a strategy failed, so the run can never be finished; from format 2
    simcards: str = VERSION

    @classmethod
    def of(cls, lineup: Lineup) -> "Manifest":
        identity = lineup.identity
        return cls(
            rules=StoredRules.of(lineup.rules),
            strategies=identity["strategies"],
            seed=lineup.seed,
            behaviour=identity["behaviour"],
            rules_hash=identity["rules"],
        )

    @property
    def labels(self) -> list[str]:
        return [seat["label"] for seat in self.strategies]

    def other_lineup(self, other: "Manifest") -> str:
        """What keeps two from having the same hands, or nothing."""
        if (self.rules.game, self.rules_hash) != (other.rules.game, other.rules_hash):
            return "other rules" if self.rules.given == other.rules.given else "other given cards"
        if self.rules.players != other.rules.players:
            return "another table size"
        if self.strategies != other.strategies:
            return "other strategies"
        if self.seed != other.seed:
            return "another seed"
        if self.behaviour != other.behaviour:
            return "another version of the game"
        return ""

    def other_keeping(self, other: "Manifest") -> str:
        """Sums share a folder with nothing else, since neither they nor single hands can stand in for the other."""
        if self.only_totals == other.only_totals:
            return ""
        if self.only_totals:
            return f"only its totals, from {option('totals')}"
        return "single hands, and not only their totals" if self.hands else "the tables of an analysis"

    def other_analysis(self, other: "Manifest") -> str:
        if self.analysis and other.analysis and self.analysis.identity != other.analysis.identity:
            return "another analysis"
        return ""

    def text(self) -> str:
        return _sealed(json.loads(json.dumps(msgspec.to_builtins(self))) | {"format": FORMAT})

    def _has_its_rules(self) -> bool:
        """For format 1, which has no checksum. Their hash vouches for values that a key no longer takes."""
        rules = self.rules.restored()
        try:
            return digest(rules.identity) == self.rules_hash and set(refused_keys(rules)) <= set(rules.identity)
        except (LookupError, TypeError, ValueError, ArithmeticError):
            return False

    def _is_whole(self) -> bool:
        fits = (self.rules.own_game or self.rules.game in NAMES) and len(self.strategies) == self.rules.players
        return bool(fits) and all(_PLAIN_FILE.fullmatch(name) for name in self.files)

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        try:
            stored = json.loads((folder / NAME).read_bytes())
            version = stored["format"]
            seal = stored.pop(_SEAL, None)
            manifest = None if version > FORMAT else msgspec.convert(stored, cls)
        except OSError as error:
            raise SimcardsError(f"{folder} is not a simcards folder: cannot read {NAME} ({error.strerror}).") from None
        except (msgspec.ValidationError, ValueError, TypeError, KeyError, RecursionError):
            raise damaged(folder) from None
        if manifest is None:  # not even force touches such a folder: we cannot tell which of its files simcards wrote
            raise SimcardsError(
                f"{folder} has format version {version}, and this simcards reads up to {FORMAT}. "
                "Upgrade simcards, or choose another folder."
            )
        if not manifest._is_whole():
            raise damaged(folder)
        is_unedited = manifest._has_its_rules() if version == 1 else seal == digest(stored)
        if not is_unedited:
            raise damaged(folder)
        return manifest


def _sealed(stored: dict[str, object]) -> str:
    return json.dumps(stored | {_SEAL: digest(stored)}, indent=1) + "\n"


def text_with_files(folder: Path, files: list[str]) -> str:
    """A folder's manifest with other `files`. It keeps its format, so the release that wrote it still reads it."""
    stored = json.loads((folder / NAME).read_bytes()) | {"files": files}
    is_sealed = stored.pop(_SEAL, None)
    return _sealed(stored) if is_sealed else json.dumps(stored, indent=1) + "\n"


def refused_keys(rules: Rules) -> list[str]:
    """The keys of stored rules that are gone, or no longer take their value."""
    refused = []
    for name, value in rules.values.items():
        try:
            is_taken = read_setting(rules.game, name, value, rules.cards) == (name, value)
        except SimcardsError:
            is_taken = False
        if not is_taken:
            refused.append(name)
    return refused


def damaged(folder: Path) -> SimcardsError:
    return SimcardsError(
        f"{folder / NAME} is damaged or edited, or was not written by simcards. Restore it, or choose another folder."
    )
