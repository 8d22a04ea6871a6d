game: formula
speed: {top: 11, max_rise: 4}
gauges: {brakes: 9}
