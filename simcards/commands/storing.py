"""Which folder a job gets, and writing an answer and its page into it."""

import functools
import re
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

from simcards.analyses.answers import Answer, Setup
from simcards.commands.job import Job
from simcards.commands.options import NamedAfterRun
from simcards.reports.page import Page, render
from simcards.sim.lineup import digest
from simcards.sim.storage.folder import Folder, write_text, write_whole
from simcards.sim.storage.manifest import REPORT, Manifest, Origin, StoredAnalysis


def path_for(job: Job) -> Path | None:
    out, rules = job.spec.out, job.lineup.rules
    if out is None:
        return None
    if not isinstance(out, NamedAfterRun):
        return Path(out).expanduser()
    name = re.sub(r"[^\w+-]+", "-", rules.name, flags=re.ASCII).strip("-")[:60] or "variant"
    run = digest([job.lineup.identity, job.identity])[:8]
    return Path(out, f"{job.spec.command}-{name}-{rules.players}p-{run}")


def manifest_for(job: Job) -> Manifest:
    """What the folder says before any hand is played."""
    spec = job.spec
    manifest = Manifest.of(job.lineup)
    if job.question:
        manifest.analysis = StoredAnalysis(spec.command, digest([spec.command, job.identity]))
    if not job.question or job.question.keeps_hands:
        manifest.hands = 1 if job.budget.precision else job.budget.hands  # a precision's hands are not known yet
        manifest.hands_complete = False
        manifest.origin = Origin(spec.command_line(), spec.settings())
    return manifest


def store(folder: Folder, setup: Setup, answer: Answer, files: Mapping[str, str]) -> None:
    analysis = folder.manifest.analysis
    assert analysis
    tables = {f"{name}.parquet": table for name, table in answer.tables().items()}
    names = [*tables, *files, REPORT]
    # Without its facts an analysis counts as unfinished, so old and new tables are never read as one.
    analysis.facts = None
    folder.reserve(names)
    for name, table in tables.items():
        write_whole(folder.path / name, functools.partial(table.to_parquet, index=False))
    for name, text in files.items():
        write_text(folder.path / name, text)
    folder.drop(set(folder.manifest.files) - set(names))
    analysis.facts = asdict(setup.commands) | answer.facts()
    folder.save()


def draw(folder: Folder, page: Page) -> Path:
    html = render(page)
    folder.reserve([REPORT])
    write_text(folder.path / REPORT, html)
    return folder.path / REPORT
