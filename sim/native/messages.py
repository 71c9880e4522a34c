"""Reading Numba's error messages."""

import re

_COLOURS = re.compile(r"\x1b\[[\d;]*m")
# The two ways in which Numba's messages name a file and a line.
_PLACE = re.compile(r'File "(?:[^"]*[/\\])?([^"]+)", line (\d+)|at (?:\S*[/\\])?(\S+) \((\d+)\)')
_BOILERPLATE = re.compile(
    r"Failed in|No implementation|There are|- Of which|Overload|With argument|Rejected"
    r"|>>> |Function\(|\w*Error: Failed|\w+\((simcards|[A-Z])"
    r"|- Resolution failure|During: |raised from|None$|No match|File "
)
_OUR_MODULES = re.compile(r"simcards(\.[a-z_]+)+\.(?=[A-Z])")


def _text_of(error: Exception) -> str:
    return _COLOURS.sub("", str(error))


def places_in(error: Exception) -> list[tuple[str, int]]:
    """The lines that it names, each with the name of its file."""
    return [(found[1] or found[3], int(found[2] or found[4])) for found in _PLACE.finditer(_text_of(error))]


def reason_in(error: Exception) -> str:
    """Its first line that says what is wrong."""
    lines = [line.strip() for line in _OUR_MODULES.sub("", _text_of(error)).splitlines()]
    return next((line[:160] for line in lines if line and not _BOILERPLATE.match(line)), type(error).__name__)
