"""Every claim of every page, on random rules and lineups. A new command or game joins by being registered."""

import contextlib
import random
import shlex
from dataclasses import replace

import pandas as pd
import pytest
from claim_checker import Folder, faults, holds, unbacked
from helpers import ROOT, lineup_of, one_in
from random_rules import BASES, KIT, random_rules, short_name

import simcards
from simcards import SimcardsError
from simcards.commands.registry import COMMANDS
from simcards.reports.claims.said import Said
from simcards.sim.running.hand import Hand
from simcards.sim.running.lineup import new_state
from simcards.strategies.catalogue import default_set, find
from simcards.strategies.definition import labelled

ROUNDS = 3
HANDS = (7, 300, 3000, 14)
CHARTED = ("flip-7", "blackjack", "euchre", "oh-hell", "leduc-poker")
NEED_CHOICES = ("tournament", "duel", "tune", "learn", "exploit", "advise", "chart")


def swept(lineup, chance):
    rules = lineup.rules
    sizes = [size for size in range(2, 9) if replace(rules, players=size).is_valid and size in rules.game.seats]
    return {"players": sizes[:4]} if len(sizes) > 1 and chance.random() < 0.6 else {"play.max_turns": [40, 80, 150]}


def position(lineup, chance):
    cards = lineup.rules.cards
    faces = [face for face in set(lineup.game.deck(lineup.rules)) if not cards.is_joker(face)]
    top, *hand = chance.sample(sorted(faces), min(4, len(faces)))
    others = [chance.randint(1, 3) for _ in lineup.players[1:]]
    return {"hand": cards.as_text(hand), "top": cards.code(top), "others": others}


def first_position(lineup):
    """What the first seat that has a choice sees of an ordinary deal."""
    hand = Hand(lineup.rules, new_state(lineup.rules))
    hand.deal(0, 0)
    while list(hand.moves()) == ["go on"]:
        hand.apply(hand.moves()["go on"])
    return {"seat": hand.turn, "hand": lineup.rules.cards.as_text(hand.cards()[hand.turn])}


def score_sheet(lineup, chance):
    people = list("abcdef"[: lineup.rules.players])
    skills = [chance.choice([1, 1, 4]) for _ in people]
    games = [
        (*chance.choices(people, skills), chance.choice([*people, ""])) for _ in range(chance.choice([2, 30, 300]))
    ]
    pd.DataFrame(games, columns=["winner", "began"]).to_csv("games.csv", index=False)
    return "games.csv"


def arguments_for(command, lineup, chance, turn):
    """By the name of an option, whichever command has it. A command's other options keep their defaults.

    The aims take turns.
    """
    names = [player.label for player in default_set(lineup.game)]
    if lineup.game.reference == "learnt":
        names.append("learnt")
        names.append(labelled(find("search(rollouts=4)", lineup.game).strategy, "hasty"))
    first, second = chance.choice(names), chance.choice(names)
    mixed = [chance.choice(names) for _ in lineup.players]
    to_sweep = [first, second] if lineup.rules.has_rivals else [first]
    values = {
        "strategies": {"sweep": to_sweep, "tournament": names[:3]}.get(command, chance.choice([None, mixed])),
        "strategy": first if command == "exploit" else None,
        "a": first,
        "b": second,
        "over": swept(lineup, chance),
        "family": dict(zip("abcdef", mixed, strict=False)),
        "methods": chance.choice(["remove", "add", "shapley"]),
        "want": "turns<=40",
        "minimise": chance.choice([None, "turns", "first_seat_edge" if lineup.rules.has_rivals else "win"]),
        "trials": 5,
        "generations": 1,
        "rounds": chance.choice([1, 3]),
    }
    values["aim"] = lineup.game.aims(lineup.rules)[turn % len(lineup.game.aims(lineup.rules))]
    if command == "advise":
        values |= position(lineup, chance) if lineup.game.engine.adviser else first_position(lineup)
        values["aim"] = None if lineup.game.engine.adviser else values["aim"]
    if command == "chart" and lineup.game.engine.charting:
        values["by"] = None if lineup.game.engine.charting.usual else ["seat", "turns"]
        values["of"] = chance.choice([None, "random"])
    values |= {"path": score_sheet(lineup, chance), "vary": chance.choice([None, {"play.max_turns": [40, 80, 150]}])}
    return {name: value for name, value in values.items() if name in COMMANDS[command].spec.options()}


