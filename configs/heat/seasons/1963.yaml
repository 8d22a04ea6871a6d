game: heat
version: 1
id: "1963"
races:
  - {circuit: usa, sponsors: 3, press: [0]}
  - {circuit: great-britain, sponsors: 1, press: [1, 3], event: sponsor_for_passing_three_cars}
  - {circuit: france, sponsors: 1, press: [3], heat: -2, stress: -1, hand: 6}
  - {circuit: italy, sponsors: 0, press: [3], stress: 1, event: spin_eliminates}
