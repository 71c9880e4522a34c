"""What a release must keep giving, through its public names alone. `record.py` stores the answers."""

import hashlib
import inspect
import json
import random
import re
import subprocess
import sys
import warnings
from pathlib import Path

import simcards

HERE = Path(__file__).parent
FOLDERS = HERE.parent / "formats/1/commands"
OWN = FOLDERS / "own.py"

EIGHTS = [
    "plain", "standard", "every-card", "carte-et-maou", "ulis", "queen-of-hearts", "thirty-two",
    "crazy-eights", "mau-mau", "pesten", "uno",
]  # fmt: skip
HOUSE_RULES = [
    "ace-dumps-suit", "draw-until-playable", "joker-draws-four", "joker-swaps-hands", "jump-in", "king-picks-next",
    "stacking", "two-player-again",
]  # fmt: skip
EIGHTS_PLAYERS = ["random", "greedy", "hoarder", "aggressor", "counter", "weighted(points=1,leader_gap=2)"]
CHEAT_PLAYERS = ["random", "honest", "bluffer(slip=0.3)", "sceptic", "counter"]
FISH_PLAYERS = ["random", "biggest", "memory", "memory(asks=3)"]
# For each variant: its strategies, the user's own one, and its smallest and largest table.
VARIANTS = {
    **dict.fromkeys(EIGHTS, (EIGHTS_PLAYERS, "reader", 2, 12)),
    **{f"standard+{rule}": (EIGHTS_PLAYERS, "reader", 2, 12) for rule in HOUSE_RULES},
    "every-card+jump-in+joker-swaps-hands": (EIGHTS_PLAYERS, "reader", 2, 12),
    "uno+stacking+draw-until-playable": (EIGHTS_PLAYERS, "reader", 2, 12),
    "cheat": (CHEAT_PLAYERS, "tracer", 3, 12),
    "go-fish": (FISH_PLAYERS, "listener", 2, 8),
    "authors": (FISH_PLAYERS, "listener", 2, 8),
    "old-maid": (["random"], None, 2, 24),
}
MIXTURES = json.loads((HERE / "mixtures.json").read_text())
OWN_STRATEGY_PLAYS = ["every-card+jump-in+joker-swaps-hands", "cheat", "go-fish", "authors"]

COMMANDS = {
    "run": "run --variant ulis --strategy own.py:reader,counter,random --players 3",
    "compare": "compare --variant mau-mau --variant plain --set cards.K.skip=true --strategy greedy --ladder",
    "compare-cheat": "compare --variant cheat --players 3",
    "compare-old-maid": "compare --variant old-maid --players 2",
    "impact": "impact --variant mau-mau --against thirty-two --method remove --method shapley",
    "sweep": "sweep --variant go-fish --over players=2..3 --over memory.asks=1,8",
    "tournament": "tournament --variant ulis --variant uno --strategy greedy,counter",
    "duel": "duel own.py:tracer honest --variant cheat --margin 0.1",
    "match": "match --variant ulis --to 100",
    "tune": "tune --variant standard --strategy own.py:reader --against random --generations 2",
    "design": "design --variant standard --want turns<=60 --maximise skill --keep cards.8 --trials 4",
    "advise": "advise --variant ulis --hand 'AH 8S' --top AS --debt 2 --others 2,6 --played '3C 4C'",
}
COMMAND_OPTIONS = ["--hands", "40", "--seed", "3", "--json"]
OTHER_COMMANDS = ["report", "replay", "variants", "rules", "strategies"]
TABLE_FACTS = [
    "turn", "turns", "outcome", "winner", "result", "hands", "top", "suit", "debt", "direction", "pile", "stock_size",
    "rank", "claim", "suspect", "books", "loser",
]  # fmt: skip


def digest(value):
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def quietly(function, *arguments, **keywords):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", simcards.SimcardsWarning)
        return function(*arguments, **keywords)


