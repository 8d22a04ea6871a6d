game: heat
version: 1
name: Level 3
about: Level 3 of 5, fitted to champion.
counter:
  slow_up_to: 8
  fast_from: 12
cards:
  - {slow: 7, steady: 9, fast: 10, corner: 0, wait: 0}
  - {slow: 11, steady: 12, fast: 12, corner: 1, wait: 0}
  - {slow: 12, steady: 14, fast: 14, corner: 3, wait: 0}
  - {slow: 11, steady: 14, fast: 14, corner: 1, wait: 0}
  - {slow: 14, steady: 15, fast: 16, corner: 3, wait: 0}
  - {slow: 13, steady: 15, fast: 16, corner: 3, wait: 0}
  - {slow: 12, steady: 15, fast: 15, corner: 2, wait: 0}
  - {slow: 11, steady: 17, fast: 17, corner: 3, wait: 0}
  - {slow: 8, steady: 13, fast: 16, corner: -5, wait: 2, spin: true}
  - {slow: 11, steady: 16, fast: 17, corner: 2, wait: 0}
  - {slow: 12, steady: 15, fast: 19, corner: 3, wait: 0}
  - {slow: 13, steady: 17, fast: 18, corner: 3, wait: 0}
  - {slow: 12, steady: 18, fast: 19, corner: 3, wait: 0}
  - {slow: 11, steady: 16, fast: 16, corner: 1, wait: 0}
  - {slow: 14, steady: 18, fast: 20, corner: 4, wait: 0}
  - {slow: 12, steady: 19, fast: 19, corner: 3, wait: 0}
  - {slow: 14, steady: 15, fast: 18, corner: 2, wait: 0}
  - {slow: 13, steady: 18, fast: 20, corner: 2, wait: 0}
