"""Replayed hands as a table."""

from collections.abc import Sequence

import pandas as pd

from simcards.sim.running.replay import Story


def moves_of(stories: Sequence[Story]) -> pd.DataFrame:
    """One row for each move, with the mover's cards after it."""
    records = []
    for story in stories:
        labels = story.lineup.labels
        for moment in story.moments:
            if moment.seat is not None:
                cards = story.lineup.rules.cards.as_text(moment.hands[moment.seat])
                strategy = labels[moment.seat]
                records.append(
                    (story.hand, moment.turn, moment.seat, strategy, moment.move, story.text_of(moment), cards)
                )
    return pd.DataFrame(records, columns=["hand", "turn", "seat", "strategy", "move", "text", "cards"])
