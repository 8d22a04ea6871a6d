game: heat
version: 1
id: "1962"
races:
  - {circuit: italy, sponsors: 2, press: [4], heat: 1}
  - {circuit: great-britain, sponsors: 1, press: [2, 4], laps: 1, hand: 8}
  - {circuit: france, sponsors: 1, press: [2], extra_points: [1, 1, 1]}
