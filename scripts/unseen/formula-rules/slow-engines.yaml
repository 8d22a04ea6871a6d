game: formula
speed: {max_rise: 1}
