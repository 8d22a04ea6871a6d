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
  - &expansion-circuits {share: 4, circuits: [japan, mexico, spain, netherlands, germany, south-africa]}
  - {share: 7, rules: [summary, "wild:1001-1250", "wild:1251-1500"], circuits: [usa, italy], cars: 6}
  - {share: 2, circuits: "wild:3501-3580", rules: "wild:1601-1680"}
  - &no-cooling {share: 1, rules: no-cooling.yaml, cars: 6}
  - {share: 13, garage: [mixed, mixed, mixed, mixed, advanced, basic], draft: [true, true, true, false], weather: [true], cars: 6}
  - &all-modules {share: 1, circuits: "wild:3601-3615", rules: [published, heat-options.yaml], garage: [mixed], draft: [false, true], weather: [true, false], expansions: [all]}
  - &any-season {share: 1, season: "random:3", expansions: [all]}
  - &season-1966 {share: 2, season: "1966", cars: 6}
  - {share: 6, against: [racer], seats: 2, cars: 6}
  - {share: 2, against: [racer], seats: 2, cars: 6, circuits: [japan, mexico, spain, netherlands, germany, south-africa, "wild:3701-3720", "wild:3721-3740"]}
  - {share: 3, against: [racer], seats: 2, garage: [mixed], draft: [true], weather: [true], cars: 6}
  - &legends {share: 7, against: [legend], cars: 6}
  - &aggressive-legends {share: 2, against: [legend], cars: 6, rules: aggressive-legends.yaml, circuits: [usa, france, great-britain, italy, japan, mexico, spain, netherlands, germany, south-africa]}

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
      - &home {share: 20, cars: [6, 6, 6, 6, 2, 6, 6, 4, 6, 6, 9, 6, 6]}
      - {share: 5, circuits: "wild:3001-3100"}
      - {share: 4, rules: [summary, no-cooling.yaml, "wild:1001-1060", "wild:1061-1120"], circuits: usa, cars: 6}
      - {share: 4, garage: [mixed], draft: [true], weather: [true], cars: 6}
      - *season-1966
      - &racer {share: 24, against: [racer], cars: 6}
      - &racer-away {share: 4, against: [racer], cars: 6, circuits: [japan, mexico, spain, netherlands, germany, south-africa, "wild:3701-3720", "wild:3721-3740"]}
      - &racer-garage {share: 10, against: [racer], garage: [mixed], draft: [true], weather: [true], cars: 6}
      - *legends
  # By now it no longer plays the actions that it is wrong about, so it explores.
  - steps: 72000000
    explore: 0.3
    learning_rate: 0.0005
    final_learning_rate: 0.00005
    entropy: 0.012
    final_entropy: 0.006
    league:
      - {<<: *home, share: 24}
      - {share: 7, circuits: "wild:3001-3200"}
      - {<<: *expansion-circuits, share: 2}
      - &house-rules {share: 4, rules: [summary, no-cooling.yaml, "wild:1001-1100", "wild:1101-1200"], circuits: usa, cars: 6}
      - &house-rules-away {share: 1, circuits: "wild:3501-3540", rules: "wild:1601-1640"}
      - *no-cooling
      - &garage {share: 5, garage: [mixed, mixed, advanced, basic], draft: [true, true, false], weather: [true], cars: 6}
      - *all-modules
      - *any-season
      - *season-1966
      - *racer
      - *racer-away
      - {<<: *racer-garage, share: 15}
      - {<<: *legends, share: 11}
      - *aggressive-legends
  # So much of racer costs it against equals, and this wins that back.
  - steps: 42000000
    league:
      - {<<: *home, share: 44}
      - {share: 10, circuits: "wild:3001-3200"}
      - {<<: *expansion-circuits, share: 2}
      - *house-rules
      - *house-rules-away
      - *no-cooling
      - {<<: *garage, share: 8}
      - *all-modules
      - *any-season
      - *season-1966
      - {<<: *racer, share: 12}
      - {<<: *racer-away, share: 2}
      - {<<: *racer-garage, share: 8}
      - {<<: *legends, share: 10}
      - *aggressive-legends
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
      - {<<: *home, share: 22}
      - {share: 38, circuits: "wild:6001-6900", cars: &mostly-six [6, 6, 6, 6, 6, 3, 6, 6, 6, 6, 6, 6, 8]}
      - {<<: *expansion-circuits, share: 2}
      - *house-rules
      - *house-rules-away
      - *no-cooling
      - *garage
      - &expansion-garage {share: 2, garage: [mixed], draft: [false, false, true], weather: [true], expansions: [all], cars: 6}
      - *all-modules
      - *any-season
      - *season-1966
      - {<<: *racer, share: 9}
      - &racer-further-away {share: 3, against: [racer], cars: 6, circuits: [japan, mexico, spain, netherlands, germany, south-africa, "wild:3701-3740", "wild:3741-3780"]}
      - {<<: *racer-garage, share: 8}
      - {<<: *legends, share: 10}
      - *aggressive-legends
  - {steps: 40000000, explore: 0, learning_rate: 0.0002, final_learning_rate: 0.00001, entropy: 0.006, final_entropy: 0.004}
  # Home again has the larger share.
  - steps: 70000000
    explore: 0.1
    learning_rate: 0.0005
    final_learning_rate: 0.00015
    entropy: 0.012
    final_entropy: 0.006
    league:
      - &home-mostly-six {share: 44, cars: [6, 6, 6, 6, 6, 6, 2, 6, 6, 6, 6, 4, 6, 6, 6, 6, 9, 6, 6]}
      - {share: 32, circuits: "wild:7001-7900", cars: *mostly-six}
      - {<<: *expansion-circuits, share: 1}
      - {<<: *house-rules, share: 3}
      - *house-rules-away
      - *no-cooling
      - {<<: *garage, share: 3}
      - {<<: *expansion-garage, share: 3}
      - *all-modules
      - *any-season
      - {<<: *season-1966, share: 1}
      - {<<: *racer, share: 10}
      - {<<: *racer-further-away, share: 2}
      - {<<: *racer-garage, share: 6}
      - *legends
      - *aggressive-legends
  - {steps: 35000000, explore: 0, learning_rate: 0.00015, final_learning_rate: 0.00001, entropy: 0.005, final_entropy: 0.004}
  # It has wins against racer to spare, and trades some for wins against equals.
  - steps: 45000000
    learning_rate: 0.00025
    final_learning_rate: 0.00001
    entropy: 0.006
    final_entropy: 0.004
    league:
      - {<<: *home-mostly-six, share: 40}
      - {share: 42, circuits: "wild:8001-8900", cars: *mostly-six}
      - {<<: *expansion-circuits, share: 1}
      - {<<: *house-rules, share: 3}
      - *house-rules-away
      - *no-cooling
      - {<<: *garage, share: 3}
      - {<<: *expansion-garage, share: 3}
      - *all-modules
      - *any-season
      - {<<: *season-1966, share: 1}
      - {<<: *racer, share: 6}
      - {<<: *racer-further-away, share: 2}
      - {<<: *racer-garage, share: 5}
      - *legends
      - *aggressive-legends
  # The reward ends as nearly the win alone.
  - steps: 160000000
    reward: {places: [1, 0.04, 0, -0.015, -0.03, -0.045], round: -0.04, distance: 0.005, beyond: 0.003}
    explore: 0.08
    learning_rate: 0.0004
    final_learning_rate: 0.00013
    entropy: 0.009
    final_entropy: 0.006
    league:
      - {<<: *home-mostly-six, share: 58}
      - {share: 34, circuits: "wild:9001-9900", cars: *mostly-six}
      - {<<: *expansion-circuits, share: 1}
      - {<<: *house-rules, share: 3}
      - *house-rules-away
      - *no-cooling
      - {<<: *garage, share: 3}
      - {<<: *expansion-garage, share: 3}
      - *all-modules
      - *any-season
      - {<<: *season-1966, share: 1}
      - {<<: *racer, share: 6}
      - {<<: *racer-further-away, share: 2}
      - {<<: *racer-garage, share: 5}
      - {<<: *legends, share: 8}
      - *aggressive-legends
  - {steps: 50000000, explore: 0, learning_rate: 0.00013, final_learning_rate: 0.00001, entropy: 0.005, final_entropy: 0.004}
  # Its chance of winning is so far that of a driver who samples its actions.
  # Few races and long rollouts let most decisions see how their race ends.
  # On circuits like the official ones, a fit to wild ones alone is too modest.
  - &calibration
    steps: 24000000
    calibrate: true
    teach: false
    win_weight: 0.5
    skip_sure: 0
    races: 64
    rollout: 262144
    league:
      - {<<: *home, share: 6}
      - {share: 6, circuits: "wild:3001-3800", cars: [6, 6, 6, 3, 6, 6, 8]}
      - {share: 14, circuits: "random:1-800", cars: 6}
      - {<<: *expansion-circuits, share: 2}
      - {share: 1, rules: [summary, no-cooling.yaml, "wild:1001-1100"], circuits: usa, cars: 6}
      - {<<: *garage, share: 2}
      - {<<: *expansion-garage, share: 7}
      - {<<: *legends, share: 1}
  # PPO has stalled, so search teaches it.
  - &teaching
    steps: 8388608
    calibrate: false
    teach: true
    races: 288
    rollout: 1048576
    minibatch: 8192
    epochs: 4
    learning_rate: 0.0025
    final_learning_rate: 0.001
    value_weight: 60
    win_weight: 4
    max_gradient_norm: 10
    league:
      - &taught-home {<<: *home-mostly-six, share: 110}
      - {share: 30, circuits: "wild:13001-13900", cars: *mostly-six}
      - {<<: *expansion-circuits, share: 2}
      - {<<: *house-rules, share: 3}
      - *house-rules-away
      - *no-cooling
      - {<<: *garage, share: 3}
      - {<<: *expansion-garage, share: 3}
      - *all-modules
      - *any-season
      - {<<: *season-1966, share: 1}
      - {<<: *racer, share: 30}
      - {<<: *racer-further-away, share: 6}
      - {<<: *racer-garage, share: 5}
      - {<<: *legends, share: 5}
      - *aggressive-legends
  # People draw circuits more like the official ones than wild ones are, so random ones join in.
  - &after-teaching
    steps: 180000000
    teach: false
    skip_sure: 0.8
    rollout: 32768
    minibatch: 4096
    epochs: 1
    explore: 0.08
    learning_rate: 0.00035
    final_learning_rate: 0.00013
    entropy: 0.008
    final_entropy: 0.006
    value_weight: 12
    win_weight: 0.5
    max_gradient_norm: 2
    league:
      - {<<: *home-mostly-six, share: 50}
      - {share: 30, circuits: "wild:14001-14900", cars: *mostly-six}
      - {share: 22, circuits: "random:1001-1700", cars: 6}
      - {<<: *expansion-circuits, share: 1}
      - {<<: *house-rules, share: 3}
      - *house-rules-away
      - *no-cooling
      - {<<: *garage, share: 3}
      - {<<: *expansion-garage, share: 3}
      - *all-modules
      - *any-season
      - {<<: *season-1966, share: 1}
      - {<<: *racer, share: 7}
      - {<<: *racer-further-away, share: 2}
      - {<<: *racer-garage, share: 6}
      - {<<: *legends, share: 10}
      - *aggressive-legends
  - {steps: 55000000, explore: 0, learning_rate: 0.00013, final_learning_rate: 0.00001, entropy: 0.005, final_entropy: 0.004}
  # After more PPO, teaching pays again.
  - <<: *teaching
    steps: 2097152
    final_learning_rate: 0.0015
    league:
      - *taught-home
      - {share: 30, circuits: "wild:15001-15200", cars: *mostly-six}
      - {<<: *expansion-circuits, share: 2}
      - {<<: *house-rules, share: 3}
      - *house-rules-away
      - *no-cooling
      - {<<: *garage, share: 3}
      - {<<: *expansion-garage, share: 3}
      - *all-modules
      - *any-season
      - {<<: *season-1966, share: 1}
      - {<<: *racer, share: 14}
      - {<<: *racer-further-away, share: 2}
      - {<<: *racer-garage, share: 5}
      - {<<: *legends, share: 8}
      - *aggressive-legends
  # The network grows, since it costs little beside the features.
  - <<: *after-teaching
    steps: 280000000
    hidden: [512, 256, 256]
    blocks: 1
    learning_rate: 0.0005
    entropy: 0.009
    league:
      - {<<: *home-mostly-six, share: 46}
      - {share: 36, circuits: "wild:16001-16900", cars: *mostly-six}
      - {share: 24, circuits: "random:2001-2700", cars: 6}
      - {<<: *expansion-circuits, share: 1}
      - {<<: *house-rules, share: 3}
      - *house-rules-away
      - *no-cooling
      - {<<: *garage, share: 3}
      - {<<: *expansion-garage, share: 3}
      - *all-modules
      - *any-season
      - {<<: *season-1966, share: 1}
      - {<<: *racer, share: 7}
      - {<<: *racer-further-away, share: 2}
      - {<<: *racer-garage, share: 6}
      - {<<: *legends, share: 10}
      - *aggressive-legends
  - {steps: 80000000, explore: 0, learning_rate: 0.00013, final_learning_rate: 0.00001, entropy: 0.005, final_entropy: 0.004}
  - <<: *teaching
    steps: 3145728
    final_learning_rate: 0.0015
    league:
      - {<<: *home-mostly-six, share: 70}
      - {share: 40, circuits: "wild:17001-17200", cars: *mostly-six}
      - {share: 30, circuits: "random:3001-3200", cars: 6}
      - {<<: *expansion-circuits, share: 1}
      - {<<: *house-rules, share: 3}
      - *house-rules-away
      - *no-cooling
      - {<<: *garage, share: 3}
      - {<<: *expansion-garage, share: 3}
      - *all-modules
      - *any-season
      - {<<: *season-1966, share: 1}
      - {<<: *racer, share: 14}
      - {<<: *racer-further-away, share: 2}
      - {<<: *racer-garage, share: 6}
      - {<<: *legends, share: 8}
      - *aggressive-legends
  - *calibration
