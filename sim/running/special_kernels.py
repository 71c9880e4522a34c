"""When a job is long enough to repay a kernel of its own, and which. All give the rows of the general one.

The general kernel is always at hand. It calls each strategy by its address, and reads the rules from tables.

    a linked batch     has the strategies compiled into it, and lacks the rules that none of the job's rule sets has
    folded rollouts    have their policy compiled into them, and one rule set's tables as constants
    folded rules       are a game's own code with such constants, and with its strategy if all who think have the same
    a folded batch     plays folded rules, and has the same constants
"""

import functools
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from simcards.sim.engine.game import Rules
from simcards.sim.engine.state import State
from simcards.sim.native import folding
from simcards.sim.native.calls import Addressed, Functions
from simcards.sim.running.lineup import Lineup, rule_tables

Kernel = TypeVar("Kernel", bound=Callable[..., Any])
Special = Callable[..., Any] | Functions | Addressed
# In hands of `random` at Eights. Compiling takes about as long as a fifth of these, which is what it then saves.
WORTH_COMPILING = 2_000_000
WORTH_LOADING = 100_000  # from the cache
_SMALLEST_PART = 1 / 400  # of WORTH_COMPILING. For less work, finding out which rules are unused would take too long
_WORK_OF_A_ROLLOUT = 3.0
_IN_ROLLOUTS = {"tracking": True, "only_winner": True}
_unused_so_far: dict[Hashable, frozenset[str]] = {}  # by the purpose of a linked kernel


@dataclass(eq=False)
class _Demand:
    """The work that one special kernel could do, and that kernel once there is one."""

    rules: Rules | None  # None for one that is only linked
    unused: frozenset[str] | None  # for such a one: the fields that are 0 under all the rules that it may play
    announced: float = 0.0
    done: float = 0.0
    kernel: Special | None = None
    has_looked: bool = False  # in the cache
    has_compiled: bool = False  # or tried to

    @property
    def work(self) -> float:
        return max(self.announced, self.done)

    @property
    def repays_compiling(self) -> bool:
        return self.work >= WORTH_COMPILING

    @property
    def is_due(self) -> bool:
        if self.kernel or self.has_compiled:
            return False
        return self.repays_compiling or (not self.has_looked and self.work >= WORTH_LOADING)

    def provide(self, make: Callable[[bool], Special | None]) -> None:
        """`make` is told whether it may compile. While a thread compiles, the others go on."""
        with folding.compiler_if_free() as is_free:
            if is_free and self.is_due:  # asked again, as another thread may just have made it
                may_compile = self.repays_compiling
                self.kernel = make(may_compile)
                self.has_looked, self.has_compiled = True, may_compile


@functools.lru_cache(maxsize=1024)
def _demand(purpose: Hashable, rules: Rules | None, unused: frozenset[str] | None = None) -> _Demand:
    return _Demand(rules, unused)


@functools.lru_cache(maxsize=1024)
def _unused_under(rules: Rules) -> frozenset[str]:
    return folding.always_zero({id(tables): tables for tables in rule_tables(rules).values()}.values())


def _codes(lineup: Lineup) -> tuple[str, ...]:
    """Seats and parameters are no part of a kernel, so every seating and setting shares it."""
    return tuple(sorted({player.code for player in lineup.players}))


def _work(lineup: Lineup, hands: int) -> float:
    thinks = not all(player.is_random for player in lineup.players)
    return hands * lineup.game.pace * (1.5 if thinks else 1.0)


def _purpose(lineup: Lineup, only_winner: bool) -> Hashable:
    return lineup.rules.state_kind, _codes(lineup), only_winner


def _note_unused_rules(lineup: Lineup, only_winner: bool, work: float) -> frozenset[str] | None:
    """What a linked kernel may lack, for this lineup and all before it. None if it gets no such kernel."""
    if lineup.game.engine.fold_rules or work < _SMALLEST_PART * WORTH_COMPILING:
        return None
    purpose, unused = _purpose(lineup, only_winner), _unused_under(lineup.rules)
    _unused_so_far[purpose] = unused & _unused_so_far.get(purpose, unused)
    return _unused_so_far[purpose]


def _thinkers(lineup: Lineup) -> tuple[Addressed, ...] | None:
    """The code of all players but `random`, if there is at most one and it can be built in."""
    codes = {player.code: player for player in lineup.players if not player.is_random}
    found = [player.machine_code(lineup.rules.state_kind) for player in codes.values()]
    return tuple(filter(None, found)) if len(found) <= 1 and all(found) else None


def _can_fold_rules(lineup: Lineup) -> bool:
    """Folded rules keep no beliefs."""
    keeps_beliefs = any(player.tracks for player in lineup.players)
    return bool(lineup.game.engine.fold_rules) and not lineup.game.runs_in_python and not keeps_beliefs


def _rules_demand(lineup: Lineup, thinkers: tuple[Addressed, ...] | None) -> _Demand:
    return _demand(("rules", thinkers and thinkers[0].address), lineup.rules)


def _batch_demand(lineup: Lineup, only_winner: bool, work: float) -> _Demand | None:
    rules, kind = lineup.rules, lineup.rules.state_kind
    if lineup.game.engine.fold_rules:
        return _demand(("batch", only_winner), rules) if _can_fold_rules(lineup) and not rules.given else None
    # A stand-in in Python has its strategy's code, and must not get its kernel.
    if not all(player.machine_code(kind) for player in lineup.players):
        return None
    unused = _note_unused_rules(lineup, only_winner, work)
    return None if unused is None else _demand(_purpose(lineup, only_winner), None, unused)


