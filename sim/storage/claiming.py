"""Whether a run may use a folder: resuming it, refusing it, or overwriting it once the new run is whole."""

import contextlib
import os
import shutil
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

import msgspec

from simcards.sim.engine.failures import CodeFailed
from simcards.sim.storage.files import contents_of, locked, remove_drafts, writing_to
from simcards.sim.storage.folder import DATASETS, Folder, not_ours
from simcards.sim.storage.manifest import NAME, REPORT, SUMS, Manifest
from simcards.sim.storage.releases import change_between, hint_at_release, tell_of_earlier_run, who_can_play
from simcards.sim.support.errors import SimcardsError, option

_STAGE = ".simcards-new"  # inside the folder: where a run that will replace another is played


@dataclass(frozen=True)
class FolderClaim:
    """What a command wants of a folder."""

    path: Path
    wanted: Manifest
    force: bool
    inputs: Collection[Path]  # the files that it has read
    writes: Collection[str]  # the rule or strategy files that it may write
    other_play: Callable[[Folder], str]  # how stored hands of the same identity differ from those it would play


def _read(path: Path, claim: FolderClaim) -> Folder | None:
    return Folder(path, Manifest.read(path), claim.inputs) if (path / NAME).exists() else None


def _is_worth_keeping(found: Folder) -> bool:
    return not found.manifest.failed and any(file.exists() for file in found.ours())


def _refuse_what_is_in_the_way(claim: FolderClaim, found: Folder | None) -> None:
    """Not even force removes these, so they are named first."""
    path = claim.path
    targets = [path / name for name in claim.writes] + ([path / REPORT] if claim.wanted.analysis else [])
    if claim.wanted.only_totals:
        targets.append(path / SUMS)
    elif claim.wanted.hands:
        for dataset in (path / name for name in DATASETS):
            targets += [dataset] if dataset.is_file() else contents_of(dataset)
    ours = set(found.ours()) if found else set()
    foreign = [target for target in targets if target.exists() and target not in ours]
    if foreign and found:
        raise not_ours(foreign[0])
    if foreign:
        raise SimcardsError(
            f"{path} has no {NAME}, so {foreign[0]} counts as not written by simcards. "
            f"Restore {NAME}, move the files away, or choose another {option('out')}."
        )


def _refuse_to_replace_users_work(claim: FolderClaim, found: Folder) -> None:
    for name in claim.writes:
        if found.is_input(name) or found.is_edited(name):
            why = "is an input of this command" if found.is_input(name) else "has been edited"
            raise SimcardsError(
                f"{claim.path / name} {why}, and would be replaced. Rename it, or choose another {option('out')}."
            )


def _require_force(claim: FolderClaim, found: Folder, difference: str) -> None:
    if not difference or claim.force:
        return
    mend = f"another {option('out')}, or add {option('force')} to replace what simcards wrote there."
    if change := change_between(found.manifest, claim.wanted):
        raise SimcardsError(f"{who_can_play(found.manifest, claim.path, change)} For a new run, choose {mend}")
    raise SimcardsError(f"{claim.path} holds a run with {difference}. Choose {mend}{hint_at_release(found.manifest)}")


def _other_run(found: Folder, claim: FolderClaim) -> str:
    return found.manifest.other_lineup(claim.wanted) or found.manifest.other_keeping(claim.wanted)


def _inspect(claim: FolderClaim) -> Folder | None:
    """What the folder holds, if we may go on."""
    path = claim.path
    if path.exists() and not path.is_dir():
        raise SimcardsError(f"{path} is a file. Give {option('out')} a folder.")
    found = _read(path, claim)
    _refuse_what_is_in_the_way(claim, found)
    if found and _is_worth_keeping(found):
        _refuse_to_replace_users_work(claim, found)
        difference = _other_run(found, claim) or found.manifest.other_analysis(claim.wanted)
        _require_force(claim, found, difference)
    if not found and (contents := contents_of(path)) and not claim.force:
        raise SimcardsError(
            f"{path} holds files that are not a simcards run, such as {contents[0].name}. "
            f"Choose another {option('out')}, or add {option('force')} to write beside them."
        )
    return found


