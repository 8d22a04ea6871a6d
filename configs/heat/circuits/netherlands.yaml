game: heat
version: 1
id: netherlands
name: Netherlands
expansion: tunnel-vision
spaces: 55
laps: 3
heat: 6
stress: 3
corners:
  - {at: 9, limit: 5, legends_line: 8, chevrons: 3, double_chevrons: 1}
  - {at: 13, limit: 5, legends_line: 4, chicane: true, chevrons: 3}
  - {at: 16, limit: 3, legends_line: 3}
  - {at: 26, limit: 8, legends_line: 10}
  - {at: 34, limit: 4, legends_line: 7}
