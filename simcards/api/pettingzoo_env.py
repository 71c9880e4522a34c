"""The environment behind `simcards.env`. It needs the `pettingzoo` extra."""

import copy
import secrets
from typing import Any, Self

from gymnasium import spaces
from pettingzoo import AECEnv

from simcards.api.learners import read_seed
from simcards.api.spaces import observation_space
from simcards.sim.engine.columns import CAPPED
from simcards.sim.running.lineup import MAX_SEED, Lineup
from simcards.sim.running.rewards import rewards_of
from simcards.sim.running.stepped_hand import SteppedHand
from simcards.sim.support.errors import SimcardsError

_MOST_DEALS = 1000  # in search of a hand that has a move


class CardEnv(AECEnv):  # type: ignore[misc]
    """Action `i` is the move `moves[i]`, as a `Table` names it.

    Once it has been reset, a copy or a pickle plays on like the original, later deals included, and never moves it.
    """

    def __init__(self, lineup: Lineup, render_mode: str | None) -> None:
        super().__init__()
        rules, game = lineup.rules, lineup.game
        self.metadata = {
            "name": f"simcards_{game.name.replace('-', '_')}_v{game.behaviour}",
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        self._hand = SteppedHand(lineup)
        self._seed: int | None = None  # drawn at the first reset, so that copies made before it deal differently
        self._next_hand = 0
        observations = self._hand.observations
        self.moves = observations.moves
        self.possible_agents = [f"player_{seat}" for seat in range(rules.players)]
        self.observation_spaces = {agent: observation_space(observations) for agent in self.possible_agents}
        self.action_spaces: dict[str, Any] = {agent: spaces.Discrete(len(self.moves)) for agent in self.possible_agents}

    def __copy__(self) -> Self:
        """A shallow copy would move the original, so every copy is deep."""
        return copy.deepcopy(self)

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def _deal(self) -> None:
        if self._seed is None:
            self._seed = secrets.randbelow(MAX_SEED + 1)
        for _ in range(_MOST_DEALS):
            self._hand.begin(self._seed, self._next_hand)
            self._next_hand += 1
            if not self._hand.is_over:
                return
        raise SimcardsError("Under these rules the deal alone decides every hand. Deal fewer cards.")

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal hand 0 of `seed`, or without a seed the next hand. If no seed was ever given, a random one is taken.

        Hands that the deal alone decides are passed over.
        """
        if seed is not None:
            self._seed = read_seed(seed)
            self._next_hand = 0  # which begins a match
        self._deal()
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, Any] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self._hand.turn]

    def observe(self, agent: str) -> dict[str, Any]:
        seen, mask = self._hand.look(self.possible_agents.index(agent))
        return {"observation": seen, "action_mask": mask}

    def _end_hand(self) -> None:
        (rewards,) = rewards_of(self._hand.lineup.rules, self._hand.results.seats).tolist()
        self.rewards = dict(zip(self.agents, rewards, strict=True))
        ended = self.truncations if self._hand.state.position.outcome == CAPPED else self.terminations
        ended.update(dict.fromkeys(self.agents, True))
        self._accumulate_rewards()

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None or not self._hand.allows(int(action)):
            raise SimcardsError(
                f"Action {action} is not legal for {self.agent_selection}. Pick one whose action_mask is 1."
            )
        self._hand.move(int(action))
        if self._hand.is_over:
            self._end_hand()
        self.agent_selection = self.possible_agents[self._hand.turn]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        notation, state = self._hand.observations.notation, self._hand.state
        labels = notation.labels
        middle, note = notation.middle(state)
        lines = [f"{labels(middle)} ({note})".strip()]
        for agent, cards in zip(self.possible_agents, notation.hands(state), strict=True):
            lines.append(f"{agent}: {labels(cards)}")
        text = "\n".join(lines)
        if self.render_mode != "human":
            return text
        print(text)
        return None

    def close(self) -> None:
        pass