def _searches(lineup: Lineup) -> Iterator[tuple[int, _Demand, tuple[Addressed, Addressed]]]:
    """Each seat whose search can be folded, with its code and that of its policy."""
    if lineup.game.engine.fold_rules:
        return
    for seat, player in enumerate(lineup.players):
        if codes := player.search_code(lineup.rules.state_kind):
            yield seat, _demand(player.code, lineup.rules), codes


def _work_of_a_search(lineup: Lineup, seat: int, hands: int) -> float:
    return hands * lineup.game.pace * lineup.players[seat].cost


def announce(orders: Sequence[tuple[Lineup, range]]) -> None:
    """These hands of each lineup are still to be played, so a kernel can be made before the first."""
    for lineup, numbers in orders:  # a linked kernel must know all their rules first
        _note_unused_rules(lineup, lineup.only_winner, _work(lineup, len(numbers)))
    to_come: defaultdict[_Demand, float] = defaultdict(float)
    for lineup, numbers in orders:
        work = _work(lineup, len(numbers))
        if demand := _batch_demand(lineup, lineup.only_winner, work):
            to_come[demand] += work
        if _can_fold_rules(lineup):
            to_come[_rules_demand(lineup, _thinkers(lineup))] += work
        for seat, demand, _ in _searches(lineup):
            to_come[demand] += _work_of_a_search(lineup, seat, len(numbers))
    for demand, work in to_come.items():
        demand.announced = max(demand.announced, demand.done + work)


def _known(demand: _Demand, flags: Mapping[str, bool], callees: Sequence[Addressed]) -> folding.JobConstants:
    if not demand.rules:
        return folding.JobConstants({}, flags, callees, demand.unused or frozenset())
    links = dict(rule_tables(demand.rules))
    if len({id(tables) for tables in links.values()}) > 1:
        del links["rules"]  # it changes in the course of a hand
    return folding.JobConstants(links, flags, callees, _unused_under(demand.rules))


def _seat_the_best_searches(lineup: Lineup, state: State, hands: int) -> None:
    for seat, demand, (search, policy) in _searches(lineup):
        demand.done += _work_of_a_search(lineup, seat, hands)
        if demand.is_due:
            known = _known(demand, _IN_ROLLOUTS, [policy])
            demand.provide(functools.partial(folding.folded_callee, search, known, caller="roll_out"))
        if isinstance(demand.kernel, Addressed):
            state.seats[seat].address = demand.kernel.address


def use_the_best_rules(lineup: Lineup, state: State, hands: int) -> None:
    """Where the machine calls the rules by their address: link `state` to the fastest for so many hands."""
    fold_rules = lineup.game.engine.fold_rules
    if not fold_rules or state.tracking or not _can_fold_rules(lineup):
        return
    thinkers = _thinkers(lineup)
    seats = [state.seats[seat] for seat in range(lineup.rules.players)]
    if {seat.address for seat in seats if not seat.is_random} != {code.address for code in thinkers or ()}:
        thinkers = None  # other code has taken a seat
    demand = _rules_demand(lineup, thinkers)
    demand.done += _work(lineup, hands)
    if demand.is_due:
        demand.provide(functools.partial(fold_rules, state, thinkers))
    if isinstance(demand.kernel, Functions):
        state.effects = demand.kernel


def _linked_strategies(lineup: Lineup) -> list[Addressed]:
    if lineup.game.engine.fold_rules:  # then the rules ask them, and not the batch
        return []
    by_code = {player.code: player.machine_code(lineup.rules.state_kind) for player in lineup.players}
    return [callee for name in _codes(lineup) if (callee := by_code[name])]


def best_kernel(general: Kernel, arguments: Sequence[object], lineup: Lineup, state: State, hands: int) -> Kernel:
    """For this call of the general kernel of a batch. For a special one, `state` is changed to suit it."""
    if not hands or (state.tracking and lineup.game.engine.fold_rules):
        return general
    use_the_best_rules(lineup, state, hands)
    _seat_the_best_searches(lineup, state, hands)
    demand = _batch_demand(lineup, state.position.only_winner, _work(lineup, hands))
    if not demand:
        return general
    demand.done += _work(lineup, hands)
    if demand.is_due:
        flags = {"tracking": state.tracking, "only_winner": state.position.only_winner}
        known = _known(demand, flags, _linked_strategies(lineup))
        demand.provide(functools.partial(folding.folded, general, arguments, known))
    if demand.kernel and not lineup.game.engine.fold_rules:
        for seat, player in enumerate(lineup.players):
            state.seats[seat].address = _codes(lineup).index(player.code)
    return cast(Kernel, demand.kernel or general)


def best_for_rollouts(general: Kernel, arguments: Sequence[object], lineup: Lineup, rollouts: int) -> Kernel:
    """For this call of an entry that plays so many rollouts, with the strategy of seat 0 as their policy."""
    player = lineup.players[0]
    policy = player.machine_code(lineup.rules.state_kind)
    if not policy:
        return general
    demand = _demand((general, player.code), lineup.rules)
    demand.done += rollouts * lineup.game.pace * _WORK_OF_A_ROLLOUT
    if demand.is_due:
        demand.provide(functools.partial(folding.folded, general, arguments, _known(demand, _IN_ROLLOUTS, [policy])))
    return cast(Kernel, demand.kernel or general)
