# A season for heat, with no fault found.
game: heat
version: 1
id: winter
name: Winter Cup
races:
  - {circuit: france, sponsors: 2, press: [0, 3], laps: -1}
  - {circuit: 'random:7', sponsors: 1, event: spin_eliminates, heat: -1, extra_points: [3, 1]}
