game: formula
version: 1
name: Level 1
about: Level 1 of 5, fitted to champion.
counter:
  slow_up_to: 4
  fast_from: 10
cards:
  - {slow: 5, steady: 7, fast: 7, corner: 0, wait: 0}
  - {slow: 3, steady: 5, fast: 6, corner: -2, wait: 0, spin: true}
  - {slow: 5, steady: 7, fast: 9, corner: 0, wait: 2}
  - {slow: 7, steady: 8, fast: 8, corner: -1, wait: 1}
  - {slow: 6, steady: 8, fast: 9, corner: 1, wait: 1}
  - {slow: 6, steady: 6, fast: 6, corner: 1, wait: 0, spin: true}
  - {slow: 8, steady: 9, fast: 9, corner: 0, wait: 0}
  - {slow: 8, steady: 10, fast: 10, corner: 1, wait: 0}
  - {slow: 4, steady: 4, fast: 8, corner: -2, wait: 0, spin: true}
  - {slow: 7, steady: 10, fast: 10, corner: 1, wait: 1, spin: true}
  - {slow: 8, steady: 8, fast: 9, corner: 4, wait: 3}
  - {slow: 6, steady: 9, fast: 9, corner: 0, wait: 0}
  - {slow: 5, steady: 8, fast: 8, corner: -2, wait: 3, spin: true}
  - {slow: 9, steady: 10, fast: 10, corner: 0, wait: 0}
  - {slow: 10, steady: 10, fast: 10, corner: 2, wait: 0}
  - {slow: 9, steady: 11, fast: 11, corner: 2, wait: 0}
  - {slow: 7, steady: 8, fast: 10, corner: 1, wait: 1, spin: true}
  - {slow: 9, steady: 10, fast: 11, corner: 2, wait: 0}
