"""Learn Shut the Box from play alone, and measure exactly how far from the best play that gets.

Needs the extra `gym`. Try: python examples/q_learning.py --episodes 100000 --goal shut
"""

import argparse
import random
from collections import Counter, defaultdict

import gymnasium
import numpy as np

import stb_core as stb
from stb_core.gym import AgentPolicy

EXPLORATION = 0.15
REPORTS = 4


class Learner:
    """Tabular Q-learning over afterstates.

    Only throws have entries. A move involves no luck, so it is worth what the best throw on the
    board after it is worth, and every way to reach a board shares what was learnt there.
    """

    def __init__(self, choices, goal):
        self.choices = choices
        # Starting at the highest reward makes the learner try everything.
        self.best_reward = 0.0 if goal == "score" else 1.0
        self.throws = defaultdict(dict)  # board mask -> action -> expected reward
        self.visits = Counter()

    def value(self, mask, action):
        choice = self.choices[action]
        if isinstance(choice, stb.Move):
            return max(self.throws[mask ^ choice.mask].values(), default=self.best_reward)
        return self.throws[mask].setdefault(action, self.best_reward)

    def act(self, observation, action_mask):
        # Ties go to the last action. The first is a good rule of thumb, and so a head start.
        mask, actions = mask_of(observation), reversed(legal_actions(action_mask))
        return max(actions, key=lambda action: self.value(mask, action))

    def learn(self, mask, throw, target):
        self.visits[mask, throw] += 1
        old = self.value(mask, throw)
        self.throws[mask][throw] = old + (target - old) / self.visits[mask, throw] ** 0.7


def mask_of(observation):
    return sum(is_open << bit for bit, is_open in enumerate(observation["board"].tolist()))


def legal_actions(action_mask):
    return np.nonzero(action_mask)[0].tolist()


def train(env, learner, luck):
    """Play one episode."""
    observation, info = env.reset()
    is_over = False
    while not is_over:
        if luck.random() < EXPLORATION:
            action = luck.choice(legal_actions(info["action_mask"]))
        else:
            action = learner.act(observation, info["action_mask"])
        observation, reward, is_over, _, info = env.step(action)
        if not isinstance(learner.choices[action], stb.Move):
            mask, moves = mask_of(observation), legal_actions(info["action_mask"])
            target = reward if is_over else max(learner.value(mask, move) for move in moves)
            learner.learn(mask, action, target)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rules", choices=["standard", "1-10", "1-12", "simple", "thai"])
    parser.add_argument("--goal", choices=["score", "shut"], default="score")
    parser.add_argument("--episodes", type=int, default=4_000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    rules, goal = stb.Rules.preset(arguments.rules or "standard"), arguments.goal
    env = gymnasium.make("stb_core.gym:ShutTheBox-v0", rules=rules, goal=goal)
    env.reset(seed=arguments.seed)
    learner, luck = Learner(env.unwrapped.choices, goal), random.Random(arguments.seed)
    optimum = stb.solve(rules, goal, exact=True).value()
    figure = "expected score" if goal == "score" else "chance to shut"
    print(f"The best {figure} is {float(optimum):.4f}.")

    played = 0
    for report in range(REPORTS + 1):
        while played < arguments.episodes * report // REPORTS:
            train(env, learner, luck)
            played += 1
        odds = stb.evaluate(rules, AgentPolicy(env, learner.act), exact=True)
        reached = odds.mean if goal == "score" else odds.shut
        distance = float(abs(reached - optimum))
        print(f"{played:>9,} episodes: {float(reached):7.4f}, {distance:.4f} from the optimum")


if __name__ == "__main__":
    main()
