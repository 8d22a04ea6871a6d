# The champion for Heat's modules: the plain game's, taught the Garage, the weather and the seasons' cards.
game: heat
version: 1
from: runs/heat-3
circuits: [usa, france, great-britain, italy, "random:1-500"]
rules: [published, published, published, summary]
garage: [mixed, mixed, advanced, basic, none]
draft: [false, true]
weather: [true, true, false]
cars: [6]
league:
  - {share: 10}
  - {share: 2, cars: [2, 3, 4, 5]}
  - {share: 3, against: [legend+2], seats: 2}
  - {share: 1, season: "1961"}
  - {share: 1, season: "1962"}
  - {share: 1, season: "1963"}

time: 22m
threads: 1
races: 240
rollout: 32768
minibatch: 1024
learning_rate: 0.0008
final_learning_rate: 0.00005
entropy: 0.06
final_entropy: 0.015
average: 0.97
reward: {places: [1, 0.15, 0, -0.05, -0.1, -0.15], round: -0.25, distance: 0.03125, beyond: 0.0125}
score: {every: 4m, against: [legend+2], races: 600, final_races: 0}
