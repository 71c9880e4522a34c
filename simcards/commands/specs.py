"""The options of each command that plays hands.

The command line offers every spec here, and `registry.py` says what runs it.
"""

import os
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Annotated, TypeAlias

from simcards.commands.options import CliFlag, Form, OneVariant, OwnMetrics, Seating, Spec, Variant, strategies_flag

if TYPE_CHECKING:
    from simcards.sim.engine.charting import OfAView
    from simcards.strategies.catalogue import Named, Strategies

METHODS = ("remove", "add", "shapley")
GoodPlay: TypeAlias = Annotated[
    bool, CliFlag("Seat `learnt` at the table, as a game of the kit does unasked.", form=Form.SWITCH)
]


class _DefaultCount(int):
    """It can be told from the same number that was given."""


class _DefaultShare(float):
    """The same."""


USUAL_CHANGES = _DefaultCount(3)
USUAL_MARGIN = _DefaultShare(0.005)


@dataclass(frozen=True, kw_only=True)
class CompareSpec(Spec):
    """What kind of game a variant is, who wins, and what each rule does.

    Given several variants, it sets the first beside the others in place of the usual versions.
    """

    command = "compare"
    hands_help = "Hands of the variant itself; all else scales with it. Default: 1M."
    in_python = "The result has `hands` and `seats`, and the tables `variants`, `strategies` and `impact`."

    strategies: Seating = None
    ladder: Annotated[
        bool, CliFlag("Add wins against the search budget. This takes some minutes.", form=Form.SWITCH)
    ] = False
    learn: GoodPlay = False
    metrics: OwnMetrics = None


@dataclass(frozen=True)
class RunSpec(Spec):
    """Play hands and store them as Parquet.

    The same command goes on after a crash, and a larger --hands extends a run.
    """

    command = "run"
    hands_help = "Default: 100,000."
    lacks = ("precision",)

    variant: OneVariant
    _: KW_ONLY
    strategies: Seating = None
    totals: Annotated[
        bool, CliFlag("Keep only the summed tables, so that any number of hands fits.", form=Form.SWITCH)
    ] = False


@dataclass(frozen=True)
class ImpactSpec(Spec):
    """What each rule does: removed, added, and as a share of a gap."""

    command = "impact"
    hands_help = "Hands for each game that is compared. Default: 100,000 in Eights."
    in_python = "The result has the tables `impact` and `interactions`."

    variant: OneVariant
    _: KW_ONLY
    strategies: Seating = None
    against: Annotated[
        Variant | None, CliFlag("The baseline for shapley. Default: plain, or the game's own.", "VARIANT")
    ] = None
    methods: Annotated[
        str | Sequence[str], CliFlag("remove, add or shapley. Repeatable. Default: all.", form=Form.MANY)
    ] = METHODS
    metrics: OwnMetrics = None


@dataclass(frozen=True)
class ExploreSpec(Spec):
    """Play every combination of some house rules, and try them on one page."""

    command = "explore"
    hands_help = "Hands for each combination. Default: up to 200,000, and fewer with many switches."
    in_python = "The result has the tables `explore`, `differences` and `refused`."

    variant: OneVariant
    switches: Annotated[
        str | Sequence[str],
        CliFlag("A house rule, or KEY=VALUE. Up to eight. Default: some that fit the variant.", "RULE", form=Form.MANY),
    ] = ()
    _: KW_ONLY
    strategies: Seating = None
    metrics: OwnMetrics = None


@dataclass(frozen=True)
class BalanceSpec(Spec):
    """How many cards to deal to each member of a family, so that all win about equally often."""

    command = "balance"
    lacks = ("aim",)
    hands_help = "Hands for the final check; the search scales with it. Default: 600,000."
    in_python = "`family` maps each name to a strategy. The result has the table `balance`."

    variant: OneVariant
    family: Annotated[
        Mapping[str, "Named"],
        CliFlag(
            "A person, and the strategy that stands for him: beginner, casual, expert or any other. Repeatable.",
            "NAME=STRATEGY",
            form=Form.PAIRS,
            example="child=beginner",
        ),
    ]


