"""Rows as Arrow tables, and as Parquet part files that each cover a fixed range of hands.

Arrow never gets a path: it would take `trial-10:30` for a URI, and refuse a name that is not UTF-8.
"""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from simcards.sim.engine.columns import DEALER, MATCH, MATCH_WIN, OUTCOMES, POINT_PARTS, WHOLE_POINT, WHOLE_WIN
from simcards.sim.engine.game import Rules
from simcards.sim.running.batch import Rows
from simcards.sim.running.lineup import digest
from simcards.sim.running.scores import as_users_see_them
from simcards.sim.storage.files import write_whole
from simcards.sim.storage.folder import DATASETS, PART_FILE
from simcards.sim.storage.manifest import Manifest
from simcards.sim.support.errors import SimcardsError

PART = 100_000
_STAMP = b"simcards"


class DamagedPart(SimcardsError):
    def __init__(self, path: Path) -> None:
        self.path = path
        state = "damaged" if path.exists() else "missing"
        super().__init__(f"{path} is {state}. Repeat the command that made the run: it plays that part again.")

    def __reduce__(self) -> tuple[type["DamagedPart"], tuple[Path]]:
        return DamagedPart, (self.path,)


@dataclass(frozen=True)
class TableLayout:
    """The tables of one run."""

    rules: Rules
    labels: tuple[str, ...]  # each seat's strategy
    stamp: str  # tells this run's parts from any other's
    has_first_hands: bool = False  # only, so that it lacks the columns of a match although today's rules have them

    @classmethod
    def of(cls, manifest: Manifest) -> "TableLayout":
        stamp = digest([manifest.rules_hash, manifest.strategies, manifest.seed, manifest.behaviour])
        rules = manifest.rules.restored()
        return cls(rules, tuple(manifest.labels), stamp, manifest.behaviour < rules.game.first_behaviour_in_matches)

    def columns(self, dataset: str) -> tuple[str, ...]:
        if dataset == "hands":
            return ("hand", *(self.rules.game if self.has_first_hands else self.rules).hand_columns)
        return ("hand", "seat", "strategy", *(name for name in self.rules.seat_columns if not name.startswith("_")))

    @functools.cached_property
    def schemas(self) -> dict[str, Any]:
        # Numbers are int64, in which no product of two columns wraps around. The pandas notes keep `winner` whole.
        kinds = {"outcome": pd.CategoricalDtype(self.rules.outcomes), "winner": "Int64"}
        kinds["strategy"] = pd.CategoricalDtype(list(dict.fromkeys(self.labels)))
        kinds |= dict.fromkeys([*self._shares, *(["points"] if self.rules.game.has_fractions else [])], "float64")
        frames = {
            dataset: pd.DataFrame({name: pd.Series(dtype=kinds.get(name, "int64")) for name in self.columns(dataset)})
            for dataset in DATASETS
        }
        return {dataset: pa.Schema.from_pandas(frame, preserve_index=False) for dataset, frame in frames.items()}

    @property
    def _shares(self) -> tuple[str, ...]:
        return ("win", MATCH_WIN) if self.rules.aim == "match" else ("win",)

    def _hand_values(self, rows: Rows) -> dict[str, Any]:
        values: dict[str, Any] = dict(zip(self.rules.hand_columns, rows.hands, strict=True))
        values["hand"] = rows.numbers
        values["outcome"] = pa.DictionaryArray.from_arrays(values["outcome"].astype(np.int8), self.rules.outcomes)
        values["winner"] = pa.array(values["winner"], mask=values["winner"] < 0)
        return values

    def _seat_values(self, rows: Rows) -> dict[str, Any]:
        hands, players = len(rows.numbers), len(self.labels)
        names = list(dict.fromkeys(self.labels))
        codes = np.array([names.index(label) for label in self.labels], np.int8)
        values = as_users_see_them(self.rules, rows.seats.reshape(len(rows.seats), -1))
        values["hand"] = rows.numbers.repeat(players)
        values["seat"] = np.tile(np.arange(players), hands)
        values["strategy"] = pa.DictionaryArray.from_arrays(np.tile(codes, hands), names)
        return values

    def table(self, dataset: str, rows: Rows) -> Any:
        schema = self.schemas[dataset]
        values = self._hand_values(rows) if dataset == "hands" else self._seat_values(rows)
        arrays = []
        for field in schema:
            column = values[field.name]
            array = column if isinstance(column, pa.Array) else pa.array(column)
            arrays.append(array.cast(field.type, safe=False))
        return pa.Table.from_arrays(arrays, schema=schema)

    def _hand_numbers(self, hands: Any) -> Any:
        per_hand = np.zeros((len(self.rules.hand_columns), len(hands)), np.int64)
        for place, name in enumerate(self.columns("hands")[1:]):
            per_hand[place] = _outcomes_in(hands) if name == "outcome" else hands[name].fill_null(-1).to_numpy()
        if self.has_first_hands:
            per_hand[MATCH], per_hand[DEALER] = hands["hand"].to_numpy(), self.rules.players - 1
        return per_hand

    def _seat_numbers(self, seats: Any) -> Any:
        values = {name: seats[name].to_numpy() for name in self.rules.seat_columns if name in seats.column_names}
        values |= {name: np.rint(values[name] * WHOLE_WIN) for name in self._shares}
        if self.rules.game.has_fractions:
            values["points"], values[POINT_PARTS] = divmod(np.rint(values["points"] * WHOLE_POINT), WHOLE_POINT)
        return np.array([values.get(name, np.zeros(len(seats))) for name in self.rules.seat_columns], np.int32)

    def rows(self, hands: Any, seats: Any) -> Rows:
        """As the engine gave them."""
        per_seat = self._seat_numbers(seats).reshape(-1, len(hands), len(self.labels))
        return Rows.under(self.rules, np.array(hands["hand"]), self._hand_numbers(hands), per_seat)


