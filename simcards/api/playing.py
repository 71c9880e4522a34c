"""The functions that play hands. Each but `simulate` takes the fields of its command's spec as its arguments."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import ParamSpec, cast

from simcards.commands import specs
from simcards.commands.options import Out, Spec, Variant
from simcards.commands.pipeline import perform
from simcards.commands.result import Result
from simcards.sim.support.errors import SimcardsError, suggest
from simcards.strategies.catalogue import Strategies
from simcards.strategies.effects import Effects

Arguments = ParamSpec("Arguments")


def _docstring(spec: type[Spec]) -> str:
    common = Spec.options().keys()
    own = [
        f"    {name}: {one.flag.help}" for name, one in spec.options().items() if one.flag.help and name not in common
    ]
    parts = [inspect.getdoc(spec), spec.in_python, "\n".join(own), "The common options are in docs/python.md."]
    return "\n\n".join(filter(None, parts))


def _function(make_spec: Callable[Arguments, Spec]) -> Callable[Arguments, Result]:
    spec = cast(type[Spec], make_spec)
    parameters = {name: one for name, one in inspect.signature(spec).parameters.items() if name not in spec.lacks}

    def function(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        for name in keywords:
            if name not in parameters:
                raise SimcardsError(f"{spec.command} has no option '{name}'. {suggest(name, parameters)}")
        return perform(make_spec(*arguments, **keywords))

    function.__name__ = function.__qualname__ = spec.command
    function.__doc__ = _docstring(spec)
    plain = [parameter.replace(annotation=parameter.empty) for parameter in parameters.values()]
    function.__signature__ = inspect.Signature(plain, return_annotation=Result)  # type: ignore[attr-defined]
    return function


compare = _function(specs.CompareSpec)
impact = _function(specs.ImpactSpec)
explore = _function(specs.ExploreSpec)
balance = _function(specs.BalanceSpec)
luck = _function(specs.LuckSpec)
cards = _function(specs.CardsSpec)
sweep = _function(specs.SweepSpec)
tournament = _function(specs.TournamentSpec)
duel = _function(specs.DuelSpec)
match = _function(specs.MatchSpec)
tune = _function(specs.TuneSpec)
learn = _function(specs.LearnSpec)
exploit = _function(specs.ExploitSpec)
design = _function(specs.DesignSpec)
advise = _function(specs.AdviseSpec)
chart = _function(specs.ChartSpec)


def simulate(
    variant: Variant,
    players: int | None = None,
    hands: int | float | str = 100_000,
    strategies: Strategies = None,
    rules: Mapping[str, object] | None = None,
    seed: int = 0,
    workers: int | None = None,
    out: Out = None,
    *,
    effects: Effects = None,
    aim: str | None = None,
    given: Mapping[str, str | Sequence[str]] | None = None,
    totals: bool = False,
    scheduler: str | None = None,
    force: bool = False,
    progress: bool = False,
) -> Result:
    """Play hands of a variant. The result has the tables `hands` and `seats`.

    `strategies` is one for all seats or one for each, `random` by default. `rules` sets single keys,
    and `effects` gives the code of any card effects of your own. `aim` is what the players are after.
    `given` puts cards into zones, as in `{"hand[0]": "AC AD"}`.
    With `out` the hands are stored in that folder, and whatever it already holds of the same run is kept.
    With `totals` it keeps only the summed tables, such as `metrics`, and has no `hands` and no `seats`.
    """
    spec = specs.RunSpec(
        variant,
        players=players,
        hands=hands,
        strategies=strategies,
        rules=rules,
        effects=effects,
        aim=aim,
        given=given,
        totals=totals,
        seed=seed,
        workers=workers,
        out=out,
        scheduler=scheduler,
        force=force,
        progress=progress,
    )
    return perform(spec)
