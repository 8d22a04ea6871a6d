# The default recipe for Heat. docs/training.md explains each key.
game: heat
version: 1
circuits: [usa, france, great-britain, italy]
rules: [published]
cars: [6]
encoding: heat-v5

time: 60s
seed: 1

hidden: [128, 128]
races: 0 # these three grow with the threads
rollout: 0
minibatch: 0
epochs: 1
skip_sure: 0.8
past_every: 100

optimiser: muon
tag_smoothing: 0.9
learning_rate: 0.004
final_learning_rate: 0.0002
entropy: 0.16
final_entropy: 0.045
gamma: 1
lambda: 0.65
clip: 0.2
value_weight: 6
win_weight: 1
max_gradient_norm: 2
average: 0.99

reward:
  places: [1.4, 0.4, 0, -0.3, -0.5, -0.65]
  round: -1
  distance: 0.125
  beyond: 0.075

score:
  every: 15s
  against: [legend, racer]
  races: 240
  final_against: [legend, legend+2, racer, cautious, random]
  final_races: 2000
