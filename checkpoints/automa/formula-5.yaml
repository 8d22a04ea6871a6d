game: formula
version: 1
name: Level 5
about: Level 5 of 5, fitted to champion.
counter:
  slow_up_to: 3
  fast_from: 7
cards:
  - {slow: 4, steady: 4, fast: 5, corner: -1, wait: 0}
  - {slow: 4, steady: 4, fast: 6, corner: -2, wait: 2, spin: true}
  - {slow: 5, steady: 7, fast: 7, corner: 2, wait: 3}
  - {slow: 6, steady: 7, fast: 7, corner: 1, wait: 0}
  - {slow: 8, steady: 8, fast: 8, corner: 3, wait: 0}
  - {slow: 4, steady: 8, fast: 9, corner: 0, wait: 0, spin: true}
  - {slow: 9, steady: 10, fast: 10, corner: 1, wait: 2}
  - {slow: 7, steady: 8, fast: 8, corner: 3, wait: 2}
  - {slow: 5, steady: 7, fast: 7, corner: 3, wait: 0, spin: true}
  - {slow: 4, steady: 7, fast: 10, corner: 4, wait: 0}
  - {slow: 7, steady: 10, fast: 10, corner: 5, wait: 2}
  - {slow: 10, steady: 10, fast: 11, corner: -1, wait: 0}
  - {slow: 7, steady: 8, fast: 9, corner: 0, wait: 0, spin: true}
  - {slow: 10, steady: 10, fast: 10, corner: 2, wait: 0}
  - {slow: 8, steady: 8, fast: 10, corner: 2, wait: 3}
  - {slow: 6, steady: 8, fast: 13, corner: 4, wait: 0}
  - {slow: 7, steady: 8, fast: 8, corner: 1, wait: 2}
  - {slow: 10, steady: 10, fast: 10, corner: 4, wait: 1}
