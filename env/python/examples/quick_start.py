"""Plays a race at random through Gymnasium, then scores a simple policy on the benchmark."""

import gymnasium

import pitwall

env = gymnasium.make("pitwall/Heat-v2", circuit="usa", opponents="cautious", render_mode="ansi")
observation, info = env.reset(seed=1)
over = False
while not over:
    observation, reward, terminated, truncated, info = env.step(env.action_space.sample(info["action_mask"]))
    over = terminated or truncated
print(env.render(), f"place {info['place']} after {info['rounds']} rounds", sep="")
env.close()

score = pitwall.evaluate(lambda decisions: decisions.legal[:, 0], matches=["legend"], races=60)["legend"]
print(f"always the first legal action: mean place {score.mean_place:.2f}")
