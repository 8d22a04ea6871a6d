# Heat's champion, stage 2: more weight on the win, in a wider league.
game: heat
version: 1
from: runs/heat-1
circuits: [usa, france, great-britain, italy, "random:1-1000"]
rules: [published, published, published, summary]
cars: [6, 6, 6, 2, 6, 4, 6, 3, 6, 5, 6]
league:
  - {share: 16}
  - {share: 3, against: [legend], rules: published, cars: 6}
  - {share: 6, against: [legend+2], rules: published, cars: [6, 6, 6, 3]}
  - {share: 4, against: [racer], seats: 2, circuits: [usa, france, great-britain, italy], cars: 6}
  - {share: 1, against: [past], seats: 3}

time: 55m
threads: 1
races: 240
rollout: 65536
minibatch: 2048
learning_rate: 0.001
final_learning_rate: 0.00005
entropy: 0.08
final_entropy: 0.015
lambda: 0.8
average: 0.97
reward: {places: [1, 0.15, 0, -0.05, -0.1, -0.15], round: -0.25, distance: 0.03125, beyond: 0.0125}
score: {every: 3m, against: [legend+2, racer], races: 600, final_races: 0}
