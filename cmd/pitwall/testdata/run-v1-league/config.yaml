version: 1
game: heat
circuits: [circuit-1.yaml]
rules: [rules-1.yaml]
cars: [2]
laps: 1
max_rounds: 0
encoding: heat-v1
from: from.safetensors
league:
  - {against: [past]}
  - {against: [league-2-driver-1.safetensors], circuits: [league-2-circuit-1.yaml]}
past_every: 1
time: 0s
steps: 512
seed: 1
threads: 2
hidden: [2]
races: 4
rollout: 256
minibatch: 128
epochs: 1
learning_rate: 0.0008
final_learning_rate: 0.0002
entropy: 0.04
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
  against: [random, rival.safetensors]
  races: 2
  final_against: [rival.safetensors]
  final_races: 2
