# Heat's champion. docs/champions.md says where the weights that it starts from came from.
game: heat
version: 1
from: start/heat.safetensors
encoding: heat-v3
circuits: [usa, france, great-britain, italy]
rules: [published]
cars: [6, 6, 6, 2, 6, 4, 6, 9, 6, 3, 6, 8, 6, 5, 6, 7, 6]
league:
  - {share: 20, cars: [6, 6, 6, 6, 2, 6, 6, 4, 6, 6, 6]}
  - {share: 11, circuits: "wild:1-500"}
  - {share: 4, circuits: [japan, mexico, spain, netherlands, germany, south-africa]}
  - {share: 4, rules: [summary, "wild:501-550", "wild:551-600", "wild:601-650"], circuits: [usa, france, great-britain, italy], cars: 6}
  - {share: 2, circuits: "wild:1501-1620", rules: "wild:1-120"}
  - {share: 9, garage: [mixed, mixed, mixed, mixed, advanced, basic], draft: [true, true, true, false], weather: [true], cars: 6}
  - {share: 2, circuits: "wild:601-630", rules: [published, published, heat-options.yaml], garage: [mixed], draft: [false, true], weather: [true, false], expansions: [all]}
  - {share: 1, season: "random:1", expansions: [all]}
  - {share: 1, season: "1964"}
  - {share: 1, season: "1965"}
  - {share: 1, season: "1966", cars: 6}
  - {share: 4, against: [racer], seats: 2, cars: 6}
  - {share: 2, against: [racer], seats: 3, cars: 6, circuits: [japan, mexico, spain, netherlands, germany, south-africa, "wild:701-720", "wild:721-740"]}
  - {share: 2, against: [racer], seats: 3, garage: [mixed], draft: [true], weather: [true], cars: 6}
  - {share: 5, against: [legend], cars: 6}
  - {share: 2, against: [legend], cars: 6, rules: aggressive-legends.yaml, circuits: [usa, france, great-britain, italy, japan, mexico, spain, netherlands, germany, south-africa]}
  - {share: 1, against: [legend+2], circuits: [usa, "wild:801-860"]}

threads: 1
seed: 1
hidden: [256, 128, 128]
optimiser: muon
races: 288
rollout: 32768
minibatch: 4096
epochs: 1
skip_sure: 0.8
gamma: 1
lambda: 0.7
clip: 0.2
value_weight: 12
win_weight: 0.5
max_gradient_norm: 2
average: 0.98
reward: {places: [1, 0.15, 0, -0.05, -0.1, -0.15], round: -0.15, distance: 0.01875, beyond: 0.0075}
score: {every: 5m, against: [racer], races: 1200, final_races: 0}

stages:
  - {steps: 100000000, learning_rate: 0.002, final_learning_rate: 0.0008, entropy: 0.06, final_entropy: 0.035}
  # Less noise, more of the pay for the win, and other wild circuits.
  - steps: 48000000
    learning_rate: 0.0007
    final_learning_rate: 0.00001
    entropy: 0.03
    final_entropy: 0.008
    reward: {places: [1, 0.12, 0, -0.04, -0.08, -0.12], round: -0.1, distance: 0.0125, beyond: 0.005}
    score: {every: 30m}
    league:
      - {share: 24, cars: [6, 6, 6, 6, 2, 6, 6, 4, 6, 6, 6, 6, 6]}
      - {share: 10, circuits: "wild:2001-2300"}
      - {share: 3, circuits: [japan, mexico, spain, netherlands, germany, south-africa]}
      - {share: 3, rules: [summary, "wild:701-725", "wild:726-750", "wild:751-775"], cars: 6}
      - {share: 1, circuits: "wild:2501-2540", rules: "wild:801-840"}
      - {share: 8, garage: [mixed], draft: [true, true, true, false], weather: [true], cars: 6}
      - {share: 1, circuits: "wild:2601-2610", rules: [published, heat-options.yaml], garage: [mixed], draft: [false, true], weather: [true], expansions: [all]}
      - {share: 1, season: "random:2", expansions: [all]}
      - {share: 2, season: "1966", cars: 6}
      - {share: 7, against: [racer], seats: 2, cars: 6}
      - {share: 2, against: [racer], seats: 2, cars: 6, circuits: [japan, mexico, spain, netherlands, germany, south-africa, "wild:2701-2720", "wild:2721-2740"]}
      - {share: 2, against: [racer], seats: 2, garage: [mixed], draft: [true], weather: [true], cars: 6}
      - {share: 6, against: [legend], cars: 6}
      - {share: 2, against: [legend], cars: 6, rules: aggressive-legends.yaml, circuits: [usa, france, great-britain, italy, japan, mexico, spain, netherlands, germany, south-africa]}
