# A circuit for heat, with no fault found.
game: heat
version: 1
id: cote
name: Côte
spaces: 20
laps: 2
heat: 6
stress: 3
corners:
  - {at: 5, limit: 4, legends_line: 4}
  - {at: 14, limit: 2, legends_line: 5}
flooded: [[7, 8]]
outline: [[86, 18], [73, 35], [53, 48], [28, 57], [1, 60], [-27, 57], [-52, 49], [-72, 36], [-85, 19], [-90, 1], [-86, -17], [-74, -34], [-54, -48], [-30, -57], [-2, -60], [26, -58], [51, -50], [71, -37], [85, -20], [90, -2]]
