game: formula
gauges: {tyres: 4}
