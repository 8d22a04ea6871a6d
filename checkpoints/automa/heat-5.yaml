game: heat
version: 1
name: Level 5
about: Level 5 of 5, fitted to champion.
counter:
  slow_up_to: 5
  fast_from: 7
cards:
  - {slow: 9, steady: 9, fast: 10, corner: -4, wait: 0}
  - {slow: 13, steady: 14, fast: 14, corner: 1, wait: 0}
  - {slow: 13, steady: 13, fast: 15, corner: 2, wait: 0}
  - {slow: 13, steady: 13, fast: 16, corner: 2, wait: 0}
  - {slow: 13, steady: 15, fast: 15, corner: 2, wait: 0}
  - {slow: 16, steady: 18, fast: 18, corner: 3, wait: 0}
  - {slow: 14, steady: 19, fast: 19, corner: 2, wait: 0}
  - {slow: 17, steady: 17, fast: 19, corner: 3, wait: 0}
  - {slow: 14, steady: 15, fast: 15, corner: 1, wait: 0}
  - {slow: 14, steady: 18, fast: 18, corner: 2, wait: 0}
  - {slow: 15, steady: 17, fast: 18, corner: 3, wait: 0}
  - {slow: 19, steady: 19, fast: 19, corner: 1, wait: 0}
  - {slow: 18, steady: 19, fast: 20, corner: 2, wait: 0}
  - {slow: 17, steady: 19, fast: 19, corner: 2, wait: 0}
  - {slow: 20, steady: 20, fast: 20, corner: 3, wait: 0}
  - {slow: 18, steady: 21, fast: 21, corner: 5, wait: 0}
  - {slow: 17, steady: 19, fast: 21, corner: 2, wait: 0}
  - {slow: 14, steady: 19, fast: 19, corner: 1, wait: 0}
