game: heat
version: 1
name: Level 5
about: Level 5 of 5, fitted to champion.
counter:
  slow_up_to: 6
  fast_from: 11
cards:
  - {slow: 10, steady: 10, fast: 10, corner: 1, wait: 0}
  - {slow: 10, steady: 12, fast: 12, corner: 1, wait: 0}
  - {slow: 12, steady: 13, fast: 15, corner: 3, wait: 0}
  - {slow: 11, steady: 15, fast: 15, corner: 1, wait: 0}
  - {slow: 14, steady: 17, fast: 17, corner: 3, wait: 0}
  - {slow: 14, steady: 15, fast: 16, corner: 3, wait: 0}
  - {slow: 13, steady: 16, fast: 16, corner: 2, wait: 0}
  - {slow: 11, steady: 16, fast: 16, corner: 3, wait: 0}
  - {slow: 14, steady: 16, fast: 16, corner: 2, wait: 0}
  - {slow: 11, steady: 18, fast: 18, corner: 3, wait: 0}
  - {slow: 15, steady: 17, fast: 18, corner: 3, wait: 0}
  - {slow: 14, steady: 16, fast: 18, corner: 3, wait: 0}
  - {slow: 15, steady: 18, fast: 18, corner: 3, wait: 0}
  - {slow: 14, steady: 16, fast: 17, corner: 2, wait: 0}
  - {slow: 15, steady: 19, fast: 19, corner: 4, wait: 0}
  - {slow: 15, steady: 18, fast: 18, corner: 3, wait: 0}
  - {slow: 16, steady: 17, fast: 19, corner: 2, wait: 0}
  - {slow: 17, steady: 21, fast: 21, corner: 3, wait: 0}
