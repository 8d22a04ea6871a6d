game: formula
version: 2
name: Closer
about: Hangs back and spares its car, then spends it all on the last lap.
level: 3
reserve: 4
style:
  surge: 34
  spins: -93
moves:
  - {straight: -2, corner: -1}
  - {straight: -1, corner: -1}
  - {straight: -1, corner: 0}
  - {straight: 0, corner: 0}
  - {straight: 0, corner: 0, corner_cost: 1, risk: true}
  - {straight: 0, corner: 1, corner_cost: 1, risk: true}
  - {straight: 0, corner: 0, corner_cost: 1, risk: true}
  - {straight: 0, corner: 1, corner_cost: 1, risk: true}
  - {straight: 0, corner: 0}
  - {straight: 0, corner: 0}
  - {straight: 0, corner: 0}
  - {straight: 0, corner: 0}
  - {straight: 0, corner: 1, corner_cost: 1, risk: true}
  - {straight: 0, corner: 0}
  - {straight: 0, corner: 1, corner_cost: 1, risk: true}
  - {straight: 0, corner: 0}
  - {straight: 0, corner: 0}
  - {straight: 0, corner: 0}
  - {straight: 0, corner: 0}
  - {straight: 0, corner: 0}
  - {straight: 1, corner: 2, corner_cost: 1}
  - {straight: 1, corner: 3, corner_cost: 2}
  - {straight: 1, corner: 4, corner_cost: 2}
  - {straight: 2, straight_cost: 1, corner: 5, corner_cost: 3}
circuits:
  - circuit: Classic
    laps: 5
    key: d877ea4503ccf7cd-319
    level: 3
    gauge: 9
    lift: 4
    start: 3
    second: 6
    sprint: 6
    trim: 2
    corners:
      - {at: 11, limit: 4, zone: 7, speed: 6, pace: 6, last_pace: 10, link: true}
      - {at: 19, limit: 4, zone: 7, speed: 6, pace: 5, last_pace: 9, link: true}
      - {at: 25, limit: 4, zone: 6, speed: 5, pace: 4, last_pace: 10}
      - {at: 41, limit: 5, zone: 5, speed: 6, pace: 5, last_pace: 9, link: true}
      - {at: 46, limit: 4, zone: 7, speed: 6, pace: 4, last_pace: 8}
      - {at: 56, limit: 6, zone: 8, speed: 7, pace: 3, last_pace: 7}
  - circuit: Oval
    laps: 5
    key: b968124926fc106e-149
    level: 3
    gauge: 10
    lift: 2
    start: 3
    second: 6
    sprint: 6
    trim: 2
    corners:
      - {at: 8, limit: 5, zone: 7, speed: 6, pace: 6, last_pace: 12}
      - {at: 19, limit: 5, zone: 10, speed: 8, pace: 4, last_pace: 8}
