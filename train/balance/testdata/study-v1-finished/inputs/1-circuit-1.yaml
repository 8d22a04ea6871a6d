game: heat
version: 1
id: loop
name: Loop
spaces: 30
laps: 1
heat: 6
stress: 3
corners:
  - {at: 10, limit: 4, legends_line: 7}
  - {at: 22, limit: 3, legends_line: 6}
