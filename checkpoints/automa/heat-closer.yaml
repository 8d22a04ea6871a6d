game: heat
version: 2
name: Closer
about: Hangs back and spares its car, then spends it all on the last lap.
level: 3
reserve: 2
style:
  surge: 16
  spins: -1
moves:
  - {straight: -5, corner: -2}
  - {straight: -4, corner: -1}
  - {straight: -2, corner: -1}
  - {straight: -2, corner: 0}
  - {straight: -1, corner: 0}
  - {straight: -1, corner: 1, corner_cost: 1, risk: true}
  - {straight: -1, corner: 0}
  - {straight: -1, corner: 1}
  - {straight: 0, corner: 0}
  - {straight: 0, corner: 0}
  - {straight: 0, corner: 0}
  - {straight: 0, corner: 0}
  - {straight: 0, corner: 1, corner_cost: 1}
  - {straight: 0, corner: 0}
  - {straight: 1, straight_cost: 1, corner: 1, corner_cost: 1}
  - {straight: 1, straight_cost: 1, corner: 0}
  - {straight: 1, corner: 0}
  - {straight: 1, straight_cost: 1, corner: 0}
  - {straight: 1, straight_cost: 1, corner: 0}
  - {straight: 2, straight_cost: 1, corner: 0}
  - {straight: 2, straight_cost: 1, corner: 2, corner_cost: 2}
  - {straight: 2, straight_cost: 1, corner: 2, corner_cost: 2}
  - {straight: 3, straight_cost: 2, corner: 3, corner_cost: 3}
  - {straight: 4, straight_cost: 2, corner: 4, corner_cost: 4}
