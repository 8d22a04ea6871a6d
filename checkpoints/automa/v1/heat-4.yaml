game: heat
version: 1
name: Level 4
about: Level 4 of 5, fitted to champion.
counter:
  slow_up_to: 7
  fast_from: 12
cards:
  - {slow: 9, steady: 10, fast: 10, corner: 1, wait: 0}
  - {slow: 10, steady: 11, fast: 11, corner: 0, wait: 0}
  - {slow: 11, steady: 12, fast: 14, corner: 3, wait: 0}
  - {slow: 11, steady: 12, fast: 15, corner: 1, wait: 0}
  - {slow: 11, steady: 15, fast: 15, corner: 2, wait: 0}
  - {slow: 13, steady: 15, fast: 18, corner: 3, wait: 0}
  - {slow: 13, steady: 17, fast: 17, corner: 2, wait: 0}
  - {slow: 12, steady: 16, fast: 17, corner: 3, wait: 0}
  - {slow: 11, steady: 18, fast: 18, corner: 2, wait: 0}
  - {slow: 11, steady: 16, fast: 18, corner: 2, wait: 0}
  - {slow: 11, steady: 18, fast: 18, corner: 3, wait: 0}
  - {slow: 12, steady: 16, fast: 17, corner: 3, wait: 0}
  - {slow: 14, steady: 17, fast: 18, corner: 3, wait: 0}
  - {slow: 12, steady: 16, fast: 19, corner: 2, wait: 0}
  - {slow: 16, steady: 20, fast: 20, corner: 4, wait: 0}
  - {slow: 12, steady: 18, fast: 18, corner: 2, wait: 0}
  - {slow: 12, steady: 17, fast: 19, corner: 2, wait: 0}
  - {slow: 15, steady: 18, fast: 20, corner: 4, wait: 0}
