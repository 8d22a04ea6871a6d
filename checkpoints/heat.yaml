# Heat's champion. docs/champions.md says where the weights that it starts from came from.
game: heat
version: 1
from: start/heat.safetensors
encoding: heat-v5
circuits: [usa, france, great-britain, italy]
rules: [published]
cars: [6, 6, 6, 2, 6, 4, 6, 9, 6, 3, 6, 8, 6, 5, 6, 7, 6]
league:
  - {share: 22, cars: [6, 6, 6, 6, 2, 6, 6, 4, 6, 6, 6, 6, 6]}
  - {share: 9, circuits: "wild:3001-3300"}
  - {share: 4, circuits: [japan, mexico, spain, netherlands, germany, south-africa]}
  - {share: 7, rules: [summary, "wild:1001-1250", "wild:1251-1500"], circuits: [usa, italy], cars: 6}
  - {share: 2, circuits: "wild:3501-3580", rules: "wild:1601-1680"}
  - {share: 1, rules: no-cooling.yaml, cars: 6}
  - {share: 13, garage: [mixed, mixed, mixed, mixed, advanced, basic], draft: [true, true, true, false], weather: [true], cars: 6}
  - {share: 1, circuits: "wild:3601-3615", rules: [published, heat-options.yaml], garage: [mixed], draft: [false, true], weather: [true, false], expansions: [all]}
  - {share: 1, season: "random:3", expansions: [all]}
  - {share: 2, season: "1966", cars: 6}
  - {share: 6, against: [racer], seats: 2, cars: 6}
  - {share: 2, against: [racer], seats: 2, cars: 6, circuits: [japan, mexico, spain, netherlands, germany, south-africa, "wild:3701-3720", "wild:3721-3740"]}
  - {share: 3, against: [racer], seats: 2, garage: [mixed], draft: [true], weather: [true], cars: 6}
  - {share: 7, against: [legend], cars: 6}
  - {share: 2, against: [legend], cars: 6, rules: aggressive-legends.yaml, circuits: [usa, france, great-britain, italy, japan, mexico, spain, netherlands, germany, south-africa]}

threads: 2
seed: 1
hidden: [320, 192, 192]
optimiser: muon
races: 288
rollout: 32768
minibatch: 4096
epochs: 1
skip_sure: 0.8
revive_every: 150
tag_smoothing: 0.5
gamma: 1
lambda: 0.7
clip: 0.2
value_weight: 12
win_weight: 0.5
max_gradient_norm: 2
average: 0.985
reward: {places: [1, 0.12, 0, -0.04, -0.08, -0.12], round: -0.12, distance: 0.015, beyond: 0.009}
score: {every: 10m, against: [racer], races: 2400, final_races: 0}

