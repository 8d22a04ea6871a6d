# The boxed game. docs/heat.md explains each key.
game: heat
version: 1
id: published

cooldown_from: hand
adrenaline: both
must_slipstream: false
discard_stress: false
finish_order: furthest
starting_upgrades: true
deliberate_clutter: false

deck: {speed_cards: [1, 2, 3, 4], copies: 3, starting_upgrades: [0, 5, heat], hand: 7}
supply: {stress: 37}
cooldown_by_gear: {1: 3, 2: 1, 3: 0, 4: 0}
spin_stress_by_gear: {1: 1, 2: 1, 3: 2, 4: 2}
adrenaline_by_cars: {1: 1, 2: 1, 3: 1, 4: 1, 5: 2, 6: 2}
slipstream: 2
double_shift_cost: 1
boost_cost: 1
laps: 0 # the circuit's own
points: [9, 6, 4, 3, 2, 1]

legends:
  diamond_by_speed: {10: 0, 11: 0, 12: 1, 13: 1, 14: 1, 15: 2, 16: 2, 17: 2, 18: 3, 19: 3}
  cards: # one speed a seat: black, blue, green, red, silver, yellow
    - [16, 18, 15, 13, 14, 11]
    - [18, 16, 12, 17, 19, 13]
    - [17, 14, 10, 11, 13, 15]
    - [14, 12, 18, 15, 16, 17]
    - [13, 17, 16, 10, 12, 19]
    - [19, 10, 13, 14, 18, 12]
    - [15, 13, 19, 18, 11, 14]
    - [11, 19, 14, 12, 10, 16]
    - [12, 11, 17, 19, 15, 10]
    - [10, 15, 11, 16, 17, 18]