circuits:
  - circuit: France
    laps: 2
    key: e9bb28b12ad1241f-120
    level: 3
    gauge: 5
    lift: 3
    launch: 11
    sprint: 17
    trim: 4
    corners:
      - {at: 12, limit: 5, zone: 7, speed: 6, pace: 10, last_pace: 13}
      - {at: 20, limit: 2, zone: 5, speed: 4, pace: 6, last_pace: 8, link: true}
      - {at: 27, limit: 4, zone: 5, speed: 4, pace: 6, last_pace: 9}
      - {at: 39, limit: 3, zone: 5, speed: 4, pace: 5, last_pace: 7}
      - {at: 47, limit: 4, zone: 6, speed: 5, pace: 6, last_pace: 8}
  - circuit: Germany
    laps: 2
    key: b062e21b8a8e284b-124
    level: 3
    gauge: 6
    lift: 1
    launch: 9
    sprint: 17
    trim: 1
    corners:
      - {at: 11, limit: 5, zone: 5, speed: 5, pace: 13, last_pace: 16}
      - {at: 23, limit: 2, zone: 4, speed: 3, pace: 7, last_pace: 10, link: true}
      - {at: 24, limit: 2, zone: 3, speed: 2, pace: 7, last_pace: 9}
      - {at: 37, limit: 6, zone: 8, speed: 7, pace: 6, last_pace: 8}
      - {at: 45, limit: 4, zone: 6, speed: 5, pace: 8, last_pace: 9, link: true}
      - {at: 52, limit: 4, zone: 6, speed: 5, pace: 7, last_pace: 9}
  - circuit: Great Britain
    laps: 2
    key: 4692fcc75ba5cd6b-126
    level: 3
    gauge: 5
    lift: 3
    launch: 8
    sprint: 16
    trim: 4
    corners:
      - {at: 15, limit: 10, zone: 10, speed: 8, pace: 12, last_pace: 18}
      - {at: 30, limit: 6, zone: 7, speed: 6, pace: 6, last_pace: 11, link: true}
      - {at: 37, limit: 5, zone: 5, speed: 5, pace: 8, last_pace: 11, link: true}
      - {at: 43, limit: 4, zone: 6, speed: 5, pace: 9, last_pace: 12, link: true}
      - {at: 48, limit: 3, zone: 5, speed: 4, pace: 9, last_pace: 13}
  - circuit: Italy
    laps: 3
    key: b50a69fcf594f89f-162
    level: 3
    gauge: 7
    lift: 3
    launch: 8
    sprint: 14
    trim: 3
    corners:
      - {at: 10, limit: 5, zone: 8, speed: 6, pace: 12, last_pace: 16}
      - {at: 19, limit: 2, zone: 4, speed: 2, pace: 10, last_pace: 14}
      - {at: 26, limit: 3, zone: 6, speed: 5, pace: 10, last_pace: 14}
  - circuit: Japan
    laps: 2
    key: bb8ffb7d28df64c1-120
    level: 3
    gauge: 6
    lift: 2
    launch: 9
    sprint: 14
    trim: 1
    corners:
      - {at: 10, limit: 4, zone: 5, speed: 5, pace: 8, last_pace: 11, link: true}
      - {at: 12, limit: 4, zone: 6, speed: 4, pace: 8, last_pace: 12, link: true}
      - {at: 18, limit: 2, zone: 4, speed: 4, pace: 8, last_pace: 12}
      - {at: 45, limit: 5, zone: 9, speed: 7, pace: 11, last_pace: 15}
      - {at: 53, limit: 3, zone: 5, speed: 3, pace: 8, last_pace: 12}
  - circuit: Mexico
    laps: 3
    key: 398f92cb4866d25f-180
    level: 3
    gauge: 5
    lift: 2
    launch: 12
    sprint: 15
    trim: 4
    corners:
      - {at: 14, limit: 7, zone: 8, speed: 7, pace: 9, last_pace: 13, link: true}
      - {at: 19, limit: 7, zone: 7, speed: 5, pace: 10, last_pace: 14}
      - {at: 38, limit: 6, zone: 7, speed: 7, pace: 10, last_pace: 14}
      - {at: 44, limit: 4, zone: 4, speed: 5, pace: 8, last_pace: 13}
      - {at: 50, limit: 2, zone: 5, speed: 3, pace: 9, last_pace: 13, link: true}
      - {at: 51, limit: 2, zone: 4, speed: 3, pace: 10, last_pace: 14}
  - circuit: Netherlands
    laps: 3
    key: a96fef116bdcc0c0-165
    level: 3
    gauge: 4
    lift: 3
    launch: 8
    sprint: 15
    corners:
      - {at: 9, limit: 5, zone: 6, speed: 5, pace: 12, last_pace: 16, link: true}
      - {at: 13, limit: 5, zone: 6, speed: 4, pace: 8, last_pace: 12, link: true}
      - {at: 16, limit: 3, zone: 5, speed: 4, pace: 8, last_pace: 13}
      - {at: 26, limit: 8, zone: 9, speed: 9, pace: 8, last_pace: 12}
      - {at: 34, limit: 4, zone: 6, speed: 5, pace: 8, last_pace: 12}
  - circuit: South Africa
    laps: 2
    key: 0a32a79bf26049d0-142
    level: 3
    gauge: 8
    lift: 1
    launch: 10
    sprint: 14
    trim: 4
    corners:
      - {at: 11, limit: 4, zone: 7, speed: 4, pace: 10, last_pace: 13, link: true}
      - {at: 18, limit: 3, zone: 5, speed: 4, pace: 5, last_pace: 7, link: true}
      - {at: 24, limit: 2, zone: 6, speed: 4, pace: 5, last_pace: 7}
      - {at: 34, limit: 6, zone: 8, speed: 6, pace: 5, last_pace: 6}
      - {at: 46, limit: 5, zone: 6, speed: 5, pace: 6, last_pace: 8}
      - {at: 55, limit: 2, zone: 6, speed: 5, pace: 5, last_pace: 7, link: true}
      - {at: 62, limit: 4, zone: 6, speed: 5, pace: 5, last_pace: 7}
  - circuit: Spain
    laps: 1
    key: 59c40b1162be1815-109
    level: 3
    gauge: 4
    lift: 3
    launch: 10
    sprint: 14
    trim: 2
    corners:
      - {at: 11, limit: 5, zone: 5, speed: 4, pace: 7, last_pace: 10, link: true}
      - {at: 15, limit: 4, zone: 4, speed: 3, pace: 7, last_pace: 11}
      - {at: 29, limit: 4, zone: 6, speed: 5, pace: 7, last_pace: 11, link: true}
      - {at: 32, limit: 4, zone: 5, speed: 4, pace: 7, last_pace: 10}
      - {at: 44, limit: 2, zone: 2, speed: 1, pace: 7, last_pace: 11}
      - {at: 65, limit: 5, zone: 7, speed: 5, pace: 8, last_pace: 13}
      - {at: 85, limit: 2, zone: 5, speed: 5, pace: 8, last_pace: 12, link: true}
      - {at: 92, limit: 3, zone: 4, speed: 4, pace: 8, last_pace: 12, link: true}
      - {at: 95, limit: 4, zone: 5, speed: 4, pace: 7, last_pace: 11, link: true}
      - {at: 98, limit: 4, zone: 4, speed: 3, pace: 8, last_pace: 12, link: true}
      - {at: 103, limit: 3, zone: 6, speed: 5, pace: 6, last_pace: 10}
  - circuit: USA
    laps: 2
    key: dcf23c44cfe7d566-138
    level: 3
    gauge: 5
    lift: 2
    launch: 8
    sprint: 16
    trim: 4
    corners:
      - {at: 12, limit: 7, zone: 9, speed: 8, pace: 15, last_pace: 18}
      - {at: 33, limit: 3, zone: 5, speed: 4, pace: 12, last_pace: 16}
      - {at: 49, limit: 3, zone: 4, speed: 3, pace: 7, last_pace: 12}
      - {at: 57, limit: 2, zone: 5, speed: 4, pace: 11, last_pace: 14}