def refusal_of(command, rules):
    """The words with which a command must refuse a game that lacks what it needs."""
    game = rules.game
    if command in NEED_CHOICES and not game.reference:
        return "Nobody has a choice to make"
    if command == "chart" and not game.engine.charting:
        return "A chart covers choices of a word"
    if command == "balance" and not game.handicaps:
        return "Pick a variant of Eights"
    if command in ("exploit", "luck") and not rules.has_rivals:
        return "has no rivals"
    if command == "luck" and game.teams(rules):
        return "compares single players"
    return ""


def rules_for(command, rules):
    if command == "impact":  # its cost grows with the square of the rules
        return {key: value for key, value in rules.items() if not key.startswith(("cards.", "two_players."))}
    if command in ("balance", "luck"):  # they compare single players under the same rules
        by_seat = [key for key in ("deal.cards", "lapses.forget") if isinstance(rules.get(key), (list, tuple))]
        return {key: rules[key][0] if key in by_seat else rules[key] for key in rules if key != "play.teams"}
    return rules


def check(command, base, seed, hands):
    chance = random.Random(f"{command} {short_name(base)} {seed}")
    players, rules = random_rules(base, chance, most_players=6)
    rules = rules_for(command, rules)
    lineup = lineup_of(base, players=players, rules=rules)
    arguments = arguments_for(command, lineup, chance, seed + seed // ROUNDS + len(command))
    if command == "explore" and (seed % ROUNDS != 1 or base in KIT):  # or else it picks its own
        arguments["switches"] = ["play.max_turns=40"]
    function = simcards.simulate if command == "run" else getattr(simcards, command)
    refusal = refusal_of(command, lineup.rules)
    with pytest.raises(SimcardsError, match=refusal) if refusal else contextlib.nullcontext():
        function(variant=base, players=players, rules=rules, seed=seed, hands=hands, out="r", **arguments)
    assert refusal or faults("r") == []


def case(command, base, seed, is_always_run):
    marks = [] if is_always_run else [pytest.mark.thorough]
    return pytest.param(command, base, seed, marks=marks, id=f"{command}-{short_name(base)}-{seed}")


def written_cases():
    """Each command meets each game in some rounds. With Eights and two of the others, one round is always run."""
    for turn, command in enumerate(COMMANDS):
        for place, base in enumerate(BASES):
            is_met = base == "plain" or (turn + place) % 2 == 1
            for round_ in range(ROUNDS):
                yield case(command, base, ROUNDS * place + round_, is_met and round_ == (turn + place) % ROUNDS)


def kit_cases():
    """Each game gets `run`, `compare` and three of the other commands, in turn. Two of the five are always run."""
    others = [
        command for command in COMMANDS if command not in ("run", "compare", "advise", "balance", "chart", "tune")
    ]
    for place, base in enumerate(KIT):
        commands = [others[(3 * place + step) % len(others)] for step in range(3)]
        for seed, command in enumerate(["run", "compare", *commands]):
            yield case(command, base, seed, seed in (0, 1 + place % 2))


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("command", "base", "seed"), list(written_cases()))
def test_each_claim_follows_from_the_stored_tables(command, base, seed):
    hands = (7, 60, 300) if command in ("learn", "exploit") else HANDS
    check(command, base, seed, hands[seed % len(hands)])


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("command", "base", "seed"), list(kit_cases()))
def test_claims_about_a_game_of_the_kit(command, base, seed):
    check(command, base, seed, hands=(3000, 60, 7, 40, 7)[seed])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "base", "seed"),
    [
        case(command, base, seed, seed == place % 3)
        for command, bases in (("advise", ["hearts", "kuhn-poker", "goofspiel"]), ("chart", CHARTED))
        for place, base in enumerate(bases)
        for seed in range(3)
    ],
)
def test_claims_about_one_hand_and_about_a_chart(command, base, seed):
    check(command, base, seed, hands=(40_000 if command == "chart" else 2000, 3000, 7)[seed])


KINDS = ROOT / "tests/inputs/kinds"
FOR_ANY_KIND = ["run", "compare", "impact", "explore", "cards", "tournament", "learn", "design --maximise points"]
# By the game: hands that are enough, barely enough and too few, and its own further commands.
OF_EACH_KIND = {
    "climb.py": ((3000, 25, 7), ["sweep --over players=1..3", "duel thrifty random", "compare --ladder"]),
    "race.py --players 1": (
        (3000, 25, 7),
        ["sweep --over players=1..3", "sweep --over players=1..3 --strategy learnt,random", "duel learnt random"],
    ),
    "hunch.py": (
        (40_000, 25, 7),
        [
            "sweep --over play.pays=0.5..1.1:0.2",
            "sweep --over below=2..8:3",
            "design --vary play.pays=0.8..1:0.1 --want points>=0",
            "impact --set play.pays=1.2",
            "tune --generations 2",
            "duel basic random",
            "compare --learn",
        ],
    ),
    "streak.py": ((30_000, 7000, 300), ["sweep --over play.needs=2..5", "duel learnt random", "compare --ladder"]),
    "rota.py": (
        (3000, 80, 7),
        [
            "sweep --over players=3,4",
            "run --strategy learnt,random,random",
            "compare --learn",
            "compare --aim match",
            "run --aim not-losing",
        ],
    ),
    "pairs.py": (
        (3000, 40, 7),
        [
            "sweep --over players=4,6 --strategy learnt,random",
            "sweep --over play.bonus=0,8 --strategy learnt,random",
            "run --strategy learnt,random,learnt,random",
            "run --aim points",
            "duel learnt random",
            "exploit random",
            "compare --ladder",
        ],
    ),
}


