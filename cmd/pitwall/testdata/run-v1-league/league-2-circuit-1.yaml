game: heat
version: 1
id: ring
spaces: 12
laps: 4
heat: 2
stress: 6
corners:
  - {at: 0, limit: 5, legends_line: 3}
  - {at: 5, limit: 3, legends_line: 2}
  - {at: 6, limit: 2, legends_line: 4, chicane: true}
  - {at: 11, limit: 6, legends_line: 1}
flooded: [[2, 4]]
tunnels: [[7, 8]]
