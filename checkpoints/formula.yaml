# Formula's champion. It starts from the weights of release 1, which are kept beside this file.
game: formula
version: 1
from: released/formula-boards.safetensors
encoding: formula-v3
circuits: [classic, "wild:1-200"]
rules: [published, "wild:1-200"]
cars: [6, 6, 6, 2, 6, 4, 6, 3, 6, 5, 6]
max_rounds: 300
# Ranges of equal length are raced in pairs: each board under one ruleset.
league:
  - {share: 12, circuits: "wild:201-400", rules: published}
  - {share: 5, circuits: "wild:1-120", rules: "wild:1-120"}
  - {share: 6, circuits: [classic, classic, "random:1-20", oval, classic], rules: [published, published, summary]}
  - {share: 2, circuits: classic, rules: "wild:201-240"}
  - {share: 7, against: [racer], seats: 2, cars: 6, circuits: "wild:561-600", rules: published}
  - {share: 5, against: [racer], seats: 2, cars: 6, circuits: classic, rules: [published, published, published, summary]}
  - {share: 2, against: [racer], seats: 2, cars: 6, circuits: "wild:661-680", rules: "wild:281-300"}
  - {share: 1, against: [racer], seats: 2, cars: 6, circuits: classic, rules: "wild:321-330"}
  - {share: 1, cars: 1, circuits: [classic, "wild:701-710"], rules: published}

threads: 2
seed: 1
hidden: [256, 128, 128]
optimiser: muon
races: 160
rollout: 32768
minibatch: 2048
epochs: 1
gamma: 1
lambda: 0.75
clip: 0.2
value_weight: 2
win_weight: 0.5
max_gradient_norm: 0.5
average: 0.97
# Nearly all the pay is for the win: the time that a race takes differs too much from board to board for a value to learn it.
reward: {places: [1, 0.15, 0, -0.07, -0.13, -0.18], round: -0.06, distance: 0.01, beyond: 0.003}
score: {every: 5m, against: [racer], circuits: "wild:2001-2012", rules: published, races: 720, final_races: 0}

stages:
  - {steps: 48000000, learning_rate: 0.002, final_learning_rate: 0.00008, entropy: 0.025, final_entropy: 0.005}
  - {steps: 24000000, minibatch: 4096, learning_rate: 0.0008, final_learning_rate: 0.00002, entropy: 0.01, final_entropy: 0.004}
  # A larger network, which sees more of the traffic, and has more of classic.
  - steps: 79000000
    encoding: formula-v4
    hidden: [384, 192, 192]
    races: 192
    revive_every: 300
    explore: 0.15
    lambda: 0.7
    value_weight: 8
    max_gradient_norm: 2
    average: 0.985
    learning_rate: 0.0015
    final_learning_rate: 0.0007
    entropy: 0.025
    final_entropy: 0.015
    league:
      - {share: 30, circuits: ["wild:201-460", "random:1-20"], rules: published, cars: [6, 6, 6, 6, 2, 6, 6, 4, 6, 6, 3, 6, 6, 5, 6, 6]}
      - {share: 7, circuits: "wild:1-100", rules: "wild:1-100"}
      - {share: 18, circuits: classic, rules: published, cars: [6, 6, 6, 6, 2, 6, 6, 4, 6, 6, 3, 6, 6, 5, 6, 6]}
      - {share: 2, circuits: [classic, oval], rules: [summary, published]}
      - {share: 3, circuits: classic, rules: "wild:201-230"}
      - {share: 7, against: [racer], seats: 2, cars: 6, circuits: "wild:561-600", rules: published}
      - {share: 5, against: [racer], seats: 2, cars: 6, circuits: classic, rules: [published, published, published, summary]}
      - {share: 2, against: [racer], seats: 2, cars: 6, circuits: "wild:661-680", rules: "wild:281-300"}
      - {share: 1, against: [racer], seats: 2, cars: 6, circuits: classic, rules: "wild:321-330"}
      - {share: 1, cars: 1, circuits: [classic, "wild:701-710"], rules: published}
  - {steps: 68000000, learning_rate: 0.0007, final_learning_rate: 0.0001, entropy: 0.015, final_entropy: 0.008}
  # Rivals that explore drive badly, which would leave its values too hopeful.
  - {steps: 20000000, explore: 0, learning_rate: 0.0002, final_learning_rate: 0.00001, entropy: 0.006, final_entropy: 0.004}
