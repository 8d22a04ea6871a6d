game: heat
version: 1
name: Level 2
about: Level 2 of 5, fitted to champion.
counter:
  slow_up_to: 23
  fast_from: 35
cards:
  - {slow: 9, steady: 10, fast: 10, corner: -2, wait: 0}
  - {slow: 7, steady: 11, fast: 11, corner: -4, wait: 0}
  - {slow: 10, steady: 13, fast: 13, corner: 1, wait: 0}
  - {slow: 14, steady: 14, fast: 14, corner: 3, wait: 0}
  - {slow: 10, steady: 15, fast: 15, corner: 1, wait: 0}
  - {slow: 13, steady: 16, fast: 16, corner: 3, wait: 0}
  - {slow: 12, steady: 16, fast: 16, corner: 2, wait: 0}
  - {slow: 10, steady: 17, fast: 20, corner: 2, wait: 0}
  - {slow: 8, steady: 17, fast: 17, corner: 3, wait: 2, spin: true}
  - {slow: 14, steady: 18, fast: 18, corner: 3, wait: 0}
  - {slow: 13, steady: 18, fast: 18, corner: 2, wait: 0}
  - {slow: 12, steady: 18, fast: 18, corner: 4, wait: 0}
  - {slow: 12, steady: 19, fast: 19, corner: 1, wait: 0}
  - {slow: 17, steady: 19, fast: 19, corner: 4, wait: 0}
  - {slow: 16, steady: 19, fast: 19, corner: 3, wait: 0}
  - {slow: 12, steady: 20, fast: 20, corner: 2, wait: 0}
  - {slow: 16, steady: 19, fast: 20, corner: 3, wait: 0}
  - {slow: 16, steady: 22, fast: 22, corner: 3, wait: 0}
