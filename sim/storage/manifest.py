"""`run.json`: what a folder holds."""

import json
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from simcards.sim.errors import SimcardsError
from simcards.sim.game import GAMES
from simcards.sim.lineup import Lineup
from simcards.sim.rules import Rules
from simcards.sim.version import VERSION

FORMAT = 1
NAME = "run.json"
REPORT = "report.html"
_PLAIN_FILE = re.compile(r"[a-z][a-z0-9_-]*\.(parquet|toml|html)")


class NewerFormat(SimcardsError):
    """Not even --force touches such a folder: we cannot tell which of its files simcards wrote."""


@dataclass
class Manifest:
    rules: dict[str, Any]
    strategies: list[dict[str, Any]]
    seed: int
    behaviour: int
    rules_hash: str
    hands: int = 0  # stored in hands/ and seats/
    hands_complete: bool = True
    origin: dict[str, Any] = field(default_factory=dict)  # the command that made the hands
    analysis: dict[str, Any] | None = None  # its `command`, `identity` and, once it has finished, `facts`
    files: list[str] = field(default_factory=list)  # all that simcards wrote beside the hands
    format: int = FORMAT
    simcards: str = VERSION

    @classmethod
    def of(cls, lineup: Lineup) -> "Manifest":
        identity = lineup.identity
        return cls(asdict(lineup.rules), identity["strategies"], lineup.seed, identity["behaviour"], identity["rules"])

    def resolved_rules(self) -> Rules:
        return Rules.from_json(self.rules)

    def difference(self, other: "Manifest") -> str:
        """What keeps two from being the same run, or nothing."""
        analyses = [manifest.analysis["identity"] for manifest in (self, other) if manifest.analysis]
        differing = {
            "other rules": (self.rules["game"], self.rules_hash) != (other.rules["game"], other.rules_hash),
            "another table size": self.rules["players"] != other.rules["players"],
            "other strategies": self.strategies != other.strategies,
            "another seed": self.seed != other.seed,
            "another version of the game": self.behaviour != other.behaviour,
            "another analysis": len(set(analyses)) > 1,
        }
        return next((reason for reason, differs in differing.items() if differs), "")

    def text(self) -> str:
        return json.dumps({"format": self.format} | asdict(self), indent=1) + "\n"

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        path = folder / NAME
        try:
            stored = json.loads(path.read_bytes())
            if stored["format"] > FORMAT:
                raise NewerFormat(
                    f"{folder} has format version {stored['format']}, and this simcards reads up to {FORMAT}. "
                    "Upgrade simcards, or choose another folder."
                )
            manifest = cls(**stored)
            rules = manifest.resolved_rules()
            whole = rules.game in GAMES and len(manifest.strategies) == rules.players and manifest.hands >= 0
            if whole and all(map(_PLAIN_FILE.fullmatch, manifest.files)):
                return manifest
        except NewerFormat:
            raise
        except OSError as error:
            raise SimcardsError(f"{folder} is not a simcards folder: cannot read {NAME} ({error.strerror}).") from None
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            pass
        raise SimcardsError(f"{path} is damaged, or was not written by simcards. Restore it, or choose another folder.")