def cases_of_each_kind():
    """With enough hands, every other command is always run. With fewer, one in six is."""
    for first, (game, (hands, own)) in enumerate(OF_EACH_KIND.items()):
        for place, line in enumerate([*FOR_ANY_KIND, *own], first):
            for turn, count in enumerate(hands):
                marks = [pytest.mark.thorough] if (place + turn) % (6 if turn else 2) else []
                yield pytest.param(game, line, count, marks=marks)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "line", "hands"), list(cases_of_each_kind()))
def test_claims_about_games_without_rivals_and_in_matches(cli, game, line, hands):
    file, *options = game.split()
    entrants = ["--strategy", "learnt,random"] if line == "tournament" else []
    done = cli(*line.split(), *entrants, "--variant", KINDS / file, *options, "--hands", hands, "--json")
    assert faults(done.json["out"]) == []


WITH_AN_AIM = [
    "duel counter random",
    "compare --ladder",
    "compare --variant standard+two-teams+stacking",
    "run --strategy counter,random,random,random",
    "sweep --over players=4,6 --strategy counter,random",
    "sweep --over play.teams=0,2 --strategy counter,random",
    "sweep --over weighted.save_wild=-8,8",
    "tournament --strategy counter,greedy,random",
    "tune --strategy weighted(save_wild=-5) --generations 2",
    "cards",
]


@pytest.mark.parametrize(
    "line",
    [
        *WITH_AN_AIM,
        *one_in(2, [f"{line} --aim points" for line in WITH_AN_AIM]),
        *one_in(2, [f"{line} --aim not-losing" for line in reversed(WITH_AN_AIM)]),
        "match --strategy counter,random,random,random",
        "cards --learn",
        "cards --learn --aim not-losing",
        "compare --learn",
        "compare --learn --aim points",
        "learn",
        "exploit weighted(save_wild=-8)",
        "advise --hand '8H 3H 4S' --top 5H --others 2,3,4",
    ],
)
def test_claims_about_teams(cli, line):
    folder = cli(*shlex.split(line), "--variant", "standard+two-teams", "--hands", 4000, "--json").json["out"]
    assert faults(folder) == []


@pytest.mark.parametrize(
    "line",
    [
        "compare --variant uno --variant uno+draw-until-playable --strategy casual",
        "compare --variant uno+draw-until-playable --variant uno --variant uno+stacking",
        "explore --variant uno --switch stacking --switch draw-until-playable",
        "design --variant standard --vary cards.A.draw=1..3 --want cards.8.left<=20% --maximise cards.A.worth",
    ],
)
def test_claims_about_matches_and_single_cards(cli, line):
    assert faults(cli(*shlex.split(line), "--hands", 8000, "--json").json["out"]) == []


def test_the_checker_notices_a_doubled_a_reversed_and_a_bare_claim():
    result = simcards.duel("standard+two-teams", "counter", "random", hands=4000, out="r")
    verdict, wins, *_ = result._page().findings
    assert all(holds(claim, Folder("r")) for claim in (*verdict.claims, *wins.claims))
    table = pd.read_parquet("r/duel.parquet")
    for factor, claim in ((2, wins.claims[0]), (-1, verdict.claims[0])):
        table.assign(estimate=factor * table.estimate).to_parquet("r/duel.parquet")
        assert not holds(claim, Folder("r"))
    assert unbacked(Said(wins.text)) and unbacked(Said(verdict.text))


@pytest.mark.slow
@pytest.mark.parametrize("hands", [7, 3000, pytest.param(60_000, marks=pytest.mark.thorough)])
def test_claims_about_cards_that_are_taken(cli, hands):
    cli("new", "my.py", "--like", "deck-builder")
    simcards.cards("my.py", price="cost", strategies="random", hands=hands, out="r")
    assert faults("r") == []
