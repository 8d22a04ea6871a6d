# Formula's champion for boards that do not ship: times for the car's own wear, mostly on generated boards.
game: formula
version: 1
from: runs/formula-2
encoding: formula-planned-v1
circuits: ["random:1-200", "random:201-400", "random:401-600"]
rules: published
cars: [6, 6, 6, 2, 6, 4, 6]
max_rounds: 200
league:
  - {share: 11}
  - {share: 10, against: [racer], seats: 2, circuits: "random:1-160", cars: 6}
  - {share: 3, circuits: [classic, classic, oval], rules: [published, summary]}
  - {share: 3, against: [racer], seats: 2, circuits: classic, rules: [published, summary], cars: 6}
  - {share: 1, against: [solver], seats: 3, circuits: classic, cars: 6}
  - {share: 1, circuits: [classic, "random:1-200"], cars: 1}

time: 75m
threads: 1
races: 232
rollout: 65536
minibatch: 2048
learning_rate: 0.0008
final_learning_rate: 0.00003
entropy: 0.022
final_entropy: 0.006
average: 0.97
reward: {places: [1, 0.2, 0, -0.1, -0.2, -0.25], round: -0.3, distance: 0.05, beyond: 0.012}
score: {every: 4m, against: [alone], races: 60, final_races: 0}
