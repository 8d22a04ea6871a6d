game: heat
version: 1
name: Level 5
about: Level 5 of 5, fitted to champion.
counter:
  slow_up_to: 8
  fast_from: 32
cards:
  - {slow: 9, steady: 9, fast: 9, corner: 0, wait: 0}
  - {slow: 10, steady: 10, fast: 11, corner: 1, wait: 0}
  - {slow: 11, steady: 15, fast: 15, corner: 2, wait: 1}
  - {slow: 12, steady: 13, fast: 14, corner: 2, wait: 0}
  - {slow: 12, steady: 13, fast: 15, corner: 3, wait: 0}
  - {slow: 13, steady: 16, fast: 16, corner: 3, wait: 0}
  - {slow: 13, steady: 15, fast: 16, corner: 2, wait: 0}
  - {slow: 14, steady: 16, fast: 17, corner: 2, wait: 0}
  - {slow: 12, steady: 16, fast: 18, corner: 3, wait: 0}
  - {slow: 17, steady: 17, fast: 19, corner: 2, wait: 0}
  - {slow: 14, steady: 16, fast: 17, corner: 2, wait: 0}
  - {slow: 12, steady: 17, fast: 18, corner: 3, wait: 0}
  - {slow: 16, steady: 16, fast: 19, corner: 2, wait: 0}
  - {slow: 15, steady: 17, fast: 20, corner: 2, wait: 0}
  - {slow: 16, steady: 18, fast: 19, corner: 4, wait: 0}
  - {slow: 15, steady: 18, fast: 21, corner: 4, wait: 0}
  - {slow: 17, steady: 19, fast: 21, corner: 3, wait: 0}
  - {slow: 18, steady: 21, fast: 22, corner: 5, wait: 0}
