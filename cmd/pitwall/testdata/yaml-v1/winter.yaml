# winter.yaml
game: heat
name: Winter Cup
races:
  - {circuit: france, sponsors: 2, press: [0, 3], laps: -1}
  - {circuit: "random:7", sponsors: 1, heat: -1, event: spin_eliminates, extra_points: [3, 1]}
