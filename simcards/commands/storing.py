"""Which folder a job gets, and writing an answer and its page into it."""

import contextlib
import functools
import re
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path

from simcards.analyses.answers import Answer, Setup
from simcards.analyses.overview import Overview
from simcards.commands.job import Job
from simcards.commands.options import NamedAfterRun
from simcards.reports.page import Page, render
from simcards.sim.running.lineup import digest
from simcards.sim.running.runner import Runner
from simcards.sim.storage.claiming import FolderClaim, claimed
from simcards.sim.storage.files import TRAINING, as_bytes, remove_drafts, user_path
from simcards.sim.storage.folder import Folder
from simcards.sim.storage.manifest import REPORT, Manifest, Origin, StoredAnalysis, StoredRules
from simcards.sim.storage.rechecking import other_play


def path_for(job: Job) -> Path | None:
    out, rules = job.spec.out, job.lineup.rules
    if out is None:
        return None
    if not isinstance(out, NamedAfterRun):
        return user_path(out)
    name = re.sub(r"[^\w+-]+", "-", rules.name, flags=re.ASCII).strip("-")[:60] or "variant"
    run = digest([job.lineup.identity, job.identity])[:8]
    return Path(out, f"{job.spec.command}-{name}-{rules.players}p-{run}")


def _analysis_of(job: Job) -> StoredAnalysis:
    command = job.spec.command
    return StoredAnalysis(command, digest([command, job.identity]))


def manifest_for(job: Job) -> Manifest:
    """What the folder says before any hand is played."""
    spec = job.spec
    manifest = Manifest.of(job.lineup)
    if job.question:
        manifest.analysis = _analysis_of(job)
    if not job.question or job.question.keeps_hands:
        manifest.hands = 1 if job.budget.precision else job.budget.hands  # a precision's hands are not known yet
        manifest.hands_complete = False
        manifest.only_totals = job.only_totals
        manifest.origin = Origin(spec.command_line(), spec.settings())
    return manifest


@contextlib.contextmanager
def claimed_for(job: Job, path: Path, force: bool, runner: Runner) -> Iterator[Folder]:
    """No hand is stored before the players that are needed to play it again."""
    recheck, wanted = functools.partial(other_play, lineup=job.lineup, runner=runner), manifest_for(job)
    writes = (*job.spec.writes, *job.player_files)
    with claimed(FolderClaim(path, wanted, force, job.inputs, writes, recheck)) as folder:
        for name, text in job.player_files.items() if wanted.hands else ():
            folder.add_file(name, as_bytes(text))
        yield folder


def page_html(page: Page, answer: Answer, manifest: Manifest) -> str:
    if isinstance(answer, Overview) and answer.hands < manifest.hands:
        note = f"the folder holds {manifest.hands:,} hands, and this page is of the first {answer.hands:,}"
        page = replace(page, subtitle=f"{page.subtitle} · {note}")
    return render(page)


def store(folder: Folder, home: Path, job: Job, setup: Setup, answer: Answer, page: Page) -> None:
    """`home` is where the folder's files will lie in the end."""
    assert job.question
    contents = {f"{name}.parquet": table.to_parquet(index=False) for name, table in answer.tables().items()}
    texts = job.player_files | job.question.files(answer, home.resolve())
    texts |= {REPORT: page_html(page, answer, folder.manifest)}
    contents |= {name: as_bytes(text) for name, text in texts.items()}
    analysis = _analysis_of(job)
    analysis.facts = asdict(setup.commands) | answer.facts()
    folder.publish(contents, analysis, StoredRules.of(setup.rules))
    remove_drafts(folder.path, TRAINING)
