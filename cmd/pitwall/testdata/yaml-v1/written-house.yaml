# A ruleset for heat, with no fault found.
game: heat
version: 1
id: house
cooldown_from: hand
adrenaline: either
must_slipstream: false
discard_stress: false
finish_order: furthest
starting_upgrades: true
deliberate_clutter: false
deck:
  speed_cards: [1, 2, 3, 4]
  copies: 3
  starting_upgrades: ["0", "5", heat]
  hand: 7
supply:
  stress: 37
cooldown_by_gear:
  "1": 3
  "2": 2
  "3": 0
  "4": 0
spin_stress_by_gear:
  "1": 1
  "2": 1
  "3": 2
  "4": 2
adrenaline_by_cars:
  "1": 1
  "2": 1
  "3": 1
  "4": 1
  "5": 2
  "6": 2
slipstream: 2
double_shift_cost: 1
boost_cost: 1
flood_cost: 1
laps: 0
points: [9, 6, 4, 3, 2, 1]
legends:
  diamond_by_speed:
    "10": 0
    "11": 0
    "12": 1
    "13": 1
    "14": 1
    "15": 2
    "16": 2
    "17": 2
    "18": 3
    "19": 3
  cards: [[16, 18, 15, 13, 14, 11], [18, 16, 12, 17, 19, 13], [17, 14, 10, 11, 13, 15], [14, 12, 18, 15, 16, 17], [13, 17, 16, 10, 12, 19], [19, 10, 13, 14, 18, 12], [15, 13, 19, 18, 11, 14], [11, 19, 14, 12, 10, 16], [12, 11, 17, 19, 15, 10], [10, 15, 11, 16, 17, 18]]
modules:
  garage: mixed
  draft: true
  weather: true
garage:
  copies: 2
  dealt: 3
  spare: 3
  basic:
    body_1: {speed: [1], reduce_stress: 3}
    body_3: {speed: [3], reduce_stress: 2}
    body_5: {speed: [5], reduce_stress: 1}
    brakes_1_3: {speed: [1, 3]}
    brakes_1_5: {speed: [1, 5]}
    brakes_1_to_4: {speed: [1, 2, 3, 4], heat: 1}
    brakes_2_4: {speed: [2, 4]}
    cooling_1: {speed: [1], cooldown: 2}
    cooling_3: {speed: [3], cooldown: 1}
    cooling_6: {speed: [6], heat: 1, cooldown: 1}
    four_wheel_4_plus: {speed: [4], plus: 1}
    four_wheel_plus_3: {speed: [0], plus: 3}
    four_wheel_plus_cool: {speed: [0], plus: 1, cooldown: 3}
    heat_basic: {is_heat: true}
    rpm_1: {speed: [1], slipstream: 2}
    rpm_2: {speed: [2], slipstream: 2}
    rpm_3: {speed: [3], slipstream: 2}
  advanced:
    body_2_cool: {speed: [2], scrap: 2, cooldown: 1, reduce_stress: 1}
    body_2_slip: {speed: [2], reduce_stress: 1, slipstream: 1}
    body_6: {speed: [6], heat: 1, reduce_stress: 3}
    cooling_4: {speed: [4], scrap: 2, cooldown: 1}
    four_wheel_plus_accelerate: {speed: [0], plus: 1, accelerate: true}
    fuel_2: {speed: [2], salvage: 2}
    fuel_plus: {speed: [0], plus: 1, cooldown: 1, salvage: 2}
    gas_pedal_1: {speed: [1], scrap: 1, direct_play: true}
    gas_pedal_1_accelerate: {speed: [1], scrap: 5, direct_play: true, accelerate: true}
    gas_pedal_2: {speed: [2], scrap: 2, direct_play: true}
    gas_pedal_3: {speed: [3], scrap: 3, direct_play: true}
    gas_pedal_4: {speed: [4], heat: 1, cooldown: 1, direct_play: true}
    heat_advanced: {is_heat: true}
    nitro: {new: true, speed: [5], heat: 1, direct_play: true}
    rpm_1_2: {speed: [1, 2], slipstream: 1}
    rpm_1_heat: {speed: [1], heat: 1, slipstream: 3}
    rpm_plus: {speed: [0], plus: 1, slipstream: 3}
    suspension_1: {speed: [1], slipstream: 1, refresh: true}
    suspension_2_calm: {speed: [2], reduce_stress: 1, refresh: true}
    suspension_2_cool: {speed: [2], cooldown: 1, refresh: true}
    suspension_4: {speed: [4], refresh: true}
    turbo_7: {speed: [7], heat: 2, cooldown: 3}
    turbo_8: {speed: [7], heat: 1, scrap: 6}
    tyres_1: {speed: [1], scrap: 2, limit: 1}
    tyres_2_cool: {speed: [2], limit: -1, cooldown: 3}
    tyres_2_scrap: {speed: [2], scrap: 2, limit: 1}
    tyres_3: {speed: [3], limit: -1, cooldown: 2}
    tyres_plus: {speed: [0], plus: 1, limit: 1, cooldown: 1, slipstream: 1}
    tyres_plus_2: {speed: [0], plus: 2, limit: 2}
    wings_3: {speed: [3], heat: 1, scrap: 2, limit: 2}
    wings_4: {speed: [4], heat: 1, scrap: 2, limit: 2}
    wings_6: {speed: [6], heat: 2, limit: 3}
sponsors:
  copies: 7
  press_margin: 2
  cards:
    sponsor_1: {speed: [1], slipstream: 2}
    sponsor_1_to_4: {speed: [1, 2, 3, 4]}
    sponsor_3: {speed: [3], limit: 1}
    sponsor_4: {speed: [4], cooldown: 2}
    sponsor_6: {speed: [6]}
weather:
  clouds:
    setup: {stress: -1}
    sector: no_cooldown
  fog:
    setup: {heat: 1}
    sector: no_slipstream
  rain:
    setup: {heat_to_deck: 3}
    sector: cooldown_plus_1
  snow:
    setup: {heat: -1}
    sector: cooldown_plus_1
  storm:
    setup: {stress: 1}
    sector: slipstream_plus_2
  sun:
    setup: {heat_to_discard: 3}
    sector: slipstream_plus_2
road_tokens:
  free_boost: 2
  limit_minus_1: 2
  limit_plus_1: 2
  overheat: 2
  slipstream_plus_1: 2
  weather: 2
without: [wings_6, fog]
