"""From a class, or a file, to a game that can be played."""

import dis
import functools
import inspect
import re
from collections.abc import Callable
from pathlib import Path
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any, cast

from simcards.sim.engine.columns import HAND_COLUMNS, SEAT_COLUMNS
from simcards.sim.engine.game import LEARNT, Engine, GameType, Rules
from simcards.sim.engine.game_metrics import CHOICES, OF_EVERY_GAME, SKILL, STALLED
from simcards.sim.engine.given_deals import given_cards
from simcards.sim.engine.state import State
from simcards.sim.kit import checking, unseated
from simcards.sim.kit.charting import charting_for
from simcards.sim.kit.decisions import ASKED_BY, KitDecisions, language_of
from simcards.sim.kit.deck import Face
from simcards.sim.kit.description import Description, TallyFacts
from simcards.sim.kit.features import KitFeatures
from simcards.sim.kit.game import OWN_HAND_COLUMNS, OWN_SEAT_COLUMNS, KitGame
from simcards.sim.kit.game_source import GameSource
from simcards.sim.kit.language.game import Game
from simcards.sim.kit.limits import MOST_CARDS
from simcards.sim.kit.lint import lint_game
from simcards.sim.kit.notation import KitNotation
from simcards.sim.kit.program import Program
from simcards.sim.kit.routes import routes_of
from simcards.sim.kit.table import machine, observing
from simcards.sim.kit.table.following import SUCCESSION
from simcards.sim.kit.table.reviewing import PROBES
from simcards.sim.kit.table.sampler import sampler
from simcards.sim.kit.table.state import BROKEN, MOST_GUESSES, KitState, KitTables
from simcards.sim.kit.tables import tables_of, zones_of
from simcards.sim.kit.taking import taking_for
from simcards.sim.kit.written_numbers import may_score_fractions
from simcards.sim.native.jit import compile_for
from simcards.sim.native.shared_kernels import compile_shared_kernels
from simcards.sim.support.errors import SimcardsError, option, suggest
from simcards.sim.support.files_read import is_file
from simcards.sim.support.shell import NO_FILE
from simcards.sim.user_code.loading import run_file
from simcards.sim.user_code.sources import Texts

_METRICS = [metric.name for metric in (*OF_EVERY_GAME, SKILL, CHOICES, STALLED)]
_TAKEN = {"hand", "seat", "strategy", *HAND_COLUMNS, *OWN_HAND_COLUMNS, *SEAT_COLUMNS, *OWN_SEAT_COLUMNS, *_METRICS}
_USUAL_TARGET, _USUAL_WINS = 100, 5  # of a match


def _file_of(cls: type[Game]) -> str:
    return Path(next(reversed(cls._lines), NO_FILE)).name


def _ignores_its_seat(turn: CodeType) -> bool:
    locals_read = [one.argval for one in dis.get_instructions(turn) if "_FAST" in one.opname]
    names = {name for read in locals_read for name in (read if isinstance(read, tuple) else [read])}  # two at once
    return turn.co_argcount == 2 and turn.co_varnames[1] not in {*names, *turn.co_cellvars}


