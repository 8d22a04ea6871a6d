# The default recipe for Heat. docs/training.md explains each key.
game: heat
version: 1
circuits: [usa, france, great-britain, italy]
rules: [published]
cars: [6]
encoding: heat-v3

time: 60s
seed: 1

hidden: [128, 128]
races: 0 # these three grow with the threads
rollout: 0
minibatch: 0
epochs: 1
past_every: 100

optimiser: muon
learning_rate: 0.004
final_learning_rate: 0.0005
entropy: 0.3
final_entropy: 0.04
gamma: 1
lambda: 0.8
clip: 0.2
value_weight: 8
win_weight: 0.25
max_gradient_norm: 2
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
