"""Enums."""

import enum


def member_with(cls: type[enum.Enum], value: object, /) -> enum.Enum:
    for member in cls:
        if member is value if isinstance(value, enum.Enum) and not isinstance(value, int) else member.value == value:
            return member
    raise ValueError
