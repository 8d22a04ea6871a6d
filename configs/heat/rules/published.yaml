# The boxed game, and the expansions' cards. docs/variants.md explains each key.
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
mulligan: false
snake_draft: false
press_counts_chicane_once: true
draft_before_weather: true
cool_to_pay: true
late_legend_card: true
slipstream_over_finish: false
adrenaline_first: false

deck: {speed_cards: [1, 2, 3, 4], copies: 3, starting_upgrades: [0, 5, heat], hand: 7}
supply: {stress: 37, stress_per_extra_car: 5}
cooldown_by_gear: {1: 3, 2: 1, 3: 0, 4: 0}
spin_stress_by_gear: {1: 1, 2: 1, 3: 2, 4: 2}
adrenaline_by_cars: {1: 1, 2: 1, 3: 1, 4: 1, 5: 2, 6: 2} # more cars are as six
slipstream: 2
double_shift_cost: 1
boost_cost: 1
flood_cost: 1
gravel_cost: 1
mulligan_cost: 1
laps: 0 # the circuit's own
points: [9, 6, 4, 3, 2, 1]

legends:
  diamond_by_speed: {10: 0, 11: 0, 12: 1, 13: 1, 14: 1, 15: 2, 16: 2, 17: 2, 18: 3, 19: 3}
  cards: # one speed a seat: black, blue, green, red, silver, yellow; later seats take the first three again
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

modules: {garage: none, draft: false, weather: false}
without: []

