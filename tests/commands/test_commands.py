"""Specs, the registry and stored answers."""

import dataclasses
import inspect
import json
import pickle
import typing
from pathlib import Path

import pytest

import simcards
from simcards.cli.program import COMMANDS as ON_THE_COMMAND_LINE
from simcards.commands.registry import COMMANDS
from simcards.commands.specs import SPECS
from simcards.sim.support.errors import option

ANALYSES = [name for name in SPECS if name != "run"]


def test_every_spec_is_registered():
    assert {name: command.spec for name, command in COMMANDS.items()} == SPECS


@pytest.mark.parametrize("name", ANALYSES)
def test_a_spec_gives_a_function_and_a_command_with_the_same_options(name):
    function = getattr(simcards, name)
    arguments = set(inspect.signature(function).parameters) - {"progress"}
    flags = {parameter.name for parameter in ON_THE_COMMAND_LINE[name].params} - {"open_it", "as_json", "quiet"}
    assert arguments == flags
    assert function.__name__ == name and "The result has" in function.__doc__
    assert pickle.loads(pickle.dumps(function)) is function


def test_an_unknown_argument_gets_a_suggestion_and_a_missing_one_is_pythons_own_error():
    with pytest.raises(simcards.SimcardsError, match=r"compare has no option 'hand'\. Did you mean 'hands'"):
        simcards.compare("ulis", hand=5)
    with pytest.raises(TypeError, match="'b'"):
        simcards.duel("ulis", "greedy")


def test_a_settled_spec_gives_its_command_line():
    spec = SPECS["impact"]("ulis", rules={"cards": {"A": {"draw": 4}}}, methods=("add", "remove"), hands="2k")
    assert COMMANDS["impact"].check(spec).spec.command_line() == (
        "simcards impact --variant ulis --set cards.A.draw=4 --players 4 --method remove --method add --hands 2000 "
        "--seed 0"
    )
    assert option("methods") == "--method"


def types_in(annotation):
    """It, and all that it is made of."""
    yield annotation
    parts = typing.get_type_hints(annotation).values() if dataclasses.is_dataclass(annotation) else ()
    for part in (*typing.get_args(annotation), *parts):
        yield from types_in(part)


@pytest.mark.parametrize("name", COMMANDS)
def test_no_untyped_value_goes_from_an_analysis_to_its_page(name):
    assert not {typing.Any, object, dict, list} & set(types_in(COMMANDS[name].answer))


@pytest.mark.parametrize(
    "edit",
    [
        lambda stored: stored["analysis"]["facts"].pop("verdict"),
        lambda stored: stored["analysis"]["facts"].update(verdict="excellent"),
        lambda stored: stored["analysis"]["facts"].update(hands_played="many"),
        lambda stored: stored["files"].remove("looks.parquet"),
        lambda stored: stored["strategies"][0].pop("label"),
        lambda stored: stored.update(seed="0"),
    ],
)
def test_a_stored_answer_that_does_not_fit_its_schema_is_named(cli, edit):
    simcards.duel("ulis", "greedy", "random", hands=100, out="r")
    stored = json.loads(Path("r/run.json").read_text())
    edit(stored)
    Path("r/run.json").write_text(json.dumps(stored))
    refused = cli("report", "r")
    assert refused.code == 2 and "run.json is damaged" in refused.err
