# Formula's champion, stage 1: learn to drive anywhere.
game: formula
version: 1
circuits: [classic, "random:1-100", "random:101-200", "random:201-300", oval]
rules: [published, published, summary]
cars: [6, 6, 6, 2, 4, 6, 1]
max_rounds: 200

steps: 60e6
threads: 1
hidden: [256, 128, 128]
races: 224
rollout: 32768
minibatch: 1024
learning_rate: 0.0015
final_learning_rate: 0.0003
entropy: 0.1
final_entropy: 0.02
lambda: 0.85
win_weight: 0.5
reward: {places: [1, 0.25, 0, -0.15, -0.3, -0.4], round: -0.5, distance: 0.0825, beyond: 0.02}
score: {every: 90s, against: [alone], races: 60, final_races: 0}
