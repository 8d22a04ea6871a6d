package formula

import (
	"math/bits"

	"github.com/pitwall-rl/pitwall/engine"
)

// offer lists the options of the seat on turn, in the order of the action space.
func (r *race) offer() {
	r.options = r.optionRoom[:0]
	s := &r.Seats[r.OnTurn]
	switch r.Phase {
	case Driving:
		r.offerMoves(s)
	case Following:
		r.offerCards(s)
	case Steering:
		r.offerSteps(s)
	default:
	}
}

// inPlace returns an option that leaves the car where it is.
func inPlace(s *seat, action int, verb Verb) Option {
	return Option{Route: Route{End: s.Position, Safe: noLimit}, Action: engine.Action(action), Verb: verb, Speed: s.Speed}
}

// lookFrom starts a survey from a position, with the other cars in the way.
func (r *race) lookFrom(survey *Survey, from Position, self *seat) {
	survey.begin(r.track, from, int(self.Finish))
	for i := range r.CarCount {
		if s := &r.Seats[i]; s.Where == OnTrack && s != self {
			survey.block(int(s.FirstRow), s.Lane)
		}
	}
}

// speedRange is the least and the most speed that a driver may ask for (F4, F17, F19).
func (r *race) speedRange(s *seat) (least, most int) {
	speed := &r.rules.Speed
	least, most = max(1, int(s.Speed)-speed.MaxDrop), min(int(s.Speed)+speed.MaxRise, speed.Top)
	switch {
	case s.Start > 0:
		most = int(s.Start)
	case s.Suffers(BrakeFailure):
		least = max(1, int(s.Speed))
	case r.Round == 1 && r.rules.ExactStart:
		least = most
	}
	return least, most
}

func (r *race) pitAhead(s *seat) int {
	return r.track.PitAhead(int(s.Distance), int(s.Number), int(s.Finish))
}

func (r *race) offerMoves(s *seat) {
	least, most := r.speedRange(s)
	survey := &r.survey
	r.lookFrom(survey, s.Position, s)
	survey.sweep(most)
	pit, longest := r.pitAhead(s), survey.reach
	if survey.crowdedAt <= most {
		longest, _ = survey.explore(most, pit)
	}

	lower := int8(0) // the last speed offered
	for speed := int8(least); int(speed) <= most; speed++ {
		if _, fits := r.rules.Brake(s.Wear, int(s.Speed), int(speed)); !fits {
			continue
		}
		first, length := len(r.options), min(int(speed), longest)
		r.listRoutes(&Option{Action: engine.Action(firstDrive + (int(speed)-1)*slots), Verb: Drive, Length: speed, Speed: speed}, length)
		if length < int(speed) {
			r.keepNewBlocks(s, first, lower, int8(length))
		}
		lower = speed
		if survey.mayEnterPit(int(speed), pit) {
			r.listPitRoutes(first, speed, pit)
		}
		r.closeBlock(first, firstDrive+(int(speed)-1)*slots, speed, length)
	}
	if card := r.rules.freeCard; card >= 0 && s.Hand[card] > 0 && !r.Turn.NoCards {
		o := inPlace(s, freeCorner, FreeCorner)
		o.Card = card
		r.options = append(r.options, o)
	}
}

// listRoutes offers each route of a length, in the slots from like.Action on.
// One more than fits tells closeBlock that the block is full.
func (r *race) listRoutes(like *Option, length int) {
	room, n := r.optionRoom[len(r.options):][:slots], 0
	for i, end := r.survey.span(length); i < end; i++ {
		lanes := r.survey.bundles[i].lanes
		for route := r.survey.route(i, lanes); lanes != 0 && n < slots; lanes, n = lanes&(lanes-1), n+1 {
			// Patching the copy, not the original, keeps the CPU from reading what it has just written.
			o := &room[n]
			*o = *like
			route.End.Lane = int8(bits.TrailingZeros8(lanes))
			o.Route, o.Action = route, like.Action+engine.Action(n)
		}
	}
	r.options = r.options[:len(r.options)+n]
}

// keepNewBlocks turns the options from first on into blocked moves (F8, F9), and
// drops those that end just as they do at the lower speed already offered.
func (r *race) keepNewBlocks(s *seat, first int, lower, length int8) {
	kept := r.options[:first]
	full := len(r.options)-first == slots
	for _, o := range r.options[first:] {
		o.Blocked = true
		o.Speed, o.Crashes = r.blocked(s, o.Route.End, o.Length)
		if lower > 0 && lower >= length && !full {
			speed, crashes := lower, false
			if lower > length {
				speed, crashes = r.blocked(s, o.Route.End, lower)
			}
			if crashes && o.Crashes || speed == o.Speed {
				continue
			}
		}
		kept = append(kept, o)
	}
	r.options = kept
}

