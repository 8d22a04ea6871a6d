package coach

import (
	"fmt"
	"math"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/lists"
)

// Worth is a gain or a loss in two measures. Far ahead or far behind, spaces still count where places no longer do.
type Worth struct {
	// Places is the change in the expected place at the finish.
	Places float64 `json:"places"`
	// Spaces is the ground on the track that would be worth as much.
	Spaces float64 `json:"spaces"`
}

func (w *Worth) add(more Worth) { w.Places, w.Spaces = w.Places+more.Places, w.Spaces+more.Spaces }

// String reads as in "0.12 places (2.4 spaces)".
func (w Worth) String() string {
	if math.Abs(w.Places) < 0.005 {
		return fmt.Sprintf("%.1f spaces", w.Spaces)
	}
	return fmt.Sprintf("%.2f places (%.1f spaces)", w.Places, w.Spaces)
}

// odds model a seat's place from its gaps to the rivals, in some worlds: each rival
// finishes ahead with a chance that is logistic in its gap (Plackett and Luce).
type odds struct {
	gaps    [][]float64 // by world, the spaces by which each rival leads
	spreads []float64   // by world, the gap that gives odds of e to 1
	// pace is the spaces of a usual round. The rest are the value of a space, of a place, and of winning beyond that.
	pace, perSpace, perPlace, forWinning float64
}

func (c *Coach) oddsIn(worlds []engine.Race, seat int) *odds {
	const (
		usualPace = 7
		lastMove  = 6 // what is still open at the finish, as spaces to go
		settled   = 1000
	)
	o := &odds{pace: usualPace}
	if c.reward.Round < 0 && c.reward.Distance > 0 { // a recipe sets them so that a usual round earns nothing
		o.pace = float64(-c.reward.Round / c.reward.Distance)
	}
	o.perSpace = float64(-c.reward.Round) / o.pace
	o.perPlace, o.forWinning = placeValues(lists.Or(c.reward.Places, 1, -1), worlds[0].Cars())
	for _, race := range worlds {
		own, gaps := race.Standing(seat), []float64{}
		for i := range race.Cars() {
			rival := race.Standing(i)
			gap := float64(rival.Distance-own.Distance) - o.pace*float64(rival.Rounds-own.Rounds)
			switch {
			case i == seat:
				continue
			case rival.Retired != own.Retired:
				gap = map[bool]float64{true: -settled, false: settled}[rival.Retired]
			case own.Place > 0 && (rival.Place == 0 || rival.Place > own.Place):
				gap = min(gap, -lastMove/2)
			case rival.Place > 0:
				gap = max(gap, lastMove/2)
			}
			gaps = append(gaps, gap)
		}
		toGo := max(0, race.Length()-own.Distance)
		o.gaps, o.spreads = append(o.gaps, gaps), append(o.spreads, c.game.Spread*math.Sqrt(float64(toGo+lastMove)))
	}
	return o
}

// placeValues sums up a reward's list, which a field of any size is spread over, as even steps with a prize on top.
func placeValues(places []float32, cars int) (perPlace, forWinning float64) {
	first, last := float64(places[0]), float64(places[len(places)-1])
	if cars <= 2 {
		return first - last, 0
	}
	i, part := math.Modf(float64(len(places)-1) / float64(cars-1))
	second := float64(places[int(i)])*(1-part) + float64(places[int(i)+1])*part
	perPlace = (second - last) / float64(cars-2)
	return perPlace, first - second - perPlace
}

// chances returns the expected place and the chance of winning, were the car some spaces further on.
func (o *odds) chances(spaces float64) (place, win float64) {
	for world, gaps := range o.gaps {
		against := 0.0
		for _, gap := range gaps {
			behind := math.Exp(min((gap-spaces)/o.spreads[world], 50))
			place, against = place+behind/(1+behind), against+behind
		}
		win += 1 / (1 + against)
	}
	return 1 + place/float64(len(o.gaps)), win / float64(len(o.gaps))
}

func (o *odds) place(spaces float64) float64 {
	place, _ := o.chances(spaces)
	return place
}

// worth finds, by bisection, the spaces that change the champion's value by so much.
func (o *odds) worth(change float64) Worth {
	value := func(spaces float64) float64 {
		place, win := o.chances(spaces)
		return o.perSpace*spaces - o.perPlace*place + o.forWinning*win
	}
	wanted, low, high := value(0)+change, -200.0, 200.0
	for high-low > 0.001 {
		if middle := (low + high) / 2; value(middle) < wanted {
			low = middle
		} else {
			high = middle
		}
	}
	return Worth{o.place(0) - o.place(high), high}
}
