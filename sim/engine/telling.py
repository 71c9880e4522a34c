"""What happens in a hand, as clauses, and those as sentences. Seats are `seat 0` and so on; a page renames them."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from simcards.sim.engine.state import NOBODY
from simcards.sim.support.words import capital, ordinal

THE_DEAL = "the cards are dealt"
_SEAT = re.compile(r"\b([Ss])eat (\d{1,2})\b")
_ENDS = (".", "!", "?")


class Clause(NamedTuple):
    """`Clause(2, "plays {}", (face,))` is `seat 2 plays 8♠`."""

    seat: int  # its subject. With NOBODY, the text is whole
    text: str
    cards: tuple[int, ...] = ()  # for the braces. `{is}` is `are` for several
    at: int = 0  # the place of its first event among those of its move
    is_the_games: bool = False  # its own words, which stay as they are


def merged(clauses: Iterable[Clause], labels: Callable[[Sequence[int]], str]) -> list[Clause]:
    """With their cards put in. The same thing done with one card after another is told once."""
    told = []
    for _, group in groupby(clauses, lambda clause: (clause.seat, clause.text, bool(clause.cards))):
        run = list(group)
        cards = [face for clause in run for face in clause.cards]
        text = run[0].text.replace("{is}", "is" if len(cards) == 1 else "are").replace("{}", labels(cards))
        told += [run[0]._replace(text=text, cards=())] if cards else run
    return told


def begins_anew(text: str) -> bool:
    """Whether it can stand without what came before."""
    return text[:1].isupper() or bool(_SEAT.match(text))


def _closed(sentence: str) -> str:
    return sentence if sentence.endswith(_ENDS) else f"{sentence}."


def as_sentences(
    clauses: Sequence[Clause], in_one_breath: Callable[[Sequence[str]], str], who: Callable[[int], str]
) -> str:
    """Of merged clauses. What begins with a small letter and no player goes on from the sentence before it."""
    sentences: list[str] = []
    for seat, group in groupby(clauses, lambda clause: clause.seat):
        run = list(group)
        if seat != NOBODY:
            sentences.append(f"{who(seat)} {in_one_breath([clause.text for clause in run])}")
            continue
        for clause in run:
            if sentences and not begins_anew(clause.text) and not sentences[-1].endswith(_ENDS):
                sentences[-1] += f"; {clause.text}"
            else:
                is_ours = not clause.is_the_games or _SEAT.match(clause.text)
                sentences.append(capital(clause.text) if is_ours else clause.text)
    return " ".join(map(_closed, sentences))


def as_deed(clauses: Sequence[Clause], seat: int) -> str:
    """Of merged clauses, for a table that names the seat beside it: `plays 8♠; seat 1 takes the trick`."""
    parts = [clause.text if clause.seat == NOBODY else f"seat {clause.seat} {clause.text}" for clause in clauses]
    return "; ".join(parts).removeprefix(f"seat {seat} ")


def player_name(seat: int, players: int) -> str:
    return f"the {ordinal(seat + 1)} player" if players > 1 else "the player"


def with_players_named(text: str, players: int) -> str:
    """`the first player` for `seat 0`."""

    def named(found: re.Match[str]) -> str:
        name = player_name(int(found[2]), players)
        if int(found[2]) >= players:
            return found[0]
        return capital(name) if found[1] == "S" else name

    return _SEAT.sub(named, text)
