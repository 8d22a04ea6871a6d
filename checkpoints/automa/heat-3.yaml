game: heat
version: 1
name: Level 3
about: Level 3 of 5, fitted to champion.
counter:
  slow_up_to: 9
  fast_from: 35
cards:
  - {slow: 9, steady: 9, fast: 9, corner: 0, wait: 0}
  - {slow: 9, steady: 9, fast: 11, corner: 0, wait: 0}
  - {slow: 11, steady: 13, fast: 13, corner: 2, wait: 0}
  - {slow: 12, steady: 14, fast: 14, corner: 2, wait: 0}
  - {slow: 12, steady: 12, fast: 15, corner: 3, wait: 0}
  - {slow: 12, steady: 16, fast: 16, corner: 3, wait: 0}
  - {slow: 12, steady: 17, fast: 17, corner: 2, wait: 0}
  - {slow: 12, steady: 13, fast: 20, corner: 2, wait: 0}
  - {slow: 8, steady: 14, fast: 17, corner: -2, wait: 2, spin: true}
  - {slow: 12, steady: 17, fast: 18, corner: 2, wait: 0}
  - {slow: 12, steady: 17, fast: 18, corner: 2, wait: 0}
  - {slow: 12, steady: 18, fast: 18, corner: 3, wait: 0}
  - {slow: 16, steady: 17, fast: 19, corner: 2, wait: 0}
  - {slow: 15, steady: 21, fast: 21, corner: 2, wait: 0}
  - {slow: 19, steady: 19, fast: 19, corner: 3, wait: 0}
  - {slow: 11, steady: 18, fast: 20, corner: 1, wait: 0}
  - {slow: 19, steady: 20, fast: 20, corner: 3, wait: 0}
  - {slow: 18, steady: 21, fast: 22, corner: 4, wait: 0}