def _carry_over(found: Manifest, wanted: Manifest) -> None:
    """Keep in `wanted` what the folder already has of the same lineup. Old results stand until new ones are whole."""
    wanted.files = found.files
    wanted.checksums = found.checksums
    if found.analysis and (not wanted.analysis or found.analysis.facts is not None):
        wanted.analysis = found.analysis
        wanted.rules = found.rules  # the same hands can have other names, minutes or match keys than it was made with
    if not wanted.hands:
        wanted.hands = found.hands
        wanted.origin = found.origin
    elif found.hands_complete:
        wanted.hands = max(wanted.hands, found.hands)  # asking for fewer hands loses none
    wanted.hands_complete = found.hands_complete and wanted.hands == found.hands


def _difference(found: Folder, claim: FolderClaim) -> str:
    return _other_run(found, claim) or claim.other_play(found)


def _opened(path: Path, claim: FolderClaim, same_lineup: Folder | None) -> Folder:
    for folder in (path, *(path / dataset for dataset in DATASETS)):
        remove_drafts(folder)
    if same_lineup:
        _carry_over(same_lineup.manifest, claim.wanted)
    opened = Folder(path, claim.wanted, claim.inputs)
    opened.save()
    return opened


def _stage(claim: FolderClaim) -> Folder:
    """A replacement that was interrupted goes on, like any other run."""
    path = claim.path / _STAGE
    begun = None
    with contextlib.suppress(SimcardsError):
        begun = _read(path, claim)
    if begun and (not claim.wanted.hands or begun.manifest.files or _difference(begun, claim)):
        begun = None
    if not begun:
        shutil.rmtree(path, ignore_errors=True)
    with writing_to(path):
        path.mkdir(exist_ok=True)
    return _opened(path, claim, begun)


def _swap(old: Folder, new: Folder) -> None:
    """At every step the manifest lists all that is ours, and calls the folder unfinished."""
    old.require_free(new.manifest.files)
    old.clear_results(new.manifest.checksums)
    with writing_to(old.path):
        for part in old.parts():
            part.unlink()
        for dataset in DATASETS:
            with contextlib.suppress(OSError):
                (old.path / dataset).rmdir()
        unfinished = msgspec.structs.replace(new.manifest, hands_complete=False, analysis=None)
        Folder(old.path, unfinished).save()
        for file in new.ours():
            target = old.path / file.relative_to(new.path)
            target.parent.mkdir(exist_ok=True)
            os.replace(file, target)
    Folder(old.path, new.manifest).save()
    shutil.rmtree(new.path, ignore_errors=True)


@contextlib.contextmanager
def _replacing(old: Folder, claim: FolderClaim) -> Iterator[Folder]:
    new = _stage(claim)
    try:
        yield new
    except BaseException as error:
        if isinstance(error, CodeFailed) or not new.parts():
            shutil.rmtree(new.path, ignore_errors=True)
        raise
    _swap(old, new)


@contextlib.contextmanager
def _continuing(found: Folder | None, claim: FolderClaim) -> Iterator[Folder]:
    shutil.rmtree(claim.path / _STAGE, ignore_errors=True)
    is_new = not found or not _is_worth_keeping(found)
    folder = _opened(claim.path, claim, found)
    try:
        yield folder
    except CodeFailed:
        if is_new:
            folder.manifest.failed = True
            folder.save()
        raise


@contextlib.contextmanager
def claimed(claim: FolderClaim) -> Iterator[Folder]:
    """Where to write. It is the claim's own path by the time that the block has ended without an error."""
    try:
        _inspect(claim)  # before the lock too, so that a refusal writes nothing
    except OSError as error:
        raise SimcardsError(f"Cannot use {claim.path}: {error.strerror}. Choose another {option('out')}.") from None
    with locked(claim.path):
        found = _inspect(claim)
        difference = _difference(found, claim) if found else ""
        if found and _is_worth_keeping(found):
            _require_force(claim, found, difference)
        if not found:
            tell_of_earlier_run(claim.path, claim.wanted)
        writing = _replacing(found, claim) if found and difference else _continuing(found, claim)
        with writing as folder:
            yield folder
