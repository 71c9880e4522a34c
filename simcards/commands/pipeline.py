"""The way of every command: check, plan, play, summarise, store, draw. Each step hands a value to the next."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from simcards.analyses.answers import Answer, Setup
from simcards.analyses.experiments.lab import Lab
from simcards.analyses.experiments.span import usual_span
from simcards.analyses.question import Plan
from simcards.commands import command_lines, opening, storing
from simcards.commands.job import Job, with_plain_values
from simcards.commands.kept_hands import Kept, keep_hands, keep_sums
from simcards.commands.options import Spec
from simcards.commands.registry import COMMANDS
from simcards.commands.result import Result
from simcards.sim.running.runner import Runner
from simcards.sim.storage.folder import Folder
from simcards.sim.storage.manifest import REPORT
from simcards.sim.storage.space import require_disk
from simcards.sim.storage.sums import Sums
from simcards.sim.support import files_read
from simcards.strategies.catalogue import default_set, reference_player
from simcards.strategies.precompile import compiling_ahead


@contextlib.contextmanager
def _workplace(job: Job, path: Path | None) -> Iterator[tuple[Runner, Folder | None]]:
    """The workers, and the folder if there is to be one. What can fail without writing comes first."""
    spec, wanted = job.spec, storing.manifest_for(job)
    if path and wanted.hands and not job.only_totals:
        require_disk(path, job.lineup, wanted.hands)
    with Runner(spec.workers, spec.scheduler, spec.progress) as runner:
        if path is None:
            yield runner, None
            return
        with storing.claimed_for(job, path, spec.force, runner) as folder:
            yield runner, folder


def _play(job: Job, runner: Runner, folder: Folder | None) -> tuple[Answer | None, Kept | Sums | None]:
    """A plain run has no answer: it is summarised and drawn only when somebody asks."""
    question, lab, game = job.question, Lab(runner, folder.path if folder else None), job.lineup.game
    players = [*question.entrants, reference_player(game), *default_set(game)] if question else job.lineup.players
    has_spare_core = job.spec.scheduler is None and runner.workers.count > 1
    with compiling_ahead(job.lineup, players, has_spare_core):
        if job.only_totals:
            return None, keep_sums(runner, job.lineup, job.budget.hands, folder)
        plan = question.plan(lab) if question else Plan(kept_hands=job.budget.hands)
        kept = keep_hands(runner, job.lineup, plan.kept_hands, folder) if plan.kept_hands else None
        if question is None:
            return None, kept
        outcomes = question.play(lab, plan)
        span = usual_span(lab, job.lineup)
    summed_up = kept.measured(job.lineup) if kept else None
    return replace(question.summarise(outcomes, summed_up), span=span), kept


def perform(spec: Spec) -> Result:
    if spec.command not in COMMANDS:
        raise LookupError(f"List the command '{spec.command}' in registry.py.")
    command = COMMANDS[spec.command]
    with files_read.collecting() as read:
        job = command.check(with_plain_values(spec))
    job = replace(job, inputs=read)
    lineup, path = job.lineup, storing.path_for(job)
    setup = Setup(spec.command, lineup.rules, lineup.labels, lineup.seed, command_lines.runnable(job.commands(path)))
    with _workplace(job, path) as (runner, folder):
        answer, kept = _play(job, runner, folder)
        if path and folder and answer:
            storing.store(folder, path, job, setup, answer, command.page(setup, answer))
    if path and folder and not answer and REPORT in folder.manifest.files:
        opening.draw_report(path, partial=True)  # the folder may have more hands now than its page says
    extras = job.question.extras(answer) if job.question else None
    if path and isinstance(kept, Kept):
        kept = kept.in_folder(path)
    return Result(setup, answer, path, kept, extras=extras, job=job)
