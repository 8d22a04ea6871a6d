# Heat's champion. It starts from the weights of release 1, which are kept beside this file.
game: heat
version: 1
from: released/heat-modules.safetensors
encoding: heat-v2
circuits: [usa, france, great-britain, italy, "wild:1-400"]
rules: [published]
cars: [6, 6, 6, 2, 6, 4, 6, 9, 6, 3, 6, 8, 6, 5, 6, 7, 6]
league:
  - {share: 12, circuits: "wild:1-1000"}
  - {share: 8, circuits: [usa, france, great-britain, italy], rules: [published, published, published, published, summary]}
  - {share: 3, circuits: [japan, mexico, spain, netherlands, germany, south-africa]}
  - {share: 4, circuits: "wild:1501-2000", rules: "wild:1-500"}
  - {share: 3, circuits: [usa, france, great-britain, italy], rules: "wild:501-700"}
  - {share: 3, circuits: [usa, france, great-britain, italy], garage: [mixed, mixed, advanced, basic], draft: [true, false], weather: [true, true, false], cars: 6}
  - {share: 3, circuits: "wild:1-150", rules: [published, published, heat-options.yaml], garage: [mixed], draft: [false, true], weather: [true, false], expansions: [all]}
  - {share: 1, season: "random:1", expansions: [all]}
  - {share: 1, season: "1964"}
  - {share: 1, season: "1965"}
  - {share: 1, season: "1966", cars: 6}
  - {share: 9, against: [racer], seats: 2, cars: 6, circuits: [usa, france, great-britain, italy]}
  - {share: 5, against: [racer], seats: 2, cars: 6, circuits: [japan, mexico, spain, netherlands, germany, south-africa, "wild:1-100", "wild:101-200", "wild:201-300"]}
  - {share: 3, against: [legend], cars: 6, circuits: [usa, france, great-britain, italy, "wild:1-300"]}
  - {share: 3, against: [legend], cars: 6, rules: aggressive-legends.yaml, circuits: [usa, france, great-britain, italy, japan, mexico, spain, netherlands, germany, south-africa]}
  - {share: 2, against: [legend+2], circuits: [usa, france, great-britain, italy, "wild:1-300"]}

threads: 1
seed: 1
hidden: [256, 128, 128]
optimiser: muon
races: 280
rollout: 65536
minibatch: 4096
epochs: 1
gamma: 1
lambda: 0.8
clip: 0.2
value_weight: 4
win_weight: 0.5
max_gradient_norm: 1
average: 0.97
reward: {places: [1, 0.15, 0, -0.05, -0.1, -0.15], round: -0.15, distance: 0.01875, beyond: 0.0075}
score: {every: 8m, against: [racer], circuits: "wild:5001-5020", rules: published, races: 600, final_races: 0}

stages:
  - {steps: 125000000, learning_rate: 0.002, final_learning_rate: 0.00005, entropy: 0.045, final_entropy: 0.007}
  # More of the boxed game, with less noise and more of the pay for the win.
  - steps: 38000000
    learning_rate: 0.0008
    final_learning_rate: 0.00002
    entropy: 0.012
    final_entropy: 0.003
    reward: {places: [1, 0.12, 0, -0.04, -0.08, -0.12], round: -0.1, distance: 0.0125, beyond: 0.005}
    score: {every: 30m}
    league:
      - {share: 16, circuits: [usa, france, great-britain, italy], cars: [6, 6, 6, 6, 2, 6, 4, 6]}
      - {share: 9, against: [racer], seats: 2, cars: 6, circuits: [usa, france, great-britain, italy]}
      - {share: 9, circuits: "wild:2001-2400"}
      - {share: 2, circuits: [japan, mexico, spain, netherlands, germany, south-africa]}
      - {share: 3, against: [racer], seats: 2, cars: 6, circuits: [japan, mexico, spain, netherlands, germany, south-africa, "wild:1-40", "wild:41-80"]}
      - {share: 3, circuits: [usa, france, "wild:1-30"], rules: [summary, "wild:701-730", "wild:731-760"]}
      - {share: 5, circuits: [usa, france, great-britain, italy], garage: [mixed], draft: [true, true, false], weather: [true], cars: 6}
      - {share: 4, against: [racer], seats: 3, circuits: [usa, france, great-britain, italy], garage: [mixed], draft: [true], weather: [true], cars: 6}
      - {share: 2, season: "1966", expansions: [all], cars: 6}
      - {share: 1, season: "random:2", rules: [published, heat-options.yaml], expansions: [all]}
      - {share: 3, against: [legend], cars: 6, circuits: [usa, france, great-britain, italy]}
      - {share: 2, against: [legend], cars: 6, rules: aggressive-legends.yaml, circuits: [usa, france, great-britain, italy, japan, mexico, spain, netherlands, germany, south-africa]}
