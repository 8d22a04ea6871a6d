game: heat
version: 1
id: "1965"
races:
  - {circuit: great-britain, sponsors: 2, press: [3], event: one_discard}
  - {circuit: usa, sponsors: 0, press: [2], event: press_wants_slow_cars}
  - {circuit: spain, sponsors: 0, press: [0, 2], event: discard_stress}
  - {circuit: netherlands, sponsors: 1, press: [1], laps: 1, event: lose_heat_each_lap}
