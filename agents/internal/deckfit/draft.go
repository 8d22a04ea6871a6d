package deckfit

import (
	"gonum.org/v1/gonum/stat"

	"github.com/pitwall-rl/pitwall/agents/automa"
	"github.com/pitwall-rl/pitwall/engine"
)

// Rough is a card for any circuit, worked out for none. It only keeps the levels in order.
func Rough(level, pace int) engine.CircuitCard {
	own := whole(float64(pace)*(1-0.05*float64(automa.Levels-level)), 1, engine.MaxAutomaSpeed)
	return engine.CircuitCard{
		CircuitFigures: engine.CircuitFigures{Level: int8(level), Gauge: 6, Lift: 2, Launch: max(1, own/2), Sprint: own, Relative: true},
		Corners:        []engine.CornerRow{{Zone: 1, Pace: own, LastPace: own}},
	}
}

// draft reads a circuit card off the driver's moves.
func (s *Study) draft(level int) engine.CircuitCard {
	const fewest, longShare = 20, 0.75
	v, moves := s.venue, s.moves()
	figure := func(x float64) int8 { return whole(x, 1, engine.MaxAutomaSpeed) }
	open := quantile(s.values(func(round int, t *turn) (int, bool) { return t.move(), round > 2 }), longShare)
	pace := func(corner int) int8 {
		if own := moves[stretch{corner: corner}]; len(own) >= fewest {
			return figure(max(stat.Mean(own, nil), 0.8*open))
		}
		return figure(open)
	}
	card := engine.CircuitCard{CircuitFigures: engine.CircuitFigures{
		Level: int8(level), Gauge: whole(float64(v.Gauge), 2, engine.MaxGauge), Lift: 2, Start: int8(v.Start), Second: int8(v.Second), Sprint: pace(-1),
	}}
	if v.Start == 0 {
		card.Launch = figure(quantile(s.values(func(round int, t *turn) (int, bool) { return t.move(), round == 1 }), 0.5))
	}
	var over []float64
	for i, corner := range v.Corners {
		speed := figure(min(float64(corner.Limit), open))
		if own := moves[stretch{i, true}]; len(own) >= fewest {
			speed = figure(quantile(own, gentleShare))
		}
		card.Corners, over = append(card.Corners, engine.CornerRow{Zone: figure(float64(speed) + 1), Speed: speed, Pace: pace(i), LastPace: pace(i)}), append(over, float64(int(speed)-corner.Limit))
	}
	if !v.listsCorners() {
		speed := whole(quantile(over, 0.5), -engine.MaxDeckFigure, engine.MaxDeckFigure)
		card.Relative, card.Corners = true, []engine.CornerRow{{Zone: speed + 1, Speed: speed, Pace: figure(open), LastPace: figure(open), Link: len(over) > 0}}
	}
	v.link(&card)
	return card
}

// link joins a corner to the next if that is near, and is a chicane's second line or hardly slower.
func (v *Venue) link(card *engine.CircuitCard) {
	const reach = 4 // beyond a corner's speed, with a push and a tow
	if !v.listsCorners() {
		return
	}
	for i := range card.Corners {
		next := (i + 1) % len(card.Corners)
		row, gap := &card.Corners[i], (v.Corners[next].At-v.Corners[i].At+v.Lap-1)%v.Lap+1
		row.Link = gap < int(row.Speed)+reach && (v.Corners[next].Chicane || card.Corners[next].Speed >= row.Speed-1)
	}
}

// surgeOnStraights parts the last lap's paces from the earlier ones'. It doubles the surge, since corners keep their speeds on every lap.
func surgeOnStraights(card *engine.CircuitCard, percent int) {
	share := float64(percent) / 100
	for i := range card.Corners {
		row := &card.Corners[i]
		row.Pace, row.LastPace = whole(float64(row.Pace)*(1-share), 1, engine.MaxAutomaSpeed), whole(float64(row.LastPace)*(1+share), 1, engine.MaxAutomaSpeed)
	}
}
