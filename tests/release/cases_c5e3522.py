"""What c5e3522 added to the first release, through its public names alone. `record_c5e3522.py` stores the answers."""

import inspect
import json

import numpy as np
from cases import HERE, digest, quietly, table_walk

import simcards

FOLDERS = HERE.parent / "formats/3/commands"
OWN = FOLDERS / "own.py"
DECK = str(FOLDERS / "deck.toml")

HOUSE_RULES = [
    "answer-skips", "challenge", "mercy", "play-to-the-last", "runs", "seven-zero", "several-of-a-rank",
    "stack-upwards", "two-teams", "winner-collects",
]  # fmt: skip
EIGHTS_PLAYERS = ["random", "counter", "expert", "beginner", "casual(err=0.1)", f"{OWN}:schemer"]
CHEAT_PLAYERS = ["random", "counter", "expert", f"{OWN}:judge"]
# For each variant: its game, its strategies, and two table sizes.
VARIANTS = {
    **dict.fromkeys(("standard", "ulis", "prsi", "uno-no-mercy", "own deck"), ("eights", EIGHTS_PLAYERS, (2, 7))),
    **{f"uno+{rule}": ("eights", EIGHTS_PLAYERS, (4, 6)) for rule in HOUSE_RULES},
    **dict.fromkeys(("cheat", "cheat-in-order"), ("cheat", CHEAT_PLAYERS, (3, 8))),
    **dict.fromkeys(("go-fish", "authors"), ("go-fish", ["random", "expert"], (2, 6))),
    "old-maid": (None, ["random"], (2, 7)),
}
MIXTURES = json.loads((HERE / "mixtures_c5e3522.json").read_text())

_OWN_EFFECT = "--effects own.py --set cards.K.effect=mayhem"
COMMANDS = {
    "explore": "explore --variant uno --switch stacking --switch draw.limit=2 --metric own.py:most_cards",
    "balance": "balance --variant mau-mau --player dad=expert --player kim=beginner",
    "cards": "cards --variant prsi --strategy counter",
    "run": f"run --variant deck.toml {_OWN_EFFECT} --strategy own.py:schemer,expert,casual --players 3",
    "compare": "compare --variant uno+two-teams --variant uno+two-teams+challenge --set deal.cards=[5,7,7,7]",
    "match": "match --variant uno+two-teams+winner-collects --to 100",
    "design": "design --variant uno --want turns<=60 --maximise skill --trials 4",
    "advise": "advise --variant uno+runs --hand '3H 4H 5H joker' --top 9H --others 2,6",
}
WITH_EVENTS = "run"  # this folder has been through `simcards events` too
OWN_CODE = {"strategies": "own.py:schemer", "effects": "own.py"}
ALL_COMMANDS = [
    "advise", "balance", "cards", "compare", "design", "duel", "events", "explore", "impact", "match", "play", "replay",
    "report", "rules", "run", "strategies", "sweep", "tournament", "tune", "variants",
]  # fmt: skip
_SHORT = {"play.max_turns": 300}


def text_of(frame):
    return frame.to_csv(lineterminator="\n")


def played(variant, players, strategies, hands, rules, effects=None):
    return quietly(simcards.simulate, variant, players, hands, strategies, rules, 2026, 1, effects=effects)


def rows(*arguments):
    run = played(*arguments)
    return digest([text_of(run.hands), text_of(run.seats)])


def events(variant, players, strategies, rules, effects=None):
    return digest(text_of(simcards.events(played(variant, players, strategies, 20, rules, effects))))


def by_a_sum(seen):
    """A policy whose action depends on every number that it observes, for one observation or for many."""
    observed, mask = seen["observation"].astype(np.int64), seen["action_mask"]
    weighed = (observed * np.arange(1, observed.shape[-1] + 1)).sum(axis=-1)
    skipped = weighed % mask.sum(axis=-1)
    return (mask.cumsum(axis=-1) > skipped[..., None]).argmax(axis=-1)


def gym_walk(variant, players, rules, effects=None):
    """All that a learner observes and earns in three hands at once."""
    envs = quietly(simcards.gym_env, variant, players, "random", rules, num_envs=3, effects=effects)
    seen, info = envs.reset(seed=7)
    told = [envs.moves]
    for _ in range(60):
        seen, rewards, over, capped, info = envs.step(by_a_sum(seen))
        last = [one["observation"].tolist() for one in info["final_obs"] if one]
        arrays = (seen["observation"], seen["action_mask"], rewards, over, capped, info["hand"], info["seat"])
        told.append([last, *(array.tolist() for array in arrays)])
    return digest(told)


def pettingzoo_walk(variant, players, rules, effects=None):
    env = quietly(simcards.env, variant, players, rules, effects=effects)
    env.reset(seed=7)
    told = [env.moves]
    for agent in env.agent_iter(40):
        seen, reward, over, capped, _ = env.last()
        views = [env.observe(one)["observation"].tolist() for one in env.possible_agents]
        told.append([agent, seen["action_mask"].tolist(), reward, over, capped, views])
        env.step(None if over or capped else int(by_a_sum(seen)))
    return digest(told)


def of_variant(name):
    game, strategies, sizes = VARIANTS[name]
    variant = DECK if name == "own deck" else name
    found = {}
    for players in sizes:
        for strategy in strategies:
            found[f"{players} {strategy.rpartition(':')[2]}"] = rows(variant, players, strategy, 60, _SHORT)
        found[f"{players} events"] = events(variant, players, strategies[-1], _SHORT)
        found[f"{players} table"] = table_walk(variant, players)
    if game:
        players = sizes[0]
        others = ["random"] * (players - 1)
        found["search"] = rows(variant, players, ["search(rollouts=24)", *others], 4, _SHORT)
        found["agent"] = rows(variant, players, [simcards.agent(by_a_sum, game, batched=True), *others], 20, _SHORT)
        found["gymnasium"] = gym_walk(variant, players, _SHORT)
        found["pettingzoo"] = pettingzoo_walk(variant, players, _SHORT)
    return found


def mixture(number):
    """Random rules of Eights under the keys that were added, many with an own deck or an own effect."""
    case = MIXTURES[number]
    variant = DECK if case["own_deck"] else "plain"
    players, strategies, rules = case["players"], case["strategies"], case["rules"]
    effects = OWN if "mayhem" in rules.values() else None
    return {
        "rows": rows(variant, players, strategies, 100, rules, effects),
        "search": rows(variant, players, ["search(rollouts=16)", *strategies[1:]], 3, rules, effects),
        "events": events(variant, players, strategies, rules, effects),
        "gymnasium": gym_walk(variant, players, rules, effects),
        "pettingzoo": pettingzoo_walk(variant, players, rules, effects),
    }


def members_of(name):
    return sorted(member for member in dir(getattr(simcards, name)) if not member.startswith("_"))


def defaults_of(name):
    parameters = inspect.signature(getattr(simcards, name)).parameters.values()
    return {one.name: repr(one.default) for one in parameters if one.default is not one.empty}
