game: heat
version: 1
id: "1964"
races:
  - {circuit: japan, sponsors: 0, press: [1, 2], event: press_gives_two}
  - {circuit: france, sponsors: 1, press: [1], event: slipstream_from_third_gear}
  - {circuit: mexico, sponsors: 1, press: [2], event: discard_heat}
  - {circuit: japan, sponsors: 1, event: no_adrenaline}
