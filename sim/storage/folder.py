"""A folder that this process may write to: which files in it are ours, and putting new ones in their place."""

import contextlib
import itertools
import os
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from simcards.sim.storage.files import as_bytes, checksum, contents_of, drafted, write_whole, writing_to
from simcards.sim.storage.manifest import (
    EVENTS,
    NAME,
    REPORT,
    SUMS,
    Manifest,
    StoredAnalysis,
    StoredRules,
    text_with_files,
)
from simcards.sim.support.errors import SimcardsError, log, option

DATASETS = ("hands", "seats")
PART_FILE = re.compile(r"part-(\d{9})\.parquet")
_FOR_USERS = (".toml", ".csv")  # such files are there to be played with, and edited


def not_ours(path: Path) -> SimcardsError:
    return SimcardsError(f"{path} was not written by simcards. Move it away, or choose another {option('out')}.")


@dataclass
class Folder:
    path: Path
    manifest: Manifest
    inputs: Collection[Path] = ()  # what the command has read

    def save(self) -> None:
        write_whole(self.path / NAME, as_bytes(self.manifest.text()))

    def parts(self) -> list[Path]:
        """The files that hold its hands, or their sums."""
        if self.manifest.only_totals:
            return [self.path / SUMS] if (self.path / SUMS).is_file() else []
        entries = [entry for dataset in DATASETS for entry in contents_of(self.path / dataset)]
        return [entry for entry in entries if self.manifest.hands and PART_FILE.fullmatch(entry.name)]

    def ours(self) -> list[Path]:
        """The files that simcards wrote, besides the manifest."""
        return [self.path / name for name in self.manifest.files] + self.parts()

    def is_input(self, name: str) -> bool:
        return (self.path / name).resolve() in self.inputs

    def is_edited(self, name: str) -> bool:
        """False too where format 1 kept no checksum."""
        written, path = self.manifest.checksums.get(name), self.path / name
        return bool(written) and path.is_file() and checksum(path.read_bytes()) != written

    def require_free(self, names: Iterable[str]) -> None:
        for name in names:
            if name not in self.manifest.files and os.path.lexists(self.path / name):
                raise not_ours(self.path / name)

    def _set_aside(self, path: Path) -> None:
        names = (path.with_name(f"{path.stem}-earlier-{number}{path.suffix}") for number in itertools.count(1))
        aside = next(name for name in names if not os.path.lexists(name))
        path.rename(aside)
        log.warning("%s may hold your changes, so it is kept as %s.", path, aside.name)

    def _remove(self, name: str, successor: str | None) -> None:
        """`successor` is the checksum of the file that takes its place, if one does."""
        path = self.path / name
        if path.suffix not in _FOR_USERS or not path.is_file():
            path.unlink(missing_ok=True)
        elif successor is None and (self.is_input(name) or self.is_edited(name)):
            return  # the user's from now on
        elif checksum(path.read_bytes()) in (successor, self.manifest.checksums.get(name)):
            path.unlink()
        else:
            self._set_aside(path)

    def clear_results(self, successors: Mapping[str, str]) -> None:
        """Remove the tables, the page and the other files, except what the user has made his own."""
        if self.manifest.analysis:
            self.manifest.analysis.facts = None  # unfinished, so that old and new tables are never read as one
        self.save()
        with writing_to(self.path):
            for name in self.manifest.files:
                self._remove(name, successors.get(name))

    def publish(self, contents: Mapping[str, bytes], analysis: StoredAnalysis, rules: StoredRules) -> None:
        """Replace the results. Nothing old is touched until all that is new is on the disk."""
        self.require_free(contents)
        checksums = {name: checksum(content) for name, content in contents.items()}
        with contextlib.ExitStack() as stack:
            drafts = {name: stack.enter_context(drafted(self.path / name, contents[name])) for name in contents}
            self.clear_results(checksums)
            # Listed before they appear, so that a crash leaves none behind that looks like the user's.
            self.manifest.files = sorted(contents)
            self.manifest.checksums = {name: checksums[name] for name in sorted(contents) if name != REPORT}
            self.save()
            for name, draft in drafts.items():
                os.replace(draft, self.path / name)
        self.manifest.analysis = analysis
        self.manifest.rules = rules
        self.save()

    def add_file(self, name: str, content: bytes) -> None:
        self.manifest.files = sorted({*self.manifest.files, name})
        self.manifest.checksums[name] = checksum(content)
        self.save()
        write_whole(self.path / name, content)

    def list_file(self, name: str) -> None:
        """Call a file ours, before it appears."""
        if name not in self.manifest.files:
            self.manifest.files = sorted([*self.manifest.files, name])
            write_whole(self.path / NAME, as_bytes(text_with_files(self.path, self.manifest.files)))

    def outgrow_events(self) -> None:
        """Before hands are added: the file would pass for the events of them all."""
        if EVENTS in self.manifest.files:
            with writing_to(self.path):
                (self.path / EVENTS).unlink(missing_ok=True)
            self.manifest.files.remove(EVENTS)
            log.info("The run grows, so %s is removed. `simcards events` writes it again.", self.path / EVENTS)

    def publish_page(self, html: str) -> Path:
        self.require_free([REPORT])
        self.list_file(REPORT)
        write_whole(self.path / REPORT, as_bytes(html))
        return self.path / REPORT
