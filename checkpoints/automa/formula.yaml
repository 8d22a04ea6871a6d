game: formula
version: 2
name: Ace
about: Races as the champion does.
level: 3
moves:
  - {straight: -3, corner: -1}
  - {straight: -2, corner: -1}
  - {straight: -1, corner: 0}
  - {straight: -1, corner: 0}
  - {straight: -1, corner: 0, corner_cost: 1, risk: true}
  - {straight: 0, corner: 1, corner_cost: 1, risk: true}
  - {straight: 0, corner: 0}
  - {straight: 0, corner: 1, corner_cost: 1, risk: true}
  - {straight: 0, corner: 0}
  - {straight: 0, corner: 1, corner_cost: 1, risk: true}
  - {straight: 0, corner: 0}
  - {straight: 0, corner: 0}
  - {straight: 0, corner: 2, corner_cost: 1, risk: true}
  - {straight: 0, corner: 0}
  - {straight: 0, corner: 1, corner_cost: 1, risk: true}
  - {straight: 0, corner: 0}
  - {straight: 0, corner: 1, corner_cost: 1, risk: true}
  - {straight: 0, corner: 0}
  - {straight: 0, corner: 1, corner_cost: 1, risk: true}
  - {straight: 1, corner: 0}
  - {straight: 1, corner: 3, corner_cost: 2}
  - {straight: 1, corner: 3, corner_cost: 2}
  - {straight: 1, corner: 3, corner_cost: 2}
  - {straight: 2, straight_cost: 1, corner: 4, corner_cost: 2}
