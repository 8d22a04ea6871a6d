# Heat's champion, stage 4: the same mix, with larger batches and less noise.
game: heat
version: 1
from: runs/heat-3
circuits: [usa, france, great-britain, italy, "random:1801-2250", "random:2251-2700", "random:2701-3150", "random:3151-3600"]
rules: [published, published, published, published, summary]
cars: [6, 6, 6, 2, 6, 4, 6, 3, 6, 5, 6]
league:
  - {share: 18}
  - {share: 2, against: [legend], rules: published, cars: 6}
  - {share: 4, against: [legend+2], rules: published, cars: [6, 6, 6, 3]}
  - {share: 6, against: [racer], seats: 2, circuits: [usa, france, great-britain, italy, "random:1-100", "random:101-200"], rules: published, cars: 6}

time: 45m
threads: 1
races: 240
rollout: 131072
minibatch: 4096
learning_rate: 0.0005
final_learning_rate: 0.00003
entropy: 0.025
final_entropy: 0.006
lambda: 0.8
average: 0.97
reward: {places: [1, 0.15, 0, -0.05, -0.1, -0.15], round: -0.25, distance: 0.03125, beyond: 0.0125}
score: {every: 5m, against: [legend+2], races: 600, final_races: 0}
