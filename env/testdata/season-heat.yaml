# Every event, with so many sponsors that the box runs out.
game: heat
races:
  - {circuit: tiny-heat.yaml, sponsors: 6, press: [0, 1, 2, 3], event: sponsor_at_speed_15, heat: 4}
  - {circuit: tiny-heat.yaml, sponsors: 2, press: [5], event: sponsor_for_passing_three_cars, hand: 4, stress: -4}
  - {circuit: "random:3", sponsors: 1, laps: -5, event: sponsor_for_first_three_over_lap_one, hand: 10}
  - {circuit: tiny-heat.yaml, sponsors: 0, event: spin_eliminates, heat: 9, extra_points: [5, 5]}
  - {circuit: tiny-heat.yaml, sponsors: 3, press: [1], heat: -9}
