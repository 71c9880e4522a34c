"""From bytes on disk to dotted keys, however the file was saved."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import tomli_w

from simcards.sim.support.errors import SimcardsError
from simcards.sim.support.text_files import decode, read_bytes

_MENDS = (
    (r"[“”„‘’«»]", 'Use straight quotes (") in place of curly ones.'),
    (r"=\s*(?i:yes|no|on|off)\b|=\s*(True|False|TRUE|FALSE)\b", "Write true or false, in lower case."),
    (r"=\s*\d+,\d+\s*(}|#|$|,)", "Write decimals with a point, as in 0.5, and thousands without a comma."),
    (r"=\s*[\d.]+\s*%", "Write a chance from 0 to 1, as in 0.05."),
    (r"=\s*\.\d", "Write a zero before the point, as in 0.5."),
    (r"=\s*0\d", "Write numbers without leading zeros."),
    (r"[\u00a0\u2009\u202f\u200b\ufeff]", "The line holds a special space. Type its spaces again."),
    (r"=\s*[−–]", "Use a plain hyphen as the minus sign."),
    (r"^\s*[\w.-]+\s*:", "Write key = value, with an equals sign."),
    (r"^\s*\[[^\]]*$", "Close the table's name with ]."),
    (r"^\s*(//|;)", "Comments begin with #."),
    (r"[♣♦♥♠][^=]*[=\]]", "Write suits in keys as C, D, H and S."),
    (r'=\s*"[^"]*\\', "In a path, write / in place of \\."),
    (r"[=\[,]\s*(?!true\b|false\b)\d*[^\W\d][\w./ -]*\s*([,\]}#]|$)", 'Put text in quotes, as in "K".'),
)


def read_toml(path: Path, most_megabytes: int = 1) -> dict[str, Any]:
    text = decode(path, read_bytes(path, most_megabytes))
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise SimcardsError(_explain(path, text, str(error))) from None
    except (RecursionError, ValueError):
        raise SimcardsError(f"{path} nests too deeply or holds a huge number. Simplify it.") from None


def _explain(path: Path, text: str, complaint: str) -> str:
    lines = text.rstrip("\n").split("\n")
    place = re.search(r"at line (\d+)", complaint)
    number = min(int(place[1]), len(lines)) if place else len(lines)
    line = lines[number - 1][:200]
    if re.search("twice|overwrite|Duplicate|redefine|immutable", complaint):
        mend = "Give each key and each table once."
    else:
        mend = next((mend for sign, mend in _MENDS if re.search(sign, line)), "Write it as key = value, or [table].")
    return f"{path}, line {number}: this is not TOML ({complaint.split(' (at ')[0]}): {line.strip()}\n{mend}"


def flatten(table: Mapping[Any, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    if prefix.count(".") > 8:
        raise SimcardsError(f"The key {prefix[:60]}... nests too deeply. Keys look like cards.A.draw.")
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from flatten(value, f"{prefix}{key}.")
        else:
            # NumPy's numbers turn up in scripts that loop over arrays.
            yield f"{prefix}{key}", value.tolist() if hasattr(value, "tolist") else value


def as_toml_scalar(value: object) -> str:
    """A number, flag or text as a rule file has it."""
    return tomli_w.dumps({"v": value}).removeprefix("v = ").strip()


def read_value(text: str) -> object:
    """A value from the command line: TOML, or else a bare string or a list of them."""
    text = text.strip()
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        if text.startswith("[") and text.endswith("]"):
            return [item.strip().strip("\"'") for item in text[1:-1].split(",") if item.strip()]
        return float(text) if re.fullmatch(r"\.\d+", text) else text
