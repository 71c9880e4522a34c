"""The choices that some players met in a batch of hands, with their features and what was chosen."""

import numpy as np
from numpy.typing import NDArray

from simcards.sim.engine.features import ChoiceFeatures, question_bit
from simcards.sim.engine.state import State
from simcards.sim.native.jit import kernel, outlined
from simcards.sim.native.structs import I16, I32, Grid, Ints, Row, Struct, at_address, copy, row, struct
from simcards.strategies.learning.network import UNITS, Scores

MOST_ENTRIES = 2**15
_MOST_STARTS = 2**18
_MOST_KEYS = 2**21
_WORK_OF_A_CHOICE = 40  # besides its keys


@struct
class JournalEntry(Struct):
    hand_number: int
    chooser: int
    cards_held: int
    points_so_far: int
    chosen: int  # the place of an option
    options: int
    first_start: int  # its place in `key_starts`: that of the position, then of each option, and then the end


@struct
class Journal(Struct):
    """Once it is full, it takes no more."""

    option_sums: Grid = row(I16, _MOST_STARTS, UNITS)  # as a network had them, by the places in `key_starts`
    entries_used: int
    starts_used: int
    keys_written: int
    work: int  # of all the choices, whether or not they found room, in keys
    asked: int  # the set of their questions, by `question_bit`
    worth_foreseeing: int  # those of them in which foresight has told the options apart
    entries: Row[JournalEntry] = row(JournalEntry, MOST_ENTRIES)
    key_starts: Ints = row(I32, _MOST_STARTS)
    written_keys: Ints = row(I32, _MOST_KEYS)

    def empty(self) -> None:
        self.entries_used = self.starts_used = self.keys_written = self.work = 0

    def keys_of(self, entry: JournalEntry) -> list[NDArray[np.int32]]:
        """Those of the position, and then those of each option."""
        starts = np.ctypeslib.as_array(self.key_starts)[entry.first_start :][: entry.options + 2]
        return np.split(np.ctypeslib.as_array(self.written_keys)[starts[0] : starts[-1]], starts[1:-1] - starts[0])


journal_at = at_address(Journal)


@outlined
def write_down(journal: Journal, state: State, choice: ChoiceFeatures, chosen: int) -> bool:
    """Returns whether it had room."""
    journal.work += _WORK_OF_A_CHOICE + choice.keys_used + choice.effort
    journal.asked |= question_bit(choice)
    journal.worth_foreseeing |= question_bit(choice) * choice.foresight_tells
    first_key, first_start = journal.keys_written, journal.starts_used
    has_room = first_key + choice.keys_used <= _MOST_KEYS and first_start + choice.options + 2 <= _MOST_STARTS
    if not has_room or journal.entries_used == MOST_ENTRIES:
        return False
    entry = journal.entries[journal.entries_used]
    entry.hand_number = state.position.number_in_run
    entry.chooser = state.position.turn
    entry.cards_held = choice.cards_to_shed
    entry.points_so_far = choice.points
    entry.chosen = chosen
    entry.options = choice.options
    entry.first_start = first_start
    journal.key_starts[first_start] = first_key
    for option in range(choice.options + 1):
        journal.key_starts[first_start + 1 + option] = first_key + choice.starts[option]
    for index in range(choice.keys_used):
        journal.written_keys[first_key + index] = choice.keys[index]
    journal.entries_used += 1
    journal.starts_used += choice.options + 2
    journal.keys_written += choice.keys_used
    return True


@kernel
def write_down_with_sums(journal: Journal, state: State, choice: ChoiceFeatures, chosen: int, scores: Scores) -> None:
    """So the gradient need not add up the options' rows again."""
    first_option = journal.starts_used + 1
    if write_down(journal, state, choice, chosen):
        for option in range(choice.options):
            copy(journal.option_sums[first_option + option], scores.sums[option])
