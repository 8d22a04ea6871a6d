# Flat and fast, with a slow complex before the line.
game: heat
version: 1
id: airfield
spaces: 58
laps: 3
heat: 6
stress: 3
corners:
  - {at: 15, limit: 7}
  - {at: 27, limit: 8}
  - {at: 43, limit: 5}
  - {at: 49, limit: 3}
  - {at: 53, limit: 2}
