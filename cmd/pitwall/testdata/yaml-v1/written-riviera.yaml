# A circuit for heat, with no fault found.
game: heat
version: 1
id: riviera
name: Côte d'Azur
spaces: 62
laps: 2
heat: 6
stress: 3
corners:
  - {at: 13, limit: 6, legends_line: 9}
  - {at: 24, limit: 4, legends_line: 7}
  - {at: 27, limit: 4, legends_line: 7, chicane: true}
  - {at: 38, limit: 2, legends_line: 6}
  - {at: 53, limit: 3, legends_line: 6}
flooded: [[33, 37]]
tunnels: [[43, 48]]
