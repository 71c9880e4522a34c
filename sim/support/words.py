"""Small pieces of English."""

import re
from collections.abc import Iterable

WORD = re.compile(r",|[^\s,]+")
_NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
_ORDINAL_ENDINGS = {1: "st", 2: "nd", 3: "rd"}
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def folded(name: object) -> str:
    """Equal for two spellings of one name."""
    return " ".join(WORD.findall(str(name).casefold()))


def number(count: int) -> str:
    return _NUMBERS[count] if 0 <= count < len(_NUMBERS) else f"{count:,}"


def counted(count: int, noun: str) -> str:
    """`one card`, `two cards`."""
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def several(noun: str) -> str:
    return f"{noun}es" if noun.endswith(("ch", "ss")) else f"{noun}s"


def tally(count: int, noun: str) -> str:
    """The same in figures: `1 hand`, `2,000 hands`."""
    return f"{count:,} {noun if count == 1 else several(noun)}"


def ordinal(place: int) -> str:
    """`first` for 1."""
    if place <= len(_ORDINALS):
        return _ORDINALS[place - 1]
    return f"{place}{_ORDINAL_ENDINGS.get(place % 10, 'th') if place > 20 else 'th'}"


def listed(items: Iterable[str], joiner: str = "and") -> str:
    """`a, b and c`."""
    *first, last = list(items) or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


class _Count(int):
    def __format__(self, noun: str) -> str:
        return counted(int(self), noun)


def filled(template: str, amount: int, **others: object) -> str:
    """Put an amount into a phrase: `{number}` becomes `two`, and `{count:card}` becomes `two cards`."""
    return template.format(number=number(amount), count=_Count(amount), **others)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def uncapital(text: str) -> str:
    return text[:1].lower() + text[1:]


def printable(text: str) -> str:
    """Spell out control characters, which would steer a terminal or break an SVG."""
    return _CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def encodable(name: str) -> str:
    """A file's name as text that Parquet and TOML can hold, even if it is not UTF-8."""
    return name.encode(errors="backslashreplace").decode()


def key_and_value(text: str) -> tuple[str, str, str]:
    """As `text.partition("=")`. But in a card's key, the card's name may hold that sign too."""
    found = re.fullmatch(r"(\s*cards\..+?\.\w+\s*)=(.*)", text, re.IGNORECASE | re.DOTALL)
    return (found[1], "=", found[2]) if found else text.partition("=")
