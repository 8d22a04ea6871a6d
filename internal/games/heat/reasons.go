package heat

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/ui/display"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

// An outcome is what the rest of a turn came to.
type outcome struct {
	to, gear, cooled, stress, tolls, sponsors int
	corner, spunAt                            string
	overLimit, boosted, slipped               bool
}

func outcomeOf(v *heat.View, events []engine.Event) outcome {
	car := v.Car(v.Seat())
	c := outcome{to: int(car.Distance), gear: int(car.Gear)}
	for _, event := range events {
		switch e := event.Detail.(heat.Event); e.Kind {
		case heat.Played:
			c.gear, c.stress = e.Gear, len(lists.Keep(strings.Fields(e.Cards), func(name string) bool { return name == "S" }))
		case heat.Moved:
			c.to, c.boosted, c.slipped = e.To, c.boosted || e.By == heat.ByBoost, c.slipped || e.By == heat.BySlipstream
		case heat.Cooled, heat.SuperCooled:
			c.cooled += e.Heat
		case heat.Relieved:
			c.stress++
		case heat.Cornered:
			c.corner, c.overLimit = cornerAt(v.Track(), e.To), c.overLimit || e.Speed > e.Limit
		case heat.Paid:
			if e.By == heat.ByCorner {
				c.tolls += e.Heat
			}
		case heat.Sponsored:
			c.sponsors += e.Count
		case heat.Spun:
			c.to, c.spunAt = e.To, c.corner
		}
	}
	return c
}

func explain(before engine.View, choice *display.Choice, events []engine.Event) (remarks []adapter.Remark) {
	v := before.(*heat.View)
	remark := func(holds bool, topic, format string, args ...any) {
		if holds {
			remarks = append(remarks, adapter.Remark{Topic: topic, Text: fmt.Sprintf(format, args...)})
		}
	}
	switch v.Phase() {
	case heat.Discarding:
		return []adapter.Remark{{Topic: "discard", Text: explainDiscard(v, choice.Cards)}}
	case heat.Drafting, heat.Swapping, heat.GivingUp, heat.Tuning, heat.Redrawing, heat.Refreshing:
		return nil
	}
	c := outcomeOf(v, events)
	line := v.Track().NextLine(c.to)
	next, gap := cornerName(v.Track(), line.Corner), line.At-c.to-1
	if line.At > v.Length() {
		next, gap = "the finish", v.Length()-c.to-1
	}
	if c.spunAt != "" {
		avoidable := slices.ContainsFunc(v.Legal(nil), func(a engine.Action) bool {
			p := v.Preview(a).(*heat.Preview)
			return p.Drives() && p.Spin != engine.Certain
		})
		remark(choice.Risk != engine.Certain, "spin", "spins at %s", c.spunAt)
		remark(choice.Risk == engine.Certain && avoidable, "spin", "spins on purpose at %s", c.spunAt)
		remark(choice.Risk == engine.Certain && !avoidable, "spin", "cannot help spinning at %s", c.spunAt)
		remark(c.stress > 0, "stress", "gets rid of %d Stress", c.stress)
		return remarks
	}
	remark(heat.Meaning(choice.Action).Verb == heat.Clutter, "clutter", "clears Heat from the hand")
	remark(c.stress > 0, "stress", "gets rid of %d Stress", c.stress)
	remark(c.boosted, "boost", "boosts")
	remark(c.slipped, "slipstream", "slipstreams")
	remark(c.corner != "" && !c.overLimit, "corner", "clears %s for free", c.corner)
	remark(c.overLimit, "corner", "pays %d Heat to clear %s", c.tolls, c.corner)
	remark(c.cooled > 0 && gap >= 0, "cool", "cools %d before %s", c.cooled, next)
	remark(c.sponsors > 0, "sponsor", "earns a sponsor card")
	const near = 4
	switch {
	case gap < 0:
		remark(true, "end", "gets as far as it can past the finish")
	case gap <= near && line.At <= v.Length():
		remark(true, "end", "lines up for %s in gear %d", next, c.gear)
	default:
		remark(len(remarks) < 2, "end", "ends %s before %s in gear %d", words.Counted(gap, "space"), next, c.gear)
	}
	return remarks
}

// explainDiscard sets the cards that go against those that stay, and against the road ahead.
func explainDiscard(v *heat.View, discarded []string) string {
	meanSpeed := func(names []string) float64 {
		sum, count := 0.0, 0.0
		for _, name := range names {
			if speed, err := strconv.Atoi(name); err == nil {
				sum, count = sum+float64(speed), count+1
			} else if s := specialNamed(v.Figures(), name); s != nil && !s.IsHeat {
				sum, count = sum+float64(v.Figures().Speeds[min(s.Like, heat.Stress-1)]), count+1
			}
		}
		return sum / count
	}
	car := v.Car(v.Seat())
	line := v.Track().NextLine(int(car.Distance))
	ahead := fmt.Sprintf("%s (limit %d)", cornerName(v.Track(), line.Corner), v.Road().Limit(line))
	isNear := line.At-int(car.Distance) <= 3*int(min(car.Gear+1, heat.MaxGear)) && line.At <= v.Length()
	if line.At > v.Length() {
		ahead = "the run to the finish"
	} else if !isNear {
		ahead = "the straight"
	}
	switch going, held := meanSpeed(discarded), meanSpeed(v.Scene().(*heat.Scene).Hand); {
	case len(discarded) == 0:
		return "keeps these cards for " + ahead
	case math.IsNaN(going):
		return "clears dead cards from the hand"
	case going > held || going == held && isNear:
		return "makes room for slower cards before " + ahead
	}
	return "makes room for faster cards before " + ahead
}