@dataclass(frozen=True)
class _OfAFile:
    """As a spec's last base, it puts the file before the variant."""

    path: Annotated[str | os.PathLike[str], CliFlag(form=Form.ARGUMENT)]


@dataclass(frozen=True)
class LuckSpec(Spec, _OfAFile):
    """Could the wins on a score sheet be luck?

    PATH is a CSV or xlsx file. It has a row for each game, with a column `winner` or a column of points for each
    person; or a row for each player and game. The columns `began` and `players` are optional.
    """

    command = "luck"
    lacks = ("precision", "aim", "given")
    libraries = ("numpy",)
    hands_help = "Hands that measure what it is worth to begin. Default: 200,000 in Eights."
    in_python = "The result has the tables `luck`, `edges`, `games` and `needed`."

    variant: OneVariant
    _: KW_ONLY
    people: Annotated[
        str | Sequence[str] | None,
        CliFlag("Who played, with commas: Kim,Dad. Default: read from the sheet.", "NAMES", form=Form.MANY),
    ] = None
    best: Annotated[str | None, CliFlag("lowest or highest: which points win. Default: as the variant scores.")] = None
    strategy: Annotated[
        "Named | None", CliFlag("Who plays those hands. Default: random, or learnt in the kit.", "NAME")
    ] = None


@dataclass(frozen=True)
class CardsSpec(Spec):
    """What each card is worth to be dealt or to take, what becomes of it, and what it should cost."""

    command = "cards"
    writes = ("fair-prices.csv",)
    hands_help = "Default: 500,000 in Eights."
    in_python = "The result has the table `cards`. With `price` it also has `prices` and `repriced`."

    variant: OneVariant
    _: KW_ONLY
    strategies: Seating = None
    learn: GoodPlay = False
    price: Annotated[str | None, CliFlag("Find each card's fair value of this attribute, such as cost.", "NAME")] = None


@dataclass(frozen=True)
class SweepSpec(Spec):
    """The metrics over table sizes, rule keys or strategy parameters."""

    command = "sweep"
    hands_help = "Hands for each point. Default: 100,000."
    in_python = '`over` maps each key to a list of values, or to text like "2..8". The result has the table `sweep`.'

    variant: OneVariant
    strategies: Annotated[
        "Strategies", strategies_flag("One for all seats, one for each, or one for seat 0 and one for the rest.")
    ] = field(default=None, kw_only=True)
    over: Annotated[
        Mapping[str, object],
        CliFlag(
            "players=2..8, cards.A.draw=1,2,4 or bluffer.lie=0..1:0.25. Repeatable.",
            "KEY=VALUES",
            form=Form.PAIRS,
            example="players=2..8",
        ),
    ]
    metrics: OwnMetrics = field(default=None, kw_only=True)


@dataclass(frozen=True, kw_only=True)
class TournamentSpec(Spec):
    """Rate strategies against each other, in every seating."""

    command = "tournament"
    hands_help = "Hands for each pair of strategies. Default: 200,000 in Eights."
    in_python = "The result has `standings`, and the tables `ratings` and `invasion`."

    strategies: Annotated[
        "Strategies", strategies_flag("The entrants, with commas. Default: all of the game's usual ones.")
    ] = None


@dataclass(frozen=True)
class DuelSpec(Spec):
    """Is strategy A better than B? Plays until it can say."""

    command = "duel"
    hands_help = "The most hands to play for the verdict. Default: 10M in Eights."
    in_python = (
        "The result has `hands_played`, the table `duel`, and `verdict`: "
        "`better`, `worse`, `within` (the margin), or `undecided` if `hands` ran out first."
    )

    variant: OneVariant
    a: Annotated["Named", CliFlag(form=Form.ARGUMENT)]
    b: Annotated["Named", CliFlag(form=Form.ARGUMENT)]
    _: KW_ONLY
    margin: Annotated[
        float, CliFlag("A lead too small to matter. Points default to a hundredth of their spread.", kind=float)
    ] = USUAL_MARGIN


