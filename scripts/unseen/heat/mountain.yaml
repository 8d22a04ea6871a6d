# One lap of a long mountain road.
game: heat
version: 1
id: mountain
spaces: 136
laps: 1
heat: 8
stress: 4
corners:
  - {at: 14, limit: 6}
  - {at: 27, limit: 3}
  - {at: 33, limit: 5}
  - {at: 48, limit: 2}
  - {at: 55, limit: 4}
  - {at: 74, limit: 8}
  - {at: 88, limit: 3}
  - {at: 93, limit: 3}
  - {at: 104, limit: 6}
  - {at: 121, limit: 4}
tunnels: [[62, 70]]
gravel: {outside: [[46, 50], [86, 95]]}
