package lonecar

import "github.com/pitwall-rl/pitwall/engine/formula"

// A Judge values options by a table. The zero value is ready, for one goroutine.
type Judge struct{ passage passage }

// After is the expected turns to go after an option of the seat on turn, with or without its worst corner freed.
func (j *Judge) After(t *Table, v *formula.View, o *formula.Option, freed bool) float32 {
	car := v.Car(v.Seat())
	shift, end, wear := t.shift(car), o.Route.End, car.Wear
	end.Distance += shift
	if o.Crashes {
		return t.turns(formula.Position{Distance: end.Distance, Where: formula.OffTrack}, 0)[t.wearIndex(wear)]
	}
	p := &j.passage
	p.lead(t, end, int(o.Speed))
	switch {
	case end.Where == formula.InPit && o.Route.End == car.Position: // it cannot get out
		p.after = t.turns(end, int(o.Speed))
	case end.Where == formula.InPit && t.Careful:
		return Never
	}
	if o.Verb == formula.Drive {
		wear, _ = v.Figures().Brake(wear, int(car.Speed), int(o.Speed))
	} else {
		p.speed = int(v.Turn().CheckSpeed)
	}

	p.corners = v.Corners(p.corners, o)
	return j.throughCorners(car, shift, wear, freed)
}

// A Move is a turn of a car, up to the dice.
type Move struct {
	End     formula.Position // a pit counts as the roadside there
	Speed   int8             // afterwards
	Checked int8             // the speed at which the corners are checked
	Wear    formula.Wear     // after braking
	Corners []formula.Corner
	Freed   bool // the worst corner is not checked
}

// AfterMove is the expected turns to go after a move that need not be on offer.
func (j *Judge) AfterMove(t *Table, car *formula.Car, m *Move) float32 {
	shift, end, p := t.shift(car), m.End, &j.passage
	if end.Distance += shift; end.Where != formula.OnTrack {
		end.Where = formula.OffTrack
	}
	p.lead(t, end, int(m.Speed))
	p.speed, p.corners = int(m.Checked), append(p.corners, m.Corners...)
	return j.throughCorners(car, shift, m.Wear, m.Freed)
}

// throughCorners values the passage, whose corners have yet to be shifted onto the table.
func (j *Judge) throughCorners(car *formula.Car, shift int32, wear formula.Wear, freed bool) float32 {
	p := &j.passage
	for i := range p.corners {
		p.corners[i].At += shift
	}
	if freed {
		p.freed = formula.Freed(p.corners, p.speed)
	}
	if car.Suffers(formula.FaultyTyres) {
		p.spinsFrom = 1
	} else if car.Suffers(formula.BrakeFailure) {
		p.spinsFrom = 2
	}
	return p.through(0, p.wearIndex(wear), car.Effect == formula.SpecialTyres)
}

// ToGo is the expected turns to go for a car, were it at a position with a speed and some wear.
// A pit counts as the roadside there.
func (t *Table) ToGo(car *formula.Car, at formula.Position, speed int8, wear formula.Wear) float32 {
	row, place := int(at.Distance+t.shift(car)), int(at.Lane)
	if at.Where != formula.OnTrack {
		place = formula.MaxLanes
	}
	if past := row - t.finish; past >= 0 {
		return t.finished[min(past, formula.MaxCorners)*t.wears]
	}
	if block := t.blocks[max(row-t.first, 0)*places+place]; block != nil {
		return block[int(speed)*t.wears+t.wearIndex(wear)]
	}
	return Never
}

// LapsLeftOut is the laps of a long race that ToGo does not count for a car.
func (t *Table) LapsLeftOut(car *formula.Car) int32 {
	if beyond := t.shift(car) - (int32(t.finish) - car.Finish); beyond > 0 {
		return beyond / int32(t.rows)
	}
	return 0
}
