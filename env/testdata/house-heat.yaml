# Every switch and figure away from the published game.
game: heat
base: summary
starting_upgrades: false
deliberate_clutter: true
deck: {speed_cards: [1, 3, 4, 7], copies: 4, hand: 10}
cooldown_by_gear: {1: 9, 3: 1}
spin_stress_by_gear: {1: 4}
adrenaline_by_cars: {3: 3, 6: 0}
slipstream: 4
double_shift_cost: 0
boost_cost: 2
