"""Games as new users drafted them: compiled against Python, and the wait from an edit to the first result."""

import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from measuring import command, show

from simcards.sim.kit import unseated
from simcards.sim.kit.table.state import KitState
from simcards.sim.rulefiles.layers import resolve

ROOT = Path(__file__).parent.parent
SECONDS = 3.0


def turns_a_second(play: Callable[[KitState, int, int], None], state: KitState) -> float:
    start, hands, turns = time.process_time(), 0, 0
    while time.process_time() - start < SECONDS:
        play(state, 0, hands)
        hands += 1
        turns += state.position.step
    return turns / (time.process_time() - start)


def against_python(file: Path) -> None:
    rules = resolve(file, None, None)
    program = rules.game.program
    compiled, plain = (unseated.new_state(program, rules, is_compiled) for is_compiled in (True, False))
    unseated.play_compiled(compiled, 0, 0)
    ours, pythons = turns_a_second(unseated.play_compiled, compiled), turns_a_second(unseated.play_in_python, plain)
    show(f"{file.stem} compiled, against Python", ours / pythons, "50", f"{ours:,.0f} against {pythons:,.0f} turns/s")


def after_an_edit(file: Path) -> None:
    """Against a run of the same file that compiles nothing."""
    with tempfile.TemporaryDirectory() as name:
        folder, seconds = Path(name), []
        for run, number in enumerate([time.time_ns(), time.time_ns() + 1, None]):
            if number:
                edit = f"        self.score[0] += {number} % (self.players + 1)\n        self.deal("
                (folder / "my.py").write_text(file.read_text().replace("        self.deal(", edit, 1))
            arguments = ["run", "--variant", "my.py", "--hands", "1000", "--seed", str(run)]
            seconds.append(command(arguments, folder, os.environ)[0])
    show(
        f"{file.stem} after an edit, against none",
        seconds[1] / seconds[2],
        "",
        f"{seconds[1]:.1f} s, {seconds[2]:.1f} s",
    )


if __name__ == "__main__":
    drafts = sorted(ROOT.glob("tests/inputs/drafts/*.py"))
    for draft in drafts:
        against_python(draft)
    for game in (ROOT / "sim/games/hearts.py", ROOT / "sim/games/rummy.py", *drafts):
        after_an_edit(game)