// blocked returns the speed of a car that stops behind another, and whether it spins off (F8, F9).
func (r *race) blocked(s *seat, at Position, chosen int8) (speed int8, crashes bool) {
	if at.Where != OnTrack {
		return chosen, false
	}
	next, fastest := int16(r.track.Row(int(at.Distance)+1)), int8(0)
	for i := range r.CarCount {
		other := &r.Seats[i]
		if other.FirstRow == next && other.Where == OnTrack && other != s && spread(1<<at.Lane)>>other.Lane&1 != 0 {
			fastest = max(fastest, other.Speed)
		}
	}
	speed = min(chosen, fastest)
	_, fits := r.rules.Brake(s.Wear, int(s.Speed), int(speed))
	return speed, !fits || speed < s.Speed && s.Suffers(BrakeFailure)
}

// listPitRoutes adds the routes into the pit to the block of options that begins at first (F15).
func (r *race) listPitRoutes(first int, speed int8, pit int) {
	var room [maxBundles]Route
	next := engine.Action(firstDrive + (int(speed)-1)*slots)
	last := next + steerSlot
	if len(r.options) > first {
		next = r.options[len(r.options)-1].Action + 1
	}
	for _, route := range r.survey.PitRoutes(room[:0], int(speed), pit) {
		if next <= last {
			r.options = append(r.options, Option{Route: route, Action: next, Verb: Drive, Length: speed, Speed: speed})
			next++
		}
	}
}

// closeBlock offers steering in the last slot of a block that lacks some routes.
func (r *race) closeBlock(first, firstAction int, squares int8, clear int) {
	steer := engine.Action(firstAction + steerSlot)
	if n := len(r.options); n > first && r.options[n-1].Action == steer {
		r.options = r.options[:n-1]
	} else if clear < r.survey.crowdedAt {
		return
	}
	o := inPlace(&r.Seats[r.OnTurn], int(steer), Steer)
	if o.Length = squares; r.Phase == Following {
		o.Card = r.rules.extraCard[squares]
	}
	r.options = append(r.options, o)
}

// offerCards lists what may follow the normal move (F21, F22).
func (r *race) offerCards(s *seat) {
	r.options = append(r.options, inPlace(s, noCard, NoCard))
	most := 0
	for i := range r.rules.TacticCards {
		if s.Hand[i] > 0 {
			most = max(most, r.rules.TacticCards[i].ExtraSquares)
		}
	}
	if most > 0 {
		r.offerExtras(s, most)
	}
	for i := range r.rules.TacticCards {
		if s.Hand[i] == 0 {
			continue
		}
		for speed := int(s.Speed) + 1; speed <= min(r.rules.TacticCards[i].SpeedUpTo, r.rules.Speed.Top); speed++ {
			o := inPlace(s, firstSpeedUp+i*MaxSpeed+speed-1, SpeedUp)
			o.Speed, o.Card = int8(speed), int8(i)
			r.options = append(r.options, o)
		}
	}
}

func (r *race) offerExtras(s *seat, most int) {
	survey := &r.survey
	r.lookFrom(survey, s.Position, s)
	survey.sweep(most)
	longest := survey.reach
	if survey.crowdedAt <= most {
		longest, _ = survey.explore(most, NoPit)
	}
	for squares := 1; squares <= longest; squares++ {
		if card := r.rules.extraCard[squares]; card >= 0 && s.Hand[card] > 0 {
			first, action := len(r.options), firstExtra+(squares-1)*slots
			r.listRoutes(&Option{Action: engine.Action(action), Verb: Extra, Length: int8(squares), Speed: s.Speed, Card: card}, squares)
			r.closeBlock(first, action, int8(squares), squares)
		}
	}
}

// offerSteps lists the squares from which a steered move can still end as F7 and F8 demand.
func (r *race) offerSteps(s *seat) {
	left, clear, pit := int(r.Turn.Left), int(r.Turn.Clear), NoPit
	if !r.Turn.Extra {
		pit = r.pitAhead(s)
	}
	survey := &r.survey
	r.lookFrom(survey, s.Position, s)
	row, open := survey.row(1), survey.firstLanes()&^survey.taken[1]
	for ; open != 0 && clear > 0; open &= open - 1 {
		lane := bits.TrailingZeros8(open)
		o := inPlace(s, firstStep+lane, Step)
		o.Route.End = Position{Distance: s.Distance + int32(row.length[lane]), Lane: int8(lane)}
		r.lookFrom(survey, o.Route.End, s)
		if longest, toPit := survey.explore(left-1, pit); longest == clear-1 || toPit>>(left-1)&1 != 0 {
			r.options = append(r.options, o)
		}
	}
	if left == 1 && s.Position == (Position{Distance: int32(pit - 1)}) {
		o := inPlace(s, stepToPit, StepToPit)
		o.Route.End = Position{Distance: int32(pit), Where: InPit}
		r.options = append(r.options, o)
	}
	if clear == 0 {
		r.options = append(r.options, inPlace(s, stopHere, Stop))
	}
}
