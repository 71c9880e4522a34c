"""The vector environment against Gymnasium's own, over single environments; and copies of both kinds."""

import copy
import pickle
from pathlib import Path

import numpy as np
import pytest
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics
from helpers import in_new_process

import simcards
from simcards.api.learners import MOST_ILLEGAL

SEEDS = [5, 11, 5]
SHORT = {"play.max_turns": 40}  # so that some hands are truncated


def first_legal(seen):
    return seen["action_mask"].argmax(axis=-1)


def assert_same(ours, theirs):
    """Info counts only where Gymnasium's mask says that it holds."""
    *values, info = ours
    *their_values, their_info = theirs
    np.testing.assert_equal(values, their_values)
    for found, expected in ((info, their_info), (info.get("final_info"), their_info.get("final_info"))):
        for key in {"hand", "seat", "illegal", "final_obs"} & set(expected or ()):
            holds = expected[f"_{key}"]
            assert found[f"_{key}"][holds].all()
            np.testing.assert_equal(list(found[key][holds]), list(expected[key][holds]))


@pytest.mark.parametrize("mode", AutoresetMode)
def test_it_steps_and_resets_as_gymnasiums_vector_does(mode):
    ours = simcards.gym_env("uno", rules=SHORT, num_envs=3, autoreset_mode=mode, render_mode=None)
    theirs = SyncVectorEnv([lambda: simcards.gym_env("uno", rules=SHORT)] * 3, autoreset_mode=mode)
    assert ours.metadata["autoreset_mode"] == mode
    seen, _ = first = ours.reset(seed=SEEDS)
    assert_same(first, theirs.reset(seed=SEEDS))
    ended = 0
    for step in range(120):
        actions = first_legal(seen)
        seen, _, over, cut, _ = stepped = ours.step(actions)
        assert_same(stepped, theirs.step(actions))
        ended += (over | cut).sum()
        mask = (over | cut) * (mode == AutoresetMode.DISABLED) | np.array([False, step % 50 == 7, False])
        if mask.any():
            seen, _ = again = ours.reset(options={"reset_mask": mask})
            assert_same(again, theirs.reset(options={"reset_mask": mask}))
    assert ended > 10


def test_by_default_a_hand_is_replaced_at_once_and_wrappers_see_the_one_that_ended():
    envs = DictInfoToList(RecordEpisodeStatistics(simcards.gym_env("uno", num_envs=4)))
    assert envs.metadata["autoreset_mode"] == AutoresetMode.SAME_STEP
    seen, infos = envs.reset(seed=1)
    over = np.zeros(4, bool)
    while not over.any():
        before = infos
        seen, _, over, _, infos = envs.step(first_legal(seen))
    slot = over.argmax()
    assert infos[slot]["final_info"]["hand"] == before[slot]["hand"] != infos[slot]["hand"]


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: simcards.gym_env("uno", render_mode="human"),
        lambda: simcards.gym_env("uno", num_envs=2, autoreset_mode="later"),
        lambda: simcards.gym_env("uno", num_envs=2).reset(seed=[1, 2, 3]),
        lambda: simcards.gym_env("uno", num_envs=2).reset(seed=[1, "two"]),
        lambda: simcards.gym_env("uno", num_envs=2).reset(options={"reset_mask": [0, 1]}),
    ],
)
def test_a_mistake_is_named(mistake):
    with pytest.raises(simcards.SimcardsError, match=r"^(render_mode|autoreset_mode|seed|reset_mask) "):
        mistake()


@pytest.mark.filterwarnings("ignore:An action whose mask is 0")
@pytest.mark.parametrize("num_envs", [None, 2])
def test_an_agent_that_insists_on_an_illegal_action_is_cut_short(num_envs):
    env = simcards.gym_env("uno", num_envs=num_envs)
    seen, _ = env.reset(seed=1)
    illegal = seen["action_mask"].argmin(axis=-1)
    ends = [env.step(illegal)[1:4] for _ in range(MOST_ILLEGAL)]
    assert not np.any(ends[:-1]) and np.all(ends[-1][2]) and not np.any(ends[-1][:2])


def walk(env, seen, steps=80):
    told = []
    for _ in range(steps):
        seen, reward, over, cut, info = env.step(first_legal(seen))
        told.append([seen["observation"].tolist(), np.asarray(reward).tolist(), np.asarray(info["hand"]).tolist()])
        if not hasattr(env, "num_envs") and (over or cut):
            seen, _ = env.reset()
    return told


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize(("variant", "num_envs"), [("uno+play-to-the-last", None), ("cheat", 3)])
def test_a_copy_plays_on_like_the_original_and_never_moves_it(duplicate, variant, num_envs):
    env = simcards.gym_env(variant, num_envs=num_envs)
    seen, _ = env.reset(seed=2)
    seen, *_ = env.step(first_legal(seen))
    assert walk(duplicate(env), seen) == walk(env, seen)


@pytest.mark.slow
def test_a_pickle_plays_on_in_another_process_with_own_code():
    Path("mine.py").write_text(
        "import simcards\n@simcards.strategy\ndef mine(view, card):\n    return card.points\n"
        "@simcards.effect\ndef tax(table):\n    table.draw(0, 1)\n"
    )
    env = simcards.gym_env("uno", opponents="mine.py:mine", rules={"cards.5.effect": "tax"}, effects="mine.py")
    seen, _ = env.reset(seed=2)
    Path("env.pickle").write_bytes(pickle.dumps((env, seen)))
    Path("mine.py").unlink()
    code = "import pickle, test_gymnasium; print(test_gymnasium.walk(*pickle.load(open('env.pickle', 'rb'))))"
    assert in_new_process(code, PYTHONPATH=f"{Path(__file__).parent}:{Path(__file__).parents[1]}") == str(
        walk(env, seen)
    )
