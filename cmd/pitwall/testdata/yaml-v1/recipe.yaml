game: heat
circuits: [usa, italy]
cars: [2, 4, 6]
hidden: [256, 256]
time: 10m
league:
  - {share: 6}                                   # self-play
  - {share: 2, against: [past], seats: 3}
  - {share: 1, against: [legend+2, racer], cars: 6}
