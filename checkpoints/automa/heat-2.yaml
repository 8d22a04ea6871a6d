game: heat
version: 1
name: Level 2
about: Level 2 of 5, fitted to champion.
counter:
  slow_up_to: 8
  fast_from: 10
cards:
  - {slow: 11, steady: 11, fast: 14, corner: 1, wait: 0}
  - {slow: 11, steady: 11, fast: 14, corner: 1, wait: 0}
  - {slow: 10, steady: 13, fast: 15, corner: 1, wait: 0}
  - {slow: 13, steady: 14, fast: 17, corner: 2, wait: 0}
  - {slow: 11, steady: 13, fast: 14, corner: 0, wait: 0}
  - {slow: 13, steady: 15, fast: 18, corner: 2, wait: 0}
  - {slow: 11, steady: 16, fast: 16, corner: 1, wait: 0}
  - {slow: 13, steady: 17, fast: 18, corner: 3, wait: 0}
  - {slow: 8, steady: 16, fast: 16, corner: 1, wait: 2, spin: true}
  - {slow: 12, steady: 17, fast: 17, corner: 2, wait: 0}
  - {slow: 11, steady: 15, fast: 15, corner: 1, wait: 0}
  - {slow: 13, steady: 17, fast: 17, corner: 1, wait: 0}
  - {slow: 13, steady: 19, fast: 20, corner: 3, wait: 0}
  - {slow: 13, steady: 17, fast: 17, corner: 1, wait: 0}
  - {slow: 17, steady: 20, fast: 20, corner: 3, wait: 0}
  - {slow: 13, steady: 20, fast: 22, corner: 3, wait: 0}
  - {slow: 12, steady: 20, fast: 21, corner: 2, wait: 0}
  - {slow: 13, steady: 22, fast: 24, corner: 2, wait: 0}
