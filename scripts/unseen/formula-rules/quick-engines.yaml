game: formula
speed: {max_rise: 5}
