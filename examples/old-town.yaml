# A circuit of ours, which pitwall tune brought within the official range. docs/studies.md has its study.
game: heat
version: 1
name: Old Town
spaces: 58
laps: 2
heat: 6
stress: 3
corners:
  - {at: 6, limit: 3}
  - {at: 26, limit: 4}
  - {at: 31, limit: 1}
  - {at: 44, limit: 5}
