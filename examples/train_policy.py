"""Train a small policy for Crazy Eights with NumPy alone, and prove with a duel that it beats `random`.

The policy gives each action a score, and picks among the legal ones by a softmax. It learns by REINFORCE: the moves of
a hand that was won become likelier, and those of a lost one less likely. It needs the extra `gymnasium`.
"""

import numpy as np

import simcards

VARIANT = "crazy-eights"
PLAYERS = 4
HANDS_AT_ONCE = 1024
STEPS = 1000
LEARNING_RATE = 0.05


def chances(scores, mask):
    weights = np.exp(scores - scores.max()) * mask
    return weights / weights.sum(axis=1, keepdims=True)


def train():
    envs = simcards.gym_env(VARIANT, PLAYERS, opponents="random", num_envs=HANDS_AT_ONCE)
    luck = np.random.default_rng(0)
    scores = np.zeros(len(envs.moves))
    gradients = np.zeros((HANDS_AT_ONCE, len(scores)))  # of the log chance of each hand's moves so far
    seen, _ = envs.reset(seed=1)
    for _ in range(STEPS):
        shares = chances(scores, seen["action_mask"])
        picks = luck.multinomial(1, shares)
        gradients += picks - shares
        seen, rewards, over, capped, _ = envs.step(picks.argmax(axis=1))
        ended = over | capped
        surprise = rewards[ended] - 1 / PLAYERS
        scores += LEARNING_RATE * surprise @ gradients[ended]
        gradients[ended] = 0
    return scores


if __name__ == "__main__":
    learnt = train()

    def trained(seen):
        return np.where(seen["action_mask"], learnt, -np.inf).argmax(axis=1)

    duel = simcards.duel(VARIANT, simcards.agent(trained, batched=True), "random", players=PLAYERS, precision=0.005)
    print("\n".join(duel.findings))