@dataclass(frozen=True)
class MatchSpec(Spec):
    """Whole matches, to a score or of so many hands.

    With --bankroll, or in a game without rivals, it tells what an evening brings.
    """

    command = "match"
    hands_help = "About how many hands the matches add up to. Default: 2M in Eights."
    in_python = "The result has the tables `match` and `nine_in_ten`; for an evening, `evening`, `spread` and `ruin`."

    variant: OneVariant
    _: KW_ONLY
    strategies: Annotated[
        "Strategies",
        strategies_flag(
            "One for each seat; in a game for one, any to try in turn. "
            "Default: the reference player against random players."
        ),
    ] = None
    to: Annotated[
        int | None, CliFlag("A match ends when a player has this score. Default: match.target in Eights.", kind=int)
    ] = None
    rounds: Annotated[
        int | None,
        CliFlag("In place of --to: hands in a match. Default for an evening: 100 for points, else 10.", kind=int),
    ] = None
    bankroll: Annotated[
        float | None, CliFlag("What a player can lose in an evening. It gives the chance of ruin.", "N", kind=float)
    ] = None


@dataclass(frozen=True)
class TuneSpec(Spec):
    """Find the best parameters for a strategy, and tips from them."""

    command = "tune"
    writes = ("tuned.toml",)
    libraries = ("cma", "numpy")
    hands_help = "Hands for each candidate. Default: 32,000 in Eights."
    in_python = "The result has `strategy`, the tuned player, and the tables `tuning`, `parameters` and `tips`."

    variant: OneVariant
    strategy: Annotated[
        "Named | None", CliFlag("The strategy to tune. Default: weighted, bluffer or memory.", "NAME")
    ] = None
    _: KW_ONLY
    against: Annotated["Named | None", CliFlag("Its opponents. Default: the reference player.", "NAME")] = None
    generations: Annotated[int, CliFlag("Rounds of the search.", kind=int)] = 36


@dataclass(frozen=True)
class LearnSpec(Spec):
    """Train a player by self-play, and tell its habits.

    The same command goes on after a crash.
    """

    command = "learn"
    writes = ("learnt.toml", "habits.toml")
    lacks = ("precision", "aim")
    libraries = ("numba", "numpy")
    hands_help = "Hands of training. Default: as many as take about two minutes on two cores."
    in_python = (
        "The result has `strategy`, the learnt player, `with_habits`, and the tables `learning`, `curve` and `habits`."
    )

    variant: OneVariant


@dataclass(frozen=True)
class ExploitSpec(Spec):
    """How beatable is a strategy? Trains a reply to a table of it."""

    command = "exploit"
    writes = ("reply.toml", "habits.toml")
    lacks = ("precision", "aim")
    libraries = ("numba", "numpy")
    hands_help = LearnSpec.hands_help
    in_python = "The result has `strategy`, the reply, `with_habits`, and the tables `exploit`, `curve` and `habits`."

    variant: OneVariant
    strategy: Annotated["Named", CliFlag(form=Form.ARGUMENT)]


