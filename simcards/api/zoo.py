"""The environment behind `simcards.env`. It needs the `pettingzoo` extra."""

from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from simcards.api import checks
from simcards.sim.columns import CAPPED, WHOLE_WIN, WIN
from simcards.sim.errors import SimcardsError
from simcards.sim.game import game_named
from simcards.sim.lineup import MAX_SEED
from simcards.sim.rules import Rules
from simcards.sim.state import begin_hand


class CardEnv(AECEnv):  # type: ignore[misc]
    """Action `i` is the move `moves[i]`, as a `Table` names it."""

    def __init__(self, rules: Rules, render_mode: str | None) -> None:
        super().__init__()
        game = game_named(rules.game)
        self.metadata = {
            "name": f"simcards_{rules.game.replace('-', '_')}_v{game.behaviour}",
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        self._machine, self._surface = game.part("machine"), game.part("surface").Surface(rules)
        self._state = self._machine.new_state(rules)
        self._state.tracking = True
        self._seed, self._hand = 0, -1
        self.moves: list[str] = self._surface.all_moves()
        self._actions = {name: action for action, name in enumerate(self.moves)}
        self.possible_agents = [f"player_{seat}" for seat in range(rules.players)]
        shape, most = (len(self._surface.observe(self._state, 0)),), 2 * len(game.deck(rules))
        self.observation_spaces = {
            agent: spaces.Dict(
                {
                    "observation": spaces.Box(0, most, shape, np.int16),
                    "action_mask": spaces.Box(0, 1, (len(self.moves),), np.int8),
                }
            )
            for agent in self.possible_agents
        }
        self.action_spaces: dict[str, Any] = {agent: spaces.Discrete(len(self.moves)) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal hand 0 of `seed`, or without a seed the next hand. Hands that the deal alone decides are passed over."""
        if seed is not None:
            self._seed, self._hand = checks.whole("seed", seed, 0, 2**64) & MAX_SEED, -1
        for _ in range(1000):
            self._hand += 1
            begin_hand(self._state, self._seed, self._hand)
            self._machine.deal(self._state)
            if self._state.legal:
                break
        else:
            raise SimcardsError("Under these rules the deal alone decides every hand. Deal fewer cards.")
        self.agents = list(self.possible_agents)
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0.0), dict.fromkeys(self.agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self.infos: dict[str, Any] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self._state.turn]

    def observe(self, agent: str) -> dict[str, Any]:
        seat, mask = self.possible_agents.index(agent), np.zeros(len(self.moves), np.int8)
        if seat == self._state.turn:
            mask[[self._actions[name] for name in self._surface.moves(self._state)]] = 1
        return {"observation": np.array(self._surface.observe(self._state, seat), np.int16), "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        legal = {self._actions[name]: move for name, move in self._surface.moves(self._state).items()}
        if action is None or int(action) not in legal:
            raise SimcardsError(
                f"Action {action} is not legal for {self.agent_selection}. Pick one whose action_mask is 1."
            )
        self._machine.apply(self._state, legal[int(action)])
        if not self._state.legal:
            self._machine.record(self._state)
            self.rewards = {
                agent: self._state.seat_rows[WIN][seat] / WHOLE_WIN for seat, agent in enumerate(self.agents)
            }
            (self.truncations if self._state.outcome == CAPPED else self.terminations).update(
                dict.fromkeys(self.agents, True)
            )
            self._accumulate_rewards()
        self.agent_selection = self.possible_agents[self._state.turn]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        middle, note = self._surface.middle(self._state)
        hands = (
            f"{agent}: {self._surface.labels(hand)}"
            for agent, hand in zip(self.possible_agents, self._surface.hands(self._state), strict=True)
        )
        text = "\n".join([f"{self._surface.labels(middle)} ({note})".strip(), *hands])
        if self.render_mode != "human":
            return text
        print(text)
        return None

    def close(self) -> None:
        pass
