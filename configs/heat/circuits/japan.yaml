game: heat
version: 1
id: japan
name: Japan
expansion: heavy-rain
spaces: 60
laps: 2
heat: 7
stress: 3
corners:
  - {at: 10, limit: 4, legends_line: 7, chevrons: 3}
  - {at: 12, limit: 4, legends_line: 2, chicane: true}
  - {at: 18, limit: 2, legends_line: 5}
  - {at: 45, limit: 5, legends_line: 8}
  - {at: 53, limit: 3, legends_line: 6}
flooded: [[5, 10], [38, 44], [49, 54]]
