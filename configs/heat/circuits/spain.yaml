game: heat
version: 1
id: spain
name: Spain
expansion: tunnel-vision
spaces: 109
laps: 1
heat: 6
stress: 3
corners:
  - {at: 11, limit: 5, legends_line: 8, chevrons: 3}
  - {at: 15, limit: 4, legends_line: 4}
  - {at: 29, limit: 4, legends_line: 7, chevrons: 3}
  - {at: 32, limit: 4, legends_line: 10, chicane: true}
  - {at: 44, limit: 2, legends_line: 5}
  - {at: 65, limit: 5, legends_line: 8}
  - {at: 85, limit: 2, legends_line: 5}
  - {at: 92, limit: 3, legends_line: 6, chevrons: 2}
  - {at: 95, limit: 4, legends_line: 3, chevrons: 3}
  - {at: 98, limit: 4, legends_line: 3, chicane: true, chevrons: 1}
  - {at: 103, limit: 3, legends_line: 5}
tunnels: [[16, 23], [37, 41], [45, 48], [61, 70], [79, 87]]
press_corners: [15, 32, 65, 85, 98]
