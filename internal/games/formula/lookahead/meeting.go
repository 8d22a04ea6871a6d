package lookahead

import "github.com/pitwall-rl/pitwall/engine/formula"

// A meeting is what comes of a turn that leaves the car somewhere.
type meeting struct {
	end rest
	// delay is the time that the car loses next turn among its rivals, and harm the time that they lose to it.
	delay, harm Time
	// anyLane says that it holds in the other lanes too, if they have the same time to go.
	anyLane bool
	clear   Time
}

// meet works out a meeting, unless the last one will do.
func (p *Planner) meet(m *meeting, end rest) {
	if end == m.end {
		return
	}
	car := *p.car
	car.Position, car.Speed, car.Wear, car.Start = end.Position, end.speed, end.wear, 0
	clear := p.plan.toGo(&car, car.Position, car.Speed, car.Wear) - Turn
	if m.anyLane && m.isBeside(end, clear) || p.recall(m, end, clear) {
		return
	}
	if *m = (meeting{end: end, clear: clear}); end.Distance >= car.Finish || end.Where == formula.InPit {
		return
	}
	m.anyLane = true // until a rival or the pit says otherwise
	var room [mostRivals]formula.Obstacle
	then := p.hinder(room[:0], m, &car)
	if !p.Hedges {
		m.delay = p.delay(m, &car, then)
		return
	}
	m.delay = p.guessedDelay(m, &car, then)
	if len(p.meetings) < cap(p.meetings) {
		p.meetings = append(p.meetings, *m)
	}
}

func (m *meeting) isBeside(end rest, clear Time) bool {
	end.Lane = m.end.Lane
	return end == m.end && clear == m.clear
}

// recall takes a meeting from the decision's earlier ones. A wide road costs many surveys and its lanes
// are much alike, so all but the first few have the mean of those.
func (p *Planner) recall(m *meeting, end rest, clear Time) bool {
	const mostLanes = 3
	mean, lanes := meeting{end: end, clear: clear}, Time(0)
	for i := range p.meetings {
		switch known := &p.meetings[i]; {
		case known.end == end:
			*m = *known
			return true
		case known.isBeside(end, clear):
			mean.delay, mean.harm, lanes = mean.delay+known.delay, mean.harm+known.harm, lanes+1
		}
	}
	if lanes >= mostLanes {
		*m = mean
		m.delay, m.harm = m.delay/lanes, m.harm/lanes
	}
	return lanes >= mostLanes
}

// hinder moves the rivals round the car, adds up its harm, and appends where they then stand.
func (p *Planner) hinder(then []formula.Obstacle, m *meeting, car *formula.Car) []formula.Obstacle {
	var room [mostRivals]formula.Obstacle
	me := p.obstacleAt(car, car.Position, car.Speed)
	for i := range p.Rivals {
		r := &p.Rivals[i]
		if then = append(then, r.then); me.FirstRow == offTrack || p.rowsOn(r.row, int(me.FirstRow)) > r.span {
			continue
		}
		if others := append(p.obstacles(room[:0], i, i), me); p.narrows(me, others) {
			time, stop := p.bestMove(r.Car, others, r.time)
			then[i], m.anyLane = p.obstacleAt(r.Car, stop.Position, stop.speed), false
			m.harm += p.concern(r, min(max(0, time-r.time), mostLoss))
		}
	}
	return then
}

// delay is what the car's next move loses among rivals on some squares.
func (p *Planner) delay(m *meeting, car *formula.Car, rivals []formula.Obstacle) Time {
	var room [mostRivals]formula.Obstacle
	ahead, row, reach := room[:0], p.track.Row(int(car.Distance)), p.fastest(car)+1 // a long square adds a row
	inTheWay := p.pitAhead(car)-int(car.Distance) <= reach
	m.anyLane = m.anyLane && !inTheWay
	for _, o := range rivals {
		if gap := p.rowsOn(row, int(o.FirstRow)); o.FirstRow != offTrack && gap <= reach {
			ahead, m.anyLane = append(ahead, o), m.anyLane && gap > 2
		}
	}
	for _, o := range ahead {
		inTheWay = inTheWay || p.narrows(o, ahead)
	}
	if !inTheWay {
		return 0
	}
	if time, _ := p.bestMove(car, ahead, m.clear); time > m.clear+rounding || time < m.clear-rounding {
		return max(-mostLoss, min(time-m.clear, mostLoss))
	}
	return 0
}

// narrows is false for one of some cars that others can surely get round. It spares most surveys.
func (p *Planner) narrows(car formula.Obstacle, all []formula.Obstacle) bool {
	room, close := p.plan.room[car.FirstRow], int8(0)
	for _, other := range all {
		if gap := other.FirstRow - car.FirstRow; gap >= -1 && gap <= 1 {
			close++
		}
	}
	return close >= room || close > 1 && close+1 >= room
}

// concern discounts the loss of a rival that is no threat.
func (p *Planner) concern(r *Rival, loss Time) Time {
	const farBehind, mostWeight = 3 * Turn, 3
	switch {
	case p.Hedges:
		return loss * r.Threat * Time(min(len(p.Rivals), mostWeight)) / Turn
	case r.time > p.Clear+farBehind:
		return loss / 4
	}
	return loss
}
