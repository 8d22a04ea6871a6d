# The default recipe for Formula. docs/training.md explains each key.
game: formula
version: 1
circuits: [classic]
rules: [published]
cars: [6]
encoding: formula-v3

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
entropy: 0.1
final_entropy: 0.02
gamma: 1
lambda: 0.8
clip: 0.2
value_weight: 8
win_weight: 0.25
max_gradient_norm: 2
average: 0.98

reward:
  places: [1, 0.3, 0, -0.25, -0.45, -0.6]
  round: -1
  distance: 0.165
  beyond: 0.04

score:
  every: 15s
  against: [racer, alone]
  races: 120
  final_against: [racer, cautious, random, alone]
  final_races: 2000
