version: 1
game: formula
circuits: [classic]
rules: [published]
cars: [6]
laps: 0
max_rounds: 0
past_every: 100
time: 0s
steps: 1024000
seed: 1
threads: 1
hidden: [8]
races: 2
rollout: 1024
minibatch: 512
epochs: 1
learning_rate: 0.005
final_learning_rate: 0.0004
entropy: 0.1
final_entropy: 0.02
gamma: 1
lambda: 0.8
clip: 0.2
value_weight: 2
win_weight: 0.25
max_gradient_norm: 0.5
average: 0.98
reward:
  places: [1, 0.3, 0, -0.25, -0.45, -0.6]
  round: -1
  distance: 0.165
  beyond: 0.04
score:
  every: 15s
  against: [random]
  races: 6
  final_against: [racer, cautious, random, alone]
  final_races: 0