# The rate is low, so as to keep what the starting weights know.
stages:
  - {steps: 120000000, learning_rate: 0.0006, final_learning_rate: 0.00001, entropy: 0.03, final_entropy: 0.008}
  # Most fields that it will meet are weaker than itself, and pay for other risks than a pack of equals does.
  - steps: 10000000
    learning_rate: 0.0003
    entropy: 0.008
    final_entropy: 0.004
    league:
      - {share: 20, cars: [6, 6, 6, 6, 2, 6, 6, 4, 6, 6, 9, 6, 6]}
      - {share: 5, circuits: "wild:3001-3100"}
      - {share: 4, rules: [summary, no-cooling.yaml, "wild:1001-1060", "wild:1061-1120"], circuits: usa, cars: 6}
      - {share: 4, garage: [mixed], draft: [true], weather: [true], cars: 6}
      - {share: 2, season: "1966", cars: 6}
      - {share: 24, against: [racer], cars: 6}
      - {share: 4, against: [racer], cars: 6, circuits: [japan, mexico, spain, netherlands, germany, south-africa, "wild:3701-3720", "wild:3721-3740"]}
      - {share: 10, against: [racer], garage: [mixed], draft: [true], weather: [true], cars: 6}
      - {share: 7, against: [legend], cars: 6}
  # By now it no longer plays the actions that it is wrong about, so it explores.
  - steps: 72000000
    explore: 0.3
    learning_rate: 0.0005
    final_learning_rate: 0.00005
    entropy: 0.012
    final_entropy: 0.006
    league:
      - {share: 24, cars: [6, 6, 6, 6, 2, 6, 6, 4, 6, 6, 9, 6, 6]}
      - {share: 7, circuits: "wild:3001-3200"}
      - {share: 2, circuits: [japan, mexico, spain, netherlands, germany, south-africa]}
      - {share: 4, rules: [summary, no-cooling.yaml, "wild:1001-1100", "wild:1101-1200"], circuits: usa, cars: 6}
      - {share: 1, circuits: "wild:3501-3540", rules: "wild:1601-1640"}
      - {share: 1, rules: no-cooling.yaml, cars: 6}
      - {share: 5, garage: [mixed, mixed, advanced, basic], draft: [true, true, false], weather: [true], cars: 6}
      - {share: 1, circuits: "wild:3601-3615", rules: [published, heat-options.yaml], garage: [mixed], draft: [false, true], weather: [true, false], expansions: [all]}
      - {share: 1, season: "random:3", expansions: [all]}
      - {share: 2, season: "1966", cars: 6}
      - {share: 24, against: [racer], cars: 6}
      - {share: 4, against: [racer], cars: 6, circuits: [japan, mexico, spain, netherlands, germany, south-africa, "wild:3701-3720", "wild:3721-3740"]}
      - {share: 15, against: [racer], garage: [mixed], draft: [true], weather: [true], cars: 6}
      - {share: 11, against: [legend], cars: 6}
      - {share: 2, against: [legend], cars: 6, rules: aggressive-legends.yaml, circuits: [usa, france, great-britain, italy, japan, mexico, spain, netherlands, germany, south-africa]}
  # So much of racer costs it against equals, and this wins that back.
  - steps: 42000000
    league:
      - {share: 44, cars: [6, 6, 6, 6, 2, 6, 6, 4, 6, 6, 9, 6, 6]}
      - {share: 10, circuits: "wild:3001-3200"}
      - {share: 2, circuits: [japan, mexico, spain, netherlands, germany, south-africa]}
      - {share: 4, rules: [summary, no-cooling.yaml, "wild:1001-1100", "wild:1101-1200"], circuits: usa, cars: 6}
      - {share: 1, circuits: "wild:3501-3540", rules: "wild:1601-1640"}
      - {share: 1, rules: no-cooling.yaml, cars: 6}
      - {share: 8, garage: [mixed, mixed, advanced, basic], draft: [true, true, false], weather: [true], cars: 6}
      - {share: 1, circuits: "wild:3601-3615", rules: [published, heat-options.yaml], garage: [mixed], draft: [false, true], weather: [true, false], expansions: [all]}
      - {share: 1, season: "random:3", expansions: [all]}
      - {share: 2, season: "1966", cars: 6}
      - {share: 12, against: [racer], cars: 6}
      - {share: 2, against: [racer], cars: 6, circuits: [japan, mexico, spain, netherlands, germany, south-africa, "wild:3701-3720", "wild:3721-3740"]}
      - {share: 8, against: [racer], garage: [mixed], draft: [true], weather: [true], cars: 6}
      - {share: 10, against: [legend], cars: 6}
      - {share: 2, against: [legend], cars: 6, rules: aggressive-legends.yaml, circuits: [usa, france, great-britain, italy, japan, mexico, spain, netherlands, germany, south-africa]}
  # Rivals that explore drive badly, which would leave its values too hopeful.
  - {steps: 10000000, explore: 0, learning_rate: 0.00015, final_learning_rate: 0.00001, entropy: 0.005, final_entropy: 0.004}
  # It now sees how well the field has driven, and so need not treat equals as it does racer. More of its races are on circuits that it cannot know by heart.
  - steps: 95000000
    encoding: heat-v6
    hidden: [384, 192, 192]
    explore: 0.12
    learning_rate: 0.0008
    final_learning_rate: 0.0002
    entropy: 0.015
    final_entropy: 0.007
    league:
      - {share: 22, cars: [6, 6, 6, 6, 2, 6, 6, 4, 6, 6, 9, 6, 6]}
      - {share: 38, circuits: "wild:6001-6900", cars: [6, 6, 6, 6, 6, 3, 6, 6, 6, 6, 6, 6, 8]}
      - {share: 2, circuits: [japan, mexico, spain, netherlands, germany, south-africa]}
      - {share: 4, rules: [summary, no-cooling.yaml, "wild:1001-1100", "wild:1101-1200"], circuits: usa, cars: 6}
      - {share: 1, circuits: "wild:3501-3540", rules: "wild:1601-1640"}
      - {share: 1, rules: no-cooling.yaml, cars: 6}
      - {share: 5, garage: [mixed, mixed, advanced, basic], draft: [true, true, false], weather: [true], cars: 6}
      - {share: 2, garage: [mixed], draft: [false, false, true], weather: [true], expansions: [all], cars: 6}
      - {share: 1, circuits: "wild:3601-3615", rules: [published, heat-options.yaml], garage: [mixed], draft: [false, true], weather: [true, false], expansions: [all]}
      - {share: 1, season: "random:3", expansions: [all]}
      - {share: 2, season: "1966", cars: 6}
      - {share: 9, against: [racer], cars: 6}
      - {share: 3, against: [racer], cars: 6, circuits: [japan, mexico, spain, netherlands, germany, south-africa, "wild:3701-3740", "wild:3741-3780"]}
      - {share: 8, against: [racer], garage: [mixed], draft: [true], weather: [true], cars: 6}
      - {share: 10, against: [legend], cars: 6}
      - {share: 2, against: [legend], cars: 6, rules: aggressive-legends.yaml, circuits: [usa, france, great-britain, italy, japan, mexico, spain, netherlands, germany, south-africa]}
  - {steps: 40000000, explore: 0, learning_rate: 0.0002, final_learning_rate: 0.00001, entropy: 0.006, final_entropy: 0.004}
  # Home again has the larger share.
  - steps: 70000000
    explore: 0.1
    learning_rate: 0.0005
    final_learning_rate: 0.00015
    entropy: 0.012
    final_entropy: 0.006
    league:
      - {share: 44, cars: [6, 6, 6, 6, 6, 6, 2, 6, 6, 6, 6, 4, 6, 6, 6, 6, 9, 6, 6]}
      - {share: 32, circuits: "wild:7001-7900", cars: [6, 6, 6, 6, 6, 3, 6, 6, 6, 6, 6, 6, 8]}
      - {share: 1, circuits: [japan, mexico, spain, netherlands, germany, south-africa]}
      - {share: 3, rules: [summary, no-cooling.yaml, "wild:1001-1100", "wild:1101-1200"], circuits: usa, cars: 6}
      - {share: 1, circuits: "wild:3501-3540", rules: "wild:1601-1640"}
      - {share: 1, rules: no-cooling.yaml, cars: 6}
      - {share: 3, garage: [mixed, mixed, advanced, basic], draft: [true, true, false], weather: [true], cars: 6}
      - {share: 3, garage: [mixed], draft: [false, false, true], weather: [true], expansions: [all], cars: 6}
      - {share: 1, circuits: "wild:3601-3615", rules: [published, heat-options.yaml], garage: [mixed], draft: [false, true], weather: [true, false], expansions: [all]}
      - {share: 1, season: "random:3", expansions: [all]}
      - {share: 1, season: "1966", cars: 6}
      - {share: 10, against: [racer], cars: 6}
      - {share: 2, against: [racer], cars: 6, circuits: [japan, mexico, spain, netherlands, germany, south-africa, "wild:3701-3740", "wild:3741-3780"]}
      - {share: 6, against: [racer], garage: [mixed], draft: [true], weather: [true], cars: 6}
      - {share: 7, against: [legend], cars: 6}
      - {share: 2, against: [legend], cars: 6, rules: aggressive-legends.yaml, circuits: [usa, france, great-britain, italy, japan, mexico, spain, netherlands, germany, south-africa]}
  - {steps: 35000000, explore: 0, learning_rate: 0.00015, final_learning_rate: 0.00001, entropy: 0.005, final_entropy: 0.004}
  # It has wins against racer to spare, and trades some for wins against equals.
  - steps: 45000000
    learning_rate: 0.00025
    final_learning_rate: 0.00001
    entropy: 0.006
    final_entropy: 0.004
    league:
      - {share: 40, cars: [6, 6, 6, 6, 6, 6, 2, 6, 6, 6, 6, 4, 6, 6, 6, 6, 9, 6, 6]}
      - {share: 42, circuits: "wild:8001-8900", cars: [6, 6, 6, 6, 6, 3, 6, 6, 6, 6, 6, 6, 8]}
      - {share: 1, circuits: [japan, mexico, spain, netherlands, germany, south-africa]}
      - {share: 3, rules: [summary, no-cooling.yaml, "wild:1001-1100", "wild:1101-1200"], circuits: usa, cars: 6}
      - {share: 1, circuits: "wild:3501-3540", rules: "wild:1601-1640"}
      - {share: 1, rules: no-cooling.yaml, cars: 6}
      - {share: 3, garage: [mixed, mixed, advanced, basic], draft: [true, true, false], weather: [true], cars: 6}
      - {share: 3, garage: [mixed], draft: [false, false, true], weather: [true], expansions: [all], cars: 6}
      - {share: 1, circuits: "wild:3601-3615", rules: [published, heat-options.yaml], garage: [mixed], draft: [false, true], weather: [true, false], expansions: [all]}
      - {share: 1, season: "random:3", expansions: [all]}
      - {share: 1, season: "1966", cars: 6}
      - {share: 6, against: [racer], cars: 6}
      - {share: 2, against: [racer], cars: 6, circuits: [japan, mexico, spain, netherlands, germany, south-africa, "wild:3701-3740", "wild:3741-3780"]}
      - {share: 5, against: [racer], garage: [mixed], draft: [true], weather: [true], cars: 6}
      - {share: 7, against: [legend], cars: 6}
      - {share: 2, against: [legend], cars: 6, rules: aggressive-legends.yaml, circuits: [usa, france, great-britain, italy, japan, mexico, spain, netherlands, germany, south-africa]}
  # The reward ends as nearly the win alone.
  - steps: 160000000
    reward: {places: [1, 0.04, 0, -0.015, -0.03, -0.045], round: -0.04, distance: 0.005, beyond: 0.003}
    explore: 0.08
    learning_rate: 0.0004
    final_learning_rate: 0.00013
    entropy: 0.009
    final_entropy: 0.006
    league:
      - {share: 58, cars: [6, 6, 6, 6, 6, 6, 2, 6, 6, 6, 6, 4, 6, 6, 6, 6, 9, 6, 6]}
      - {share: 34, circuits: "wild:9001-9900", cars: [6, 6, 6, 6, 6, 3, 6, 6, 6, 6, 6, 6, 8]}
      - {share: 1, circuits: [japan, mexico, spain, netherlands, germany, south-africa]}
      - {share: 3, rules: [summary, no-cooling.yaml, "wild:1001-1100", "wild:1101-1200"], circuits: usa, cars: 6}
      - {share: 1, circuits: "wild:3501-3540", rules: "wild:1601-1640"}
      - {share: 1, rules: no-cooling.yaml, cars: 6}
      - {share: 3, garage: [mixed, mixed, advanced, basic], draft: [true, true, false], weather: [true], cars: 6}
      - {share: 3, garage: [mixed], draft: [false, false, true], weather: [true], expansions: [all], cars: 6}
      - {share: 1, circuits: "wild:3601-3615", rules: [published, heat-options.yaml], garage: [mixed], draft: [false, true], weather: [true, false], expansions: [all]}
      - {share: 1, season: "random:3", expansions: [all]}
      - {share: 1, season: "1966", cars: 6}
      - {share: 6, against: [racer], cars: 6}
      - {share: 2, against: [racer], cars: 6, circuits: [japan, mexico, spain, netherlands, germany, south-africa, "wild:3701-3740", "wild:3741-3780"]}
      - {share: 5, against: [racer], garage: [mixed], draft: [true], weather: [true], cars: 6}
      - {share: 8, against: [legend], cars: 6}
      - {share: 2, against: [legend], cars: 6, rules: aggressive-legends.yaml, circuits: [usa, france, great-britain, italy, japan, mexico, spain, netherlands, germany, south-africa]}
  - {steps: 50000000, explore: 0, learning_rate: 0.00013, final_learning_rate: 0.00001, entropy: 0.005, final_entropy: 0.004}
  # Its chance of winning is so far that of a driver who samples its actions.
  # Few races and long rollouts let most decisions see how their race ends.
  - steps: 24000000
    calibrate: true
    skip_sure: 0
    races: 64
    rollout: 262144
    league:
      - {share: 6, cars: [6, 6, 6, 6, 2, 6, 6, 4, 6, 6, 9, 6, 6]}
      - {share: 14, circuits: "wild:3001-3800", cars: [6, 6, 6, 3, 6, 6, 8]}
      - {share: 2, circuits: [japan, mexico, spain, netherlands, germany, south-africa]}
      - {share: 1, rules: [summary, no-cooling.yaml, "wild:1001-1100"], circuits: usa, cars: 6}
      - {share: 2, garage: [mixed, mixed, advanced, basic], draft: [true, true, false], weather: [true], cars: 6}
      - {share: 7, garage: [mixed], draft: [false, false, true], weather: [true], expansions: [all], cars: 6}
      - {share: 1, against: [legend], cars: 6}
