game: heat
version: 1
id: "1966"
races:
  - {circuit: france, sponsors: 1, press: [4], event: short_slipstream}
  - {circuit: germany, sponsors: 1, press: [2], event: stress_starts_discarded}
  - {circuit: italy, sponsors: 0, event: sponsor_for_first_two_at_second_corner}
  - {circuit: south-africa, sponsors: 1, press: [1], event: choose_heat_and_stress}