def rows(variant, players, strategies, hands, rules=None):
    run = quietly(simcards.simulate, variant, players, hands, strategies, rules, seed=2026, workers=1)
    return digest([run.hands.to_csv(lineterminator="\n"), run.seats.to_csv(lineterminator="\n")])


def rows_of_variant(variant):
    strategies, own, smallest, largest = VARIANTS[variant]
    found = {}
    for players in (smallest, 4, largest):
        for strategy in strategies:
            found[f"{players} {strategy}"] = rows(variant, players, strategy, 200)
        if own:
            seats = ["search(rollouts=24)"] + ["random"] * (players - 1)
            found[f"{players} search"] = rows(variant, players, seats, 4, {"play.max_turns": 300})
        if variant in OWN_STRATEGY_PLAYS:
            found[f"{players} {own}"] = rows(variant, players, f"{OWN}:{own}", 100, {"play.max_turns": 500})
    return found


def table_walk(variant, players, rules=None):
    """All that a Table shows while random moves are made."""
    chance = random.Random(1)
    table = quietly(simcards.Table, variant, players=players, rules=rules, seed=5)
    seen = []
    for _ in range(120):
        legal = table.legal()
        seen.append([legal, *(getattr(table, name, None) for name in TABLE_FACTS)])
        if not legal:
            break
        table.move(legal[int(chance.random() * len(legal))])
    return digest(seen)


def replayed(variant, players, strategies, rules=None):
    rules = {"play.max_turns": 150, **(rules or {})}
    moves = quietly(simcards.replay, variant=variant, players=players, strategies=strategies, rules=rules, hand="0..1")
    return digest(moves[["hand", "turn", "seat", "strategy", "move", "cards"]].to_csv(lineterminator="\n"))


def environment_walk(variant, players, rules=None):
    """The actions, and what every agent observes and earns while random ones are taken."""
    chance = random.Random(2)
    env = quietly(simcards.env, variant, players, rules)
    env.reset(seed=7)
    seen = [env.moves]
    for _ in env.agent_iter(80):
        observed, reward, over, capped, _ = env.last()
        mask = observed["action_mask"].tolist()
        views = [env.observe(agent)["observation"].tolist() for agent in env.possible_agents]
        seen.append([env.agent_selection, mask, reward, over, capped, views])
        legal = [action for action, allowed in enumerate(mask) if allowed]
        env.step(None if over or capped else legal[int(chance.random() * len(legal))])
    return digest(seen)


def moves_of_variant(variant):
    strategies, own, smallest, largest = VARIANTS[variant]
    found = {}
    for players in (smallest, largest):
        found[f"{players} table"] = table_walk(variant, players)
        found[f"{players} replay"] = replayed(variant, players, (strategies * players)[-players:])
        if own:
            found[f"{players} env"] = environment_walk(variant, players)
    return found


def mixture(number):
    """Random rules with random strategies: the rare corners that no built-in variant reaches."""
    case = MIXTURES[number]
    variant, players, strategies, rules = (case[key] for key in ("variant", "players", "strategies", "rules"))
    found = {
        "rows": rows(variant, players, strategies, 200, rules),
        "table": table_walk(variant, players, rules),
        "replay": replayed(variant, players, strategies, rules),
    }
    if variant != "old-maid":
        found["search"] = rows(variant, players, ["search(rollouts=16)", *strategies[1:]], 3, rules)
        found["env"] = environment_walk(variant, players, rules)
    return found


def flags_of(command):
    shown = subprocess.run([sys.executable, "-m", "simcards", command, "--help"], capture_output=True, text=True)
    return sorted(set(re.findall(r"--[a-z]+", shown.stdout.partition("Options:")[2])))


def arguments_of(name):
    """The names of a public function's arguments: those that may be given by place, in order, and the others."""
    parameters = inspect.signature(getattr(simcards, name)).parameters.values()
    return {
        "by place": [one.name for one in parameters if one.kind == one.POSITIONAL_OR_KEYWORD],
        "by name": [one.name for one in parameters if one.kind == one.KEYWORD_ONLY],
    }
