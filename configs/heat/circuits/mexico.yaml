game: heat
version: 1
id: mexico
name: Mexico
expansion: heavy-rain
spaces: 60
laps: 3
heat: 6
stress: 2
corners:
  - {at: 14, limit: 7, legends_line: 10, chevrons: 4}
  - {at: 19, limit: 7, legends_line: 5, chicane: true}
  - {at: 38, limit: 6, legends_line: 9, chevrons: 1}
  - {at: 44, limit: 4, legends_line: 6}
  - {at: 50, limit: 2, legends_line: 5, chevrons: 3}
  - {at: 51, limit: 2, legends_line: 1, chicane: true}
