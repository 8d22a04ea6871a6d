game: heat
version: 1
id: cup
races:
  - {circuit: circuit-1.yaml, sponsors: 0}
  - {circuit: usa, sponsors: 0}
