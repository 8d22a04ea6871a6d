game: heat
version: 1
id: south-africa
name: South Africa
expansion: rocky-roads
spaces: 71
laps: 2
heat: 7
stress: 3
corners:
  - {at: 11, limit: 4, legends_line: 7}
  - {at: 18, limit: 3, legends_line: 6}
  - {at: 24, limit: 2, legends_line: 5}
  - {at: 34, limit: 6, legends_line: 9}
  - {at: 46, limit: 5, legends_line: 8}
  - {at: 55, limit: 2, legends_line: 5}
  - {at: 62, limit: 4, legends_line: 7}
gravel:
  race_line: [[13, 15], [24, 24], [52, 56]]
  outside: [[7, 20], [24, 27], [47, 58]]
