game: heat
version: 1
id: "1961"
races:
  - {circuit: great-britain, sponsors: 2, press: [0], event: sponsor_for_first_three_over_lap_one}
  - {circuit: usa, sponsors: 1, press: [1], event: sponsor_at_speed_15}
  - {circuit: italy, sponsors: 1, press: [2], laps: -1, extra_points: [2]}
