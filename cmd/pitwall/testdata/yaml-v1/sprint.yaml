# sprint.yaml
game: formula
laps: 2
speed: {top: 10}
gauges: {tyres: 5}