def _describe(game_source: GameSource) -> Description:
    cls = game_source.cls
    heading, plan = cls._heading, cls._plan
    words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|_", " ", cls.__name__).split()
    has_score = game_source.uses("score")
    has_choices = any(game_source.calls_on(*methods) for methods in ASKED_BY.values())
    usual_target = _USUAL_TARGET if has_score else _USUAL_WINS
    has_rivals = heading.teams != 1 and heading.seats[-1] > 1
    for name in plan.tallies.keys() & _TAKEN:
        raise SimcardsError(f"A tally cannot be called '{name}', which is a column already. Call it something else.")
    if "max_turns" in plan.options:
        raise SimcardsError("Every game has the key play.max_turns. Call your option something else.")
    return Description(
        name="-".join(words).lower(),
        title=heading.title or " ".join(words),
        rule_book=next((inspect.cleandoc(one.__doc__) for one in cls.__mro__[:-2] if one.__doc__), ""),
        turn_is=heading.turn_is,
        unit=heading.unit,
        fewest_players=heading.seats[0],
        most_players=heading.seats[-1],
        usual_players=heading.usual_players,
        teams=heading.teams,
        best=heading.best,
        aim=heading.aim,
        match_to=heading.match_to or (usual_target if has_rivals else 0),
        deck=heading.deck,
        options=tuple(option.facts(heading.seats, heading.usual_players) for option in plan.options.values()),
        tallies=tuple(TallyFacts(name, tally.meaning, bool(tally.axes)) for name, tally in plan.tallies.items()),
        has_score=has_score,
        has_places=game_source.uses("go_out", "drop_out") and heading.seats[-1] > 2 and has_rivals,
        reference=(heading.reference or LEARNT) if has_choices else "",
        tells_suits_apart=game_source.uses("suit", "of_suit", "name", "named", *game_source.vocabulary.attributes)
        or any(printing.name in game_source.vocabulary.in_code for printing in heading.deck),
        first_varies=game_source.uses("next", "go_out", "drop_out", "sit_out", within="setup"),
        source="" if cls.__module__.startswith("simcards.sim.games.") else game_source.source,
        file=_file_of(cls),
        table_sizes=heading.seats if len(heading.seats) <= heading.seats[-1] - heading.seats[0] else (),
        is_played_in_matches=plan.has_lasting_parts or game_source.calls_on("hand_number", "totals", "match_to"),
        has_fractions=may_score_fractions(game_source),
        packs_option=heading.packs,
        ignores_whose_turn=_ignores_its_seat(cls.turn.__code__) and not game_source.calls_on("next"),
    )


@functools.lru_cache(maxsize=1024)
def _cost_of(rules: Rules) -> unseated.Cost:
    return unseated.cost_of(cast(PlayableGame, rules.game).program, rules)


class PlayableGame(KitGame):
    """One that has its code, where that of a stored run has only its description."""

    def __init__(self, description: Description, game_source: GameSource) -> None:
        super().__init__(description)
        self.game_source = game_source
        self.program = Program(game_source, description.title)

    def __reduce__(self) -> tuple[Callable[..., KitGame], tuple[object, ...]]:  # type: ignore[override]
        return game_from_class, (self.game_source.cls, self.game_source.texts)

    @property
    def machine_name(self) -> str:
        return f"kit{self.game_source.bits}"

    @property
    def obstacles(self) -> list[str]:
        return list(map(str, self.program.obstacles))

    def link(self, state: State, for_compiled_code: bool) -> None:
        self.program.link(cast(KitState, state), for_compiled_code)

    def problems(self, rules: Rules) -> list[str]:
        cards, room = len(self.deck(rules)) if rules.card_keys_set else 0, self.game_source.room
        if cards <= room:
            return super().problems(rules)
        mend = "Take some out." if room >= MOST_CARDS else "For more, change the copies in the game's own deck."
        return [f"These copies make {cards:,} cards, and {self.title} has room for {room}. {mend}"]

    def given_problem(self, rules: Rules) -> str:
        return GameType.given_problem(self, rules)

    def link_for_telling(self, state: State) -> None:
        self.program.telling.link(cast(KitState, state), for_compiled_code=True)

    def try_out(self, rules: Rules) -> None:
        if self.is_own:
            checking.check_quickly(self.program, rules)

    def explain_failure(self, new_state: Callable[[], State], seed: int, hand: int) -> str | None:
        return checking.explain_failure(self.program, cast(KitState, new_state()), seed, hand)

    def machine_compiler(self) -> Callable[[], GameType]:
        return functools.partial(_compile_the_machine, self.game_source.bits)

    @functools.cached_property
    def _usual_cost(self) -> unseated.Cost:
        return _cost_of(Rules(self, self.name, self.title, "", self.usual_players, self.defaults))

    @property
    def pace(self) -> int:  # type: ignore[override]
        return round(self._usual_cost.hand)

    @property
    def rollout_cost(self) -> float:  # type: ignore[override]
        return self._usual_cost.rollout

    def slowness(self, rules: Rules) -> int:
        return max(1, round(_cost_of(rules).hand / self._usual_cost.hand))

    def _keep_trail(self, state: KitState, seat: int) -> None:
        """To foresee one step, a seat needs neither guesses nor clues."""
        only_foresees = state.seats[seat].foresees and not state.seats[seat].rollout_policy
        probes = PROBES if self.is_own else 0  # the built-in games give no clues, as a test shows
        state.keep_trail(
            seat, self.program.new_trail(0, 0) if only_foresees else self.program.new_trail(MOST_GUESSES, probes)
        )

    def load_engine(self) -> Engine[State]:
        game_source = self.game_source

        @functools.lru_cache(maxsize=8)
        def notation(rules: Rules) -> KitNotation:
            return KitNotation(rules, game_source, self)

        def tables(rules: Rules) -> KitTables:
            return tables_of(rules, self, game_source)

        observer = SimpleNamespace(
            observe=observing.observe, allows=observing.allows, actions=lambda rules: notation(rules).actions()
        )
        return Engine(
            game_source.state_kind,
            lambda rules: {"rules": tables(rules)},
            machine,
            KitDecisions(game_source),
            notation,
            functools.partial(given_cards, find_routes=functools.partial(routes_of, self.program)),
            standing=None,
            observer=cast(Any, observer) if self.reference else None,
            features=KitFeatures(game_source) if self.reference else None,
            sampler=sampler(self._keep_trail) if self.reference else None,
            language=language_of(game_source),
            charting=charting_for(game_source),
            taking=taking_for(self, game_source) if self.reference else None,
            succession=SUCCESSION,
            zones=lambda rules: zones_of(tables(rules), game_source.cls._plan),
            fold_rules=lambda state, thinkers, may_compile: self.program.folded(state.rules, thinkers, may_compile),
            broken=1 << BROKEN,
        ).general()


