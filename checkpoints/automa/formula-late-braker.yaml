game: formula
version: 2
name: Late Braker
about: Dives into the corners, runs its car dry, and spins for it.
level: 3
style:
  surge: -3
  spins: 24
moves:
  - {straight: -3, corner: -1}
  - {straight: -2, corner: -1}
  - {straight: -1, corner: -1}
  - {straight: -1, corner: 0}
  - {straight: 0, corner: 0, corner_cost: 1, risk: true}
  - {straight: 0, corner: 1, corner_cost: 1, risk: true}
  - {straight: 0, corner: 0, corner_cost: 1, risk: true}
  - {straight: 0, corner: 1, corner_cost: 1, risk: true}
  - {straight: 0, corner: 0}
  - {straight: 0, corner: 1, corner_cost: 1, risk: true}
  - {straight: 0, corner: 0}
  - {straight: 0, corner: 0}
  - {straight: 0, corner: 2, corner_cost: 1, risk: true}
  - {straight: 0, corner: 0}
  - {straight: 0, corner: 1, corner_cost: 1, risk: true}
  - {straight: 1, corner: 0}
  - {straight: 1, corner: 1, corner_cost: 1, risk: true}
  - {straight: 1, corner: 0}
  - {straight: 1, corner: 0}
  - {straight: 1, corner: 0}
  - {straight: 1, corner: 2, corner_cost: 1}
  - {straight: 1, corner: 3, corner_cost: 2}
  - {straight: 1, corner: 3, corner_cost: 2}
  - {straight: 2, straight_cost: 1, corner: 5, corner_cost: 3}
circuits:
  - circuit: Classic
    laps: 5
    key: d877ea4503ccf7cd-319
    level: 3
    gauge: 8
    lift: 1
    start: 3
    second: 6
    sprint: 7
    trim: 1
    corners:
      - {at: 11, limit: 4, zone: 8, speed: 7, pace: 7, last_pace: 7, link: true}
      - {at: 19, limit: 4, zone: 7, speed: 6, pace: 5, last_pace: 5, link: true}
      - {at: 25, limit: 4, zone: 7, speed: 6, pace: 8, last_pace: 8}
      - {at: 41, limit: 5, zone: 5, speed: 6, pace: 6, last_pace: 6, link: true}
      - {at: 46, limit: 4, zone: 7, speed: 6, pace: 6, last_pace: 6}
      - {at: 56, limit: 6, zone: 7, speed: 6, pace: 6, last_pace: 6}
  - circuit: Oval
    laps: 5
    key: b968124926fc106e-149
    level: 3
    gauge: 7
    lift: 2
    start: 3
    second: 6
    sprint: 7
    trim: 2
    corners:
      - {at: 8, limit: 5, zone: 9, speed: 7, pace: 9, last_pace: 8}
      - {at: 19, limit: 5, zone: 6, speed: 5, pace: 6, last_pace: 6}