circuits:
  - circuit: Classic
    laps: 5
    key: d877ea4503ccf7cd-319
    level: 1
    gauge: 7
    lift: 1
    start: 3
    second: 6
    sprint: 6
    trim: -1
    corners:
      - {at: 11, limit: 4, zone: 7, speed: 6, pace: 8, last_pace: 8, link: true}
      - {at: 19, limit: 4, zone: 7, speed: 6, pace: 6, last_pace: 6, link: true}
      - {at: 25, limit: 4, zone: 7, speed: 6, pace: 7, last_pace: 7}
      - {at: 41, limit: 5, zone: 4, speed: 5, pace: 6, last_pace: 6, link: true}
      - {at: 46, limit: 4, zone: 7, speed: 6, pace: 7, last_pace: 6}
      - {at: 56, limit: 6, zone: 5, speed: 5, pace: 6, last_pace: 6}
  - circuit: Oval
    laps: 5
    key: b968124926fc106e-149
    level: 1
    gauge: 7
    lift: 1
    start: 3
    second: 6
    sprint: 6
    trim: 4
    corners:
      - {at: 8, limit: 5, zone: 8, speed: 6, pace: 8, last_pace: 8}
      - {at: 19, limit: 5, zone: 7, speed: 5, pace: 5, last_pace: 5}
  - circuit: Classic
    laps: 5
    key: d877ea4503ccf7cd-319
    level: 2
    gauge: 8
    lift: 1
    start: 3
    second: 6
    sprint: 6
    trim: 2
    corners:
      - {at: 11, limit: 4, zone: 7, speed: 6, pace: 7, last_pace: 7, link: true}
      - {at: 19, limit: 4, zone: 7, speed: 6, pace: 6, last_pace: 6, link: true}
      - {at: 25, limit: 4, zone: 7, speed: 6, pace: 8, last_pace: 8}
      - {at: 41, limit: 5, zone: 4, speed: 5, pace: 6, last_pace: 6, link: true}
      - {at: 46, limit: 4, zone: 6, speed: 5, pace: 6, last_pace: 6}
      - {at: 56, limit: 6, zone: 7, speed: 7, pace: 6, last_pace: 6}
  - circuit: Oval
    laps: 5
    key: b968124926fc106e-149
    level: 2
    gauge: 6
    lift: 1
    start: 3
    second: 6
    sprint: 6
    trim: 2
    corners:
      - {at: 8, limit: 5, zone: 10, speed: 7, pace: 8, last_pace: 8}
      - {at: 19, limit: 5, zone: 8, speed: 6, pace: 6, last_pace: 6}
  - circuit: Classic
    laps: 5
    key: d877ea4503ccf7cd-319
    level: 3
    gauge: 7
    lift: 1
    start: 3
    second: 6
    sprint: 7
    trim: 3
    corners:
      - {at: 11, limit: 4, zone: 8, speed: 6, pace: 8, last_pace: 8, link: true}
      - {at: 19, limit: 4, zone: 7, speed: 6, pace: 6, last_pace: 6, link: true}
      - {at: 25, limit: 4, zone: 7, speed: 6, pace: 8, last_pace: 8}
      - {at: 41, limit: 5, zone: 5, speed: 5, pace: 7, last_pace: 7, link: true}
      - {at: 46, limit: 4, zone: 7, speed: 6, pace: 6, last_pace: 6}
      - {at: 56, limit: 6, zone: 7, speed: 6, pace: 6, last_pace: 6}
  - circuit: Oval
    laps: 5
    key: b968124926fc106e-149
    level: 3
    gauge: 7
    lift: 1
    start: 3
    second: 6
    sprint: 7
    trim: 4
    corners:
      - {at: 8, limit: 5, zone: 9, speed: 7, pace: 8, last_pace: 8}
      - {at: 19, limit: 5, zone: 10, speed: 6, pace: 6, last_pace: 6}
  - circuit: Classic
    laps: 5
    key: d877ea4503ccf7cd-319
    level: 4
    gauge: 8
    lift: 1
    start: 3
    second: 6
    sprint: 7
    trim: 1
    corners:
      - {at: 11, limit: 4, zone: 7, speed: 6, pace: 9, last_pace: 8, link: true}
      - {at: 19, limit: 4, zone: 6, speed: 5, pace: 6, last_pace: 6, link: true}
      - {at: 25, limit: 4, zone: 6, speed: 5, pace: 8, last_pace: 8}
      - {at: 41, limit: 5, zone: 7, speed: 6, pace: 7, last_pace: 7, link: true}
      - {at: 46, limit: 4, zone: 6, speed: 5, pace: 6, last_pace: 6}
      - {at: 56, limit: 6, zone: 8, speed: 7, pace: 7, last_pace: 7}
  - circuit: Oval
    laps: 5
    key: b968124926fc106e-149
    level: 4
    gauge: 5
    lift: 2
    start: 3
    second: 6
    sprint: 7
    trim: 4
    corners:
      - {at: 8, limit: 5, zone: 8, speed: 7, pace: 9, last_pace: 9}
      - {at: 19, limit: 5, zone: 8, speed: 6, pace: 7, last_pace: 6}
  - circuit: Classic
    laps: 5
    key: d877ea4503ccf7cd-319
    level: 5
    gauge: 8
    lift: 1
    start: 3
    second: 6
    sprint: 7
    trim: 4
    corners:
      - {at: 11, limit: 4, zone: 8, speed: 6, pace: 10, last_pace: 9, link: true}
      - {at: 19, limit: 4, zone: 7, speed: 5, pace: 7, last_pace: 6, link: true}
      - {at: 25, limit: 4, zone: 6, speed: 5, pace: 7, last_pace: 7}
      - {at: 41, limit: 5, zone: 6, speed: 6, pace: 7, last_pace: 7, link: true}
      - {at: 46, limit: 4, zone: 7, speed: 6, pace: 6, last_pace: 7}
      - {at: 56, limit: 6, zone: 9, speed: 7, pace: 7, last_pace: 7}
  - circuit: Oval
    laps: 5
    key: b968124926fc106e-149
    level: 5
    gauge: 5
    lift: 1
    start: 3
    second: 6
    sprint: 6
    trim: 4
    corners:
      - {at: 8, limit: 5, zone: 8, speed: 7, pace: 12, last_pace: 10}
      - {at: 19, limit: 5, zone: 7, speed: 5, pace: 9, last_pace: 8}
