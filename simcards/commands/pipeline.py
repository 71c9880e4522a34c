"""The way of every command: check, plan, play, summarise, store, draw. Each step hands a value to the next."""

import contextlib
from collections.abc import Iterator

from simcards.analyses.answers import Setup
from simcards.analyses.experiment import Lab
from simcards.commands import storing
from simcards.commands.job import Job
from simcards.commands.keeping import keep_hands
from simcards.commands.options import Spec
from simcards.commands.registry import COMMANDS
from simcards.commands.result import Result
from simcards.sim.running import Runner
from simcards.sim.storage.folder import Folder, claim
from simcards.sim.storage.space import require_disk


@contextlib.contextmanager
def _workplace(job: Job) -> Iterator[tuple[Runner, Folder | None]]:
    """The workers, and the folder if there is to be one. What can fail without writing comes first."""
    spec, path, wanted = job.spec, storing.path_for(job), storing.manifest_for(job)
    if path and wanted.hands:
        require_disk(path, job.lineup, wanted.hands)
    with Runner(spec.workers, spec.scheduler, spec.progress) as runner:
        if path is None:
            yield runner, None
        else:
            with claim(path, wanted, spec.force) as folder:
                yield runner, folder


def perform(spec: Spec) -> Result:
    if spec.command not in COMMANDS:
        raise LookupError(f"List the command '{spec.command}' in registry.py.")
    command = COMMANDS[spec.command]
    job = command.check(spec)
    lineup, question = job.lineup, job.question
    with _workplace(job) as (runner, folder):
        path = folder.path if folder else None
        setup = Setup(spec.command, lineup.rules, lineup.labels, lineup.seed, job.commands(path))
        if question is None:  # a plain run is summarised and drawn only when somebody asks
            return Result(setup, None, path, keep_hands(runner, lineup, job.budget.hands, folder))

        lab = Lab(runner)
        plan = question.plan(lab)
        kept = keep_hands(runner, lineup, plan.kept_hands, folder) if plan.kept_hands else None
        played = question.play(lab, plan)
        answer = question.summarise(played, kept.summed_up() if kept else None)
        if folder:
            storing.store(folder, setup, answer, question.files(answer, folder.path))
            storing.draw(folder, command.page(setup, answer))
        return Result(setup, answer, path, kept, extras=question.extras(answer))
