# Heavy braking at the end of each straight, with sand off the line and on it.
game: heat
version: 1
id: desert
spaces: 74
laps: 2
heat: 6
stress: 3
corners:
  - {at: 17, limit: 2}
  - {at: 23, limit: 5}
  - {at: 39, limit: 3}
  - {at: 52, limit: 6}
  - {at: 68, limit: 4}
gravel: {race_line: [[18, 20], [53, 55]], outside: [[15, 24], [50, 58]]}