garage:
  copies: 2
  dealt: 3
  spare: 3
  basic:
    four_wheel_4_plus: {speed: 4, plus: 1}
    four_wheel_plus_3: {speed: 0, plus: 3}
    four_wheel_plus_cool: {speed: 0, plus: 1, cooldown: 3}
    body_3: {speed: 3, reduce_stress: 2}
    body_5: {speed: 5, reduce_stress: 1}
    body_1: {speed: 1, reduce_stress: 3}
    brakes_1_to_4: {speed: [1, 2, 3, 4], heat: 1}
    brakes_1_3: {speed: [1, 3]}
    brakes_2_4: {speed: [2, 4]}
    brakes_1_5: {speed: [1, 5]}
    cooling_6: {speed: 6, heat: 1, cooldown: 1}
    cooling_1: {speed: 1, cooldown: 2}
    cooling_3: {speed: 3, cooldown: 1}
    rpm_1: {speed: 1, slipstream: 2}
    rpm_2: {speed: 2, slipstream: 2}
    rpm_3: {speed: 3, slipstream: 2}
    heat_basic: {is_heat: true}
  advanced:
    body_6: {speed: 6, reduce_stress: 3, heat: 1}
    body_2_cool: {speed: 2, reduce_stress: 1, cooldown: 1, scrap: 2}
    body_2_slip: {speed: 2, reduce_stress: 1, slipstream: 1}
    cooling_4: {speed: 4, scrap: 2, cooldown: 1}
    fuel_2: {speed: 2, salvage: 2}
    fuel_plus: {speed: 0, plus: 1, salvage: 2, cooldown: 1}
    gas_pedal_1: {speed: 1, direct_play: true, scrap: 1}
    gas_pedal_2: {speed: 2, direct_play: true, scrap: 2}
    gas_pedal_3: {speed: 3, direct_play: true, scrap: 3}
    gas_pedal_4: {speed: 4, direct_play: true, heat: 1, cooldown: 1}
    gas_pedal_1_accelerate: {speed: 1, direct_play: true, accelerate: true, scrap: 5}
    rpm_plus: {speed: 0, plus: 1, slipstream: 3}
    rpm_1_heat: {speed: 1, heat: 1, slipstream: 3}
    rpm_1_2: {speed: [1, 2], slipstream: 1}
    suspension_2_calm: {speed: 2, refresh: true, reduce_stress: 1}
    suspension_2_cool: {speed: 2, refresh: true, cooldown: 1}
    suspension_4: {speed: 4, refresh: true}
    suspension_1: {speed: 1, refresh: true, slipstream: 1}
    tyres_2_cool: {speed: 2, limit: -1, cooldown: 3}
    tyres_1: {speed: 1, scrap: 2, limit: 1}
    tyres_2_scrap: {speed: 2, scrap: 2, limit: 1}
    tyres_3: {speed: 3, limit: -1, cooldown: 2}
    tyres_plus: {speed: 0, plus: 1, limit: 1, slipstream: 1, cooldown: 1}
    tyres_plus_2: {speed: 0, plus: 2, limit: 2}
    turbo_7: {speed: 7, heat: 2, cooldown: 3}
    turbo_8: {speed: 8, heat: 1, scrap: 6}
    wings_4: {speed: 4, heat: 1, scrap: 2, limit: 2}
    wings_3: {speed: 3, heat: 1, scrap: 2, limit: 2}
    wings_6: {speed: 6, heat: 2, limit: 3}
    four_wheel_plus_accelerate: {speed: 0, plus: 1, accelerate: true}
    heat_advanced: {is_heat: true}
    air_intake_1_salvage: {expansion: heavy-rain, speed: 1, super_cool: 1, salvage: 4, limit: -1}
    air_intake_0: {expansion: heavy-rain, speed: 0, super_cool: 1, slipstream: 1, reduce_stress: 1}
    air_intake_1_cool: {expansion: heavy-rain, speed: 1, super_cool: 1, cooldown: 1, scrap: 1}
    air_intake_3: {expansion: heavy-rain, speed: 3, super_cool: 1, scrap: 3}
    air_intake_4: {expansion: heavy-rain, speed: 4, super_cool: 1, scrap: 4}
    air_intake_plus: {expansion: heavy-rain, speed: 0, plus: 1, super_cool: 1, refresh: true, limit: -1}
    front_wing_plus: {expansion: tunnel-vision, speed: 0, plus: 1, draft: 3}
    front_wing_0: {expansion: tunnel-vision, speed: 0, draft: 1, direct_play: true, refresh: true}
    front_wing_2: {expansion: tunnel-vision, speed: 2, draft: 2, salvage: 2, scrap: 5}
    front_wing_3: {expansion: tunnel-vision, speed: 3, draft: 1, limit: 1, scrap: 3}
    front_wing_4: {expansion: tunnel-vision, speed: 4, draft: 1, refresh: true, scrap: 4}
    front_wing_6: {expansion: tunnel-vision, speed: 6, draft: 2, heat: 1}
    skirts_plus: {expansion: rocky-roads, speed: 0, plus: 1, extra_slipstream: true, limit: 1, reduce_stress: 1}
    skirts_1_slip: {expansion: rocky-roads, speed: 1, extra_slipstream: true, slipstream: 1}
    skirts_1_refresh: {expansion: rocky-roads, speed: 1, extra_slipstream: true, refresh: true}
    skirts_2: {expansion: rocky-roads, speed: 2, extra_slipstream: true, direct_play: true}
    skirts_2_3: {expansion: rocky-roads, speed: [2, 3], extra_slipstream: true}
    skirts_4_6: {expansion: rocky-roads, speed: [4, 6], extra_slipstream: true, heat: 1}

sponsors:
  copies: 7
  press_margin: 2
  cards:
    sponsor_1_to_4: {speed: [1, 2, 3, 4]}
    sponsor_4: {speed: 4, cooldown: 2}
    sponsor_1: {speed: 1, slipstream: 2}
    sponsor_6: {speed: 6}
    sponsor_3: {speed: 3, limit: 1}
    sponsor_0: {expansion: heavy-rain, speed: 0, super_cool: 2}
    sponsor_5: {expansion: tunnel-vision, speed: 5, draft: 2}
    sponsor_0_4: {expansion: rocky-roads, speed: [0, 4], extra_slipstream: true}

weather:
  clouds: {setup: {stress: -1}, sector: no_cooldown}
  fog: {setup: {heat: 1}, sector: no_slipstream}
  storm: {setup: {stress: 1}, sector: slipstream_plus_2}
  snow: {setup: {heat: -1}, sector: cooldown_plus_1}
  rain: {setup: {heat_to_deck: 3}, sector: cooldown_plus_1}
  sun: {setup: {heat_to_discard: 3}, sector: slipstream_plus_2}
road_tokens: {limit_plus_1: 2, limit_minus_1: 2, overheat: 2, weather: 2, free_boost: 2, slipstream_plus_1: 2}
lowest_limit: 1
