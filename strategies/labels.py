"""Reading a strategy's label, as users type it and as tables hold it: `bluffer(lie=0.3) #2 (five cards)`."""

import re
from typing import NamedTuple

_BRACKETS = r"\([^()]*\)"
_LABEL = re.compile(rf"(.*?)(?:\(((?:[^()]|{_BRACKETS})*)\))??( #\d+)?( \([^()=]*\))?", re.S)


def split_at_commas(text: str) -> list[str]:
    """Outside brackets."""
    return [part.strip() for part in re.split(rf",(?!(?:[^()]|{_BRACKETS})*\))", text)]


class Label(NamedTuple):
    name: str
    settings: list[str]  # each as `lie=0.3`
    number: str  # such as ` #2`, where different players share the rest
    handicap: str  # in brackets, where a match tells the players of one strategy apart by that

    @classmethod
    def of(cls, text: str) -> "Label":
        parts = _LABEL.fullmatch(text.strip())
        assert parts  # all but the name may be missing
        name, settings, number, handicap = parts.groups("")
        return cls(name.strip(), list(filter(None, split_at_commas(settings))), number, handicap)