@dataclass(frozen=True)
class DesignSpec(Spec):
    """Search for rules that give the game you want."""

    command = "design"
    writes = tuple(f"design-{rank}.toml" for rank in range(1, 6))
    libraries = ("numpy",)
    hands_help = "Hands for each variant tried. Default: 100,000 in Eights."
    in_python = (
        "The result has the tables `design` (the finalists) and `trials`. With `out`, each finalist is a file there."
    )

    variant: OneVariant
    _: KW_ONLY
    strategies: Seating = None
    want: Annotated[
        str | Sequence[str], CliFlag('Such as "turns<=45" or "cards.A.worth<=3%". Repeatable.', "WISH", form=Form.MANY)
    ] = ()
    maximise: Annotated[
        str | None, CliFlag("What to make as large as the wishes allow.", "METRIC", alias="--maximize")
    ] = None
    minimise: Annotated[str | None, CliFlag("What to make as small.", "METRIC", alias="--minimize")] = None
    keep: Annotated[
        str | Sequence[str],
        CliFlag("Protect a key, a card (cards.8) or a table (deck). Repeatable.", "KEY", form=Form.MANY),
    ] = ()
    vary: Annotated[
        Mapping[str, object] | None,
        CliFlag(
            "Search these keys and no others, as in cards.A.draw=1..6. Repeatable.",
            "KEY=VALUES",
            form=Form.PAIRS,
            example="cards.A.draw=1..6",
        ),
    ] = None
    changes: Annotated[
        int, CliFlag("The most changes to the variant. Without it, --vary may change all its keys.", kind=int)
    ] = USUAL_CHANGES
    trials: Annotated[int, CliFlag("Variants to try.", kind=int)] = 300
    metrics: OwnMetrics = None


@dataclass(frozen=True)
class AdviseSpec(Spec):
    """Rank the moves that you can make in a position.

    Give your --hand and your --seat, what else you have seen with --given, and the --moves so far. In Eights you can
    instead describe the table as it is now, with --top and --others.
    """

    command = "advise"
    hands_help = "Deals of the unseen cards. Default: 40,000, or as many as take about five seconds."
    in_python = "The result has the tables `advice` and `regret`."

    variant: OneVariant
    _: KW_ONLY
    hand: Annotated[
        str | Sequence[str],
        CliFlag('Your cards, such as "AH 8S 3H". With --moves: all that you were dealt or drew.', "CARDS"),
    ] = ()
    seat: Annotated[int, CliFlag("Yours, from 0 on the dealer's left.", kind=int)] = 0
    moves: Annotated[
        str | Sequence[str],
        CliFlag("All moves so far, with commas: 2,1,pass,AH. Write ? for one that you did not see."),
    ] = ()
    top: Annotated[str | None, CliFlag("In Eights: the top card of the pile.", "CARD")] = None
    others: Annotated[
        str | Sequence[int] | None, CliFlag("The other hands' sizes, from the next player on: 2,6,4.", "SIZES")
    ] = None
    suit: Annotated[str | None, CliFlag("The suit in force, if one was named.")] = None
    debt: Annotated[int, CliFlag("Cards that you owe.", kind=int)] = 0
    played: Annotated[str | Sequence[str], CliFlag("The cards under the top card, oldest first.", "CARDS")] = ()
    strategy: Annotated[
        "Named | None",
        CliFlag("Who plays on in every seat, such as learnt.toml. Default: the reference player.", "NAME"),
    ] = None


@dataclass(frozen=True)
class ChartSpec(Spec):
    """Find the best strategy that looks only at a few things, as a chart to print.

    It covers choices of a word, a number, or yes and no, in games of the kit.
    """

    command = "chart"
    writes = ("chart.toml",)
    lacks = ("precision",)
    libraries = ("numba", "numpy")
    hands_help = "Hands in all, with those that are played again. Default: as many as take about a minute."
    in_python = "The result has `strategy`, which follows the chart, and the tables `chart` and `strength`."

    variant: OneVariant
    by: Annotated[
        "str | OfAView | Sequence[str | OfAView] | None",
        CliFlag(
            "What it may look at: the game's numbers or methods, or functions of a view, as my.py:trumps. "
            "With commas, or repeated. Default: the game's usual ones.",
            "NAMES",
            form=Form.MANY,
        ),
    ] = None
    _: KW_ONLY
    strategy: Annotated[
        "Named | None", CliFlag("Makes all other choices, and plays the other seats. Default: the reference.", "NAME")
    ] = None
    of: Annotated["Named | None", CliFlag("Show what this strategy does, in place of what is best.", "NAME")] = None


SPECS = {spec.command: spec for spec in Spec.__subclasses__()}
