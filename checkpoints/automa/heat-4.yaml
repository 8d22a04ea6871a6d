game: heat
version: 1
name: Level 4
about: Level 4 of 5, fitted to champion.
counter:
  slow_up_to: 8
  fast_from: 33
cards:
  - {slow: 8, steady: 8, fast: 9, corner: 0, wait: 0}
  - {slow: 7, steady: 8, fast: 11, corner: 0, wait: 0}
  - {slow: 12, steady: 13, fast: 13, corner: 2, wait: 0}
  - {slow: 12, steady: 16, fast: 16, corner: 2, wait: 0}
  - {slow: 12, steady: 12, fast: 16, corner: 3, wait: 0}
  - {slow: 13, steady: 16, fast: 16, corner: 3, wait: 0}
  - {slow: 12, steady: 16, fast: 16, corner: 2, wait: 0}
  - {slow: 13, steady: 15, fast: 19, corner: 3, wait: 0}
  - {slow: 12, steady: 18, fast: 18, corner: 1, wait: 0}
  - {slow: 11, steady: 16, fast: 18, corner: 1, wait: 0}
  - {slow: 11, steady: 17, fast: 18, corner: 2, wait: 0}
  - {slow: 12, steady: 16, fast: 18, corner: 3, wait: 0}
  - {slow: 12, steady: 19, fast: 19, corner: 2, wait: 0}
  - {slow: 16, steady: 18, fast: 19, corner: 2, wait: 0}
  - {slow: 17, steady: 19, fast: 19, corner: 4, wait: 0}
  - {slow: 15, steady: 20, fast: 20, corner: 2, wait: 0}
  - {slow: 15, steady: 20, fast: 20, corner: 3, wait: 0}
  - {slow: 19, steady: 22, fast: 22, corner: 4, wait: 0}
