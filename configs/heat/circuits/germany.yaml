game: heat
version: 1
id: germany
name: Germany
expansion: rocky-roads
spaces: 62
laps: 2
heat: 5
stress: 3
corners:
  - {at: 11, limit: 5, legends_line: 8}
  - {at: 23, limit: 2, legends_line: 5, chevrons: 3}
  - {at: 24, limit: 2, legends_line: 1, chicane: true}
  - {at: 37, limit: 6, legends_line: 9}
  - {at: 45, limit: 4, legends_line: 7}
  - {at: 52, limit: 4, legends_line: 7}