def _compile_the_machine(bits: int) -> GameType:
    """It depends only on the size of the state, so the simplest game of that size stands in for any."""

    class Simplest(Game, players=2, deck=[Face("card", min(MOST_CARDS, bits * 3 // 4))]):
        def turn(self, seat: int) -> None:
            self.end()

    game = game_from_class(Simplest)
    compile_shared_kernels(game.game_source.state_kind)
    compile_for(unseated.play_compiled, game.game_source.state_kind(), 0, 0)
    return game


def is_game_class(value: object) -> bool:
    return isinstance(value, type) and issubclass(value, Game) and value is not Game


def game_from_class(cls: type, texts: Texts | None = None) -> PlayableGame:
    """As the class and its helpers are now."""
    if not issubclass(cls, Game) or not hasattr(cls, "_heading"):
        raise SimcardsError(f"{cls.__name__} is no game. Begin it as `class {cls.__name__}(Game, players=4):`.")
    try:
        game_source = GameSource(cls, texts)
        description = _describe(game_source)
    except SimcardsError as error:
        raise SimcardsError(f"{_file_of(cls)}: {error}") from None
    lint_game(game_source)
    return PlayableGame(description, game_source)


def classes_in(module: ModuleType) -> dict[str, type]:
    """The games that a file declares itself."""
    found = {name: value for name, value in vars(module).items() if is_game_class(value)}
    return {name: cls for name, cls in found.items() if cls.__module__ == module.__name__}


def game_from_file(path: Path, name: str) -> PlayableGame:
    if not is_file(path):
        raise SimcardsError(f"There is no file {path}. `simcards new {path}` writes a game to start from.")
    classes = classes_in(run_file(path))
    if not classes:
        raise SimcardsError(
            f"{path} has no game. Begin one as `class MyGame(Game, players=4):`; see docs/kit.md. "
            f"If it holds a strategy, give it as {option('strategy')} {path}:NAME, and it is checked as it first plays."
        )
    if not name and len(classes) > 1:
        raise SimcardsError(f"{path} has the games {', '.join(classes)}. Name one, as in {path}:{[*classes][-1]}.")
    if name and name not in classes:
        raise SimcardsError(f"{path} has no game '{name}'. {suggest(name, classes)}")
    return game_from_class(classes[name or next(iter(classes))])