def _outcomes_in(hands: Any) -> Any:
    column = hands["outcome"].combine_chunks()
    outcomes = np.array([OUTCOMES.index(word) for word in column.dictionary.to_pylist()])
    return outcomes[column.indices.to_numpy()]


def part_path(folder: Path, dataset: str, first_hand: int) -> Path:
    return folder / dataset / f"part-{first_hand // PART:09d}.parquet"


def present(folder: Path) -> list[int]:
    """The first hand of each part that both datasets have."""
    hands, seats = ({path.name for path in (folder / dataset).glob("part-*")} for dataset in DATASETS)
    matches = [PART_FILE.fullmatch(name) for name in hands & seats]
    return sorted(int(match[1]) * PART for match in matches if match)


def row_count(folder: Path, dataset: str, first_hand: int) -> int:
    with part_path(folder, dataset, first_hand).open("rb") as file:
        return int(pq.read_metadata(file).num_rows)


def write(folder: Path, layout: TableLayout, rows: Rows) -> None:
    for dataset in DATASETS:
        table = layout.table(dataset, rows)
        stamp = f"{layout.stamp} {rows.numbers[0]}".encode()
        table = table.replace_schema_metadata(table.schema.metadata | {_STAMP: stamp})
        whole = [field.name for field in table.schema if pa.types.is_integer(field.type)]
        options = {
            "use_dictionary": [name for name in table.column_names if name not in whole],
            "column_encoding": dict.fromkeys(whole, "DELTA_BINARY_PACKED"),
            "write_statistics": ["hand"],
            "compression": "none",  # the packed integers leave little to gain
            "write_page_checksum": True,
        }
        content = pa.BufferOutputStream()
        pq.write_table(table, content, **options)
        write_whole(part_path(folder, dataset, int(rows.numbers[0])), content.getvalue())


def read(folder: Path, layout: TableLayout, dataset: str, first_hand: int, columns: Sequence[str] | None = None) -> Any:
    path = part_path(folder, dataset, first_hand)
    try:
        with path.open("rb") as opened, pq.ParquetFile(opened, page_checksum_verification=True) as file:
            ours = file.schema_arrow.metadata[_STAMP] == f"{layout.stamp} {first_hand}".encode()
            if ours and tuple(file.schema_arrow.names) == layout.columns(dataset):
                table = file.read(columns, use_threads=False)
                if len(table) == file.metadata.num_rows:
                    return table
    except (OSError, pa.ArrowException, KeyError, TypeError, UnicodeError):
        pass
    raise DamagedPart(path)


def read_rows(folder: Path, layout: TableLayout, first_hand: int) -> Rows | None:
    """A part's rows; None if a crash left its two files at different lengths."""
    hands, seats = (read(folder, layout, dataset, first_hand) for dataset in DATASETS)
    return layout.rows(hands, seats) if len(seats) == len(hands) * len(layout.labels) else None
