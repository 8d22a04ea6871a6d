# Few kinds of upgrade, so that twins meet, and some with every symbol at once.
game: heat
base: summary
deliberate_clutter: true
modules: {garage: basic}
garage:
  copies: 4
  spare: 6
  basic:
    all_in_one: {new: true, speed: [0, 9], plus: 2, heat: 2, scrap: 3, limit: -3, cooldown: 9, reduce_stress: 2, salvage: 3, slipstream: 6, direct_play: true, accelerate: true, refresh: true}
    boomerang: {new: true, speed: 2, heat: 1, refresh: true, salvage: 1}
    rocket: {new: true, speed: 15, heat: 3, limit: 9}
    pedal: {new: true, speed: [1, 2], direct_play: true, cooldown: 4, plus: 5}
sponsors:
  copies: 2
  cards:
    sponsor_pedal: {new: true, speed: 3, heat: 1, direct_play: true}
without: [body_1, body_3, body_5, rpm_1, rpm_2, brakes_1_3, brakes_2_4, cooling_3, fog]
