# A flowing lap of medium corners, wet along the shore.
game: heat
version: 1
id: lakeside
spaces: 66
laps: 2
heat: 5
stress: 4
corners:
  - {at: 11, limit: 5}
  - {at: 21, limit: 4}
  - {at: 30, limit: 6}
  - {at: 42, limit: 4}
  - {at: 56, limit: 5}
flooded: [[17, 21], [37, 42]]
