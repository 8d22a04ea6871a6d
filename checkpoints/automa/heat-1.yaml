game: heat
version: 1
name: Level 1
about: Level 1 of 5, fitted to champion.
counter:
  slow_up_to: 8
  fast_from: 11
cards:
  - {slow: 10, steady: 10, fast: 13, corner: 1, wait: 0}
  - {slow: 8, steady: 9, fast: 11, corner: 2, wait: 1, spin: true}
  - {slow: 10, steady: 10, fast: 10, corner: 1, wait: 0}
  - {slow: 12, steady: 13, fast: 17, corner: 1, wait: 0}
  - {slow: 11, steady: 14, fast: 14, corner: 1, wait: 0}
  - {slow: 12, steady: 15, fast: 20, corner: 2, wait: 0}
  - {slow: 10, steady: 16, fast: 18, corner: 1, wait: 0}
  - {slow: 13, steady: 20, fast: 21, corner: 3, wait: 0}
  - {slow: 8, steady: 15, fast: 15, corner: 1, wait: 2, spin: true}
  - {slow: 11, steady: 15, fast: 17, corner: 1, wait: 0}
  - {slow: 11, steady: 13, fast: 18, corner: 1, wait: 0}
  - {slow: 12, steady: 18, fast: 19, corner: 1, wait: 0}
  - {slow: 15, steady: 18, fast: 21, corner: 3, wait: 0}
  - {slow: 15, steady: 17, fast: 19, corner: 2, wait: 0}
  - {slow: 16, steady: 21, fast: 21, corner: 3, wait: 0}
  - {slow: 14, steady: 19, fast: 21, corner: 3, wait: 0}
  - {slow: 13, steady: 16, fast: 19, corner: 1, wait: 0}
  - {slow: 19, steady: 21, fast: 21, corner: 3, wait: 0}
