# A config for heat, with no fault found.
version: 1
game: heat
circuits: [usa, italy]
rules: [published]
cars: [2, 4, 6]
laps: 0
max_rounds: 0
league:
  - {share: 6}
  - {against: [past], seats: 3, share: 2}
  - {against: [legend+2, racer], share: 1, cars: [6]}
past_every: 100
time: 10m0s
steps: 0
seed: 1
threads: 0
hidden: [256, 256]
races: 128
rollout: 16384
minibatch: 512
epochs: 1
learning_rate: 0.0015
final_learning_rate: 0.0004
entropy: 0.3
final_entropy: 0.04
gamma: 1
lambda: 0.8
clip: 0.2
value_weight: 2
win_weight: 0.25
max_gradient_norm: 0.5
average: 0.98
reward:
  places: [0.9, 0.2, 0, -0.15, -0.25, -0.35]
  round: -1
  distance: 0.125
  beyond: 0.05
score:
  every: 15s
  against: [legend, racer]
  races: 240
  final_against: [legend, legend+2, racer, cautious, random]
  final_races: 2000
