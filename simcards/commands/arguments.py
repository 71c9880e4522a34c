"""Scripts hand over NumPy's numbers, Series and generators. Checks see Python's own numbers and lists."""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

import pandas as pd

from simcards.commands.options import Form, Spec
from simcards.sim.rules.keys import plain


def with_plain_values(spec: Spec) -> Spec:
    takes_keys = [name for name, one in spec.options().items() if one.flag.form in (Form.SETTINGS, Form.PAIRS)]
    values: dict[str, Any] = {}
    for field in fields(spec):
        value = getattr(spec, field.name)
        is_by_key = field.name in takes_keys and isinstance(value, pd.Series)
        values[field.name] = value.to_dict() if is_by_key else plain(field.name, value)
    if isinstance(rules := values["rules"], Mapping):
        values["rules"] = {key: plain(str(key), value) for key, value in rules.items()}
    return replace(spec, **values)
