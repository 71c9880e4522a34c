"""A program that follows the manual of the last release keeps working. New names, arguments and flags are free."""

import json

from public_names import FILE, public_names


def test_no_name_argument_default_or_flag_of_the_release_is_gone():
    released, now = json.loads(FILE.read_text(encoding="utf-8")), public_names()
    gone = [f"{group}: {name}" for group, names in released.items() for name in names if name not in now.get(group, ())]
    assert gone == [], f"If users gain by that, put the upgrade step into CHANGELOG.md, and edit {FILE.name}."
