# Formula's champion, stage 2: more weight on the win, in a league.
game: formula
version: 1
from: runs/formula-1
circuits: [classic, "random:1-300", "random:301-600", classic, oval, "random:601-900"]
rules: [published, summary]
cars: [6, 6, 6, 2, 6, 4, 6]
max_rounds: 200
league:
  - {share: 20}
  - {share: 5, against: [racer], seats: 2, circuits: classic, cars: 6}
  - {share: 2, against: [solver], seats: 3, circuits: classic, rules: published, cars: 6}
  - {share: 1, against: [past], seats: 4}
  - {share: 2, cars: 1}

steps: 200e6
threads: 1
races: 240
rollout: 65536
minibatch: 2048
learning_rate: 0.0008
final_learning_rate: 0.00005
entropy: 0.03
final_entropy: 0.008
average: 0.97
reward: {places: [1, 0.2, 0, -0.1, -0.2, -0.25], round: -0.3, distance: 0.05, beyond: 0.012}
score: {every: 2m, against: [alone], races: 60, final_races: 0}
