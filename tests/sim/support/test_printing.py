"""Diverting what a game prints."""

import threading

from simcards.sim.support.printing import silenced


def test_threads_that_overlap_give_the_output_back(capsys):
    """The second would take the first one's silence for the true output, and restore that."""
    has_entered, first_has_left = threading.Event(), threading.Event()

    def second():
        with silenced():
            has_entered.set()
            first_has_left.wait()

    other = threading.Thread(target=second)
    with silenced():
        other.start()
        has_entered.wait(0.1)
        print("lost")
    first_has_left.set()
    other.join()
    print("kept")
    assert capsys.readouterr().out == "kept\n"
