# Heat's champion, stage 1: learn to drive anywhere.
game: heat
version: 1
encoding: heat-modules-v1 # for its view of the traffic, floods and tunnels
circuits: [usa, france, great-britain, italy, "random:1-300", "random:301-600"]
rules: [published, published, summary]
cars: [6, 6, 6, 2, 4, 6, 3, 5]
league:
  - {share: 3}
  - {share: 2, against: [legend], seats: 2, rules: published, cars: 6}
  - {share: 2, against: [legend+2], rules: published}

time: 14m
threads: 1
hidden: [256, 128, 128]
races: 224
rollout: 32768
minibatch: 1024
learning_rate: 0.0015
final_learning_rate: 0.0003
entropy: 0.25
final_entropy: 0.04
win_weight: 0.5
reward: {places: [1, 0.2, 0, -0.1, -0.2, -0.25], round: -0.5, distance: 0.0625, beyond: 0.025}
score: {every: 90s, against: [legend+2, racer], races: 240, final_races: 0}
