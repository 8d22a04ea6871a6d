package encoder_test

import (
	"encoding/json"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestACarAboutToBeLappedOffersASlipstream(t *testing.T) {
	r := newReader(env.Spec{Circuits: []string{"usa"}, Cars: []int{2}, Laps: 3})
	race := r.Catalog().NewRaces(1)[0]
	want.NoError(t, race.Reset(r.Setup(1, 0)))
	seat := race.Seat()
	scene := race.View(seat).Scene().(*heat.Scene)
	scene.Cars[seat].Distance, scene.Order = scene.Length/3+1, []int{seat, 1 - seat}
	for gap, offers := range map[int]bool{4: true, 20: false} {
		scene.Cars[1-seat].Distance = 1 + gap
		want.NoError(t, race.Stage(want.Must(json.Marshal(scene))))
		r.observe(race.View(seat))
		seen := false
		for i := range r.legal {
			seen = seen || strings.Contains(r.tagNames(i), "slipstream chance 3")
		}
		want.Equal(t, "a play is sure of a slipstream", seen, offers)
	}
}

// Further spaces for nothing are a gain on the open road, and a loss if they end in a spin.
func TestThePaceJudgesAcceleratingAndDirectPlay(t *testing.T) {
	r := newReader(env.Spec{Garage: []string{"advanced"}, Cars: []int{1}})
	type choice struct {
		verb  heat.Verb
		spins bool
	}
	offered, gains := map[choice]float64{}, map[choice]float64{}
	for n := range uint64(400) {
		r.race(t, n, r, func(v *heat.View) {
			r.observe(v)
			settling, at := r.leastLoss(heat.Settle), int(v.Car(0).Distance)
			if settling > 256 || at >= v.Length() || v.Track().NextLine(int(v.Turn().Start)).At <= at {
				return
			}
			for i, a := range r.legal {
				c := choice{heat.Meaning(a).Verb, strings.Contains(r.tagNames(i), "spin chance 5")}
				if c.spins || v.Track().NextLine(at).At > at+14 {
					if offered[c]++; r.loss(i) < settling {
						gains[c]++
					}
				}
			}
		})
	}
	for _, verb := range []heat.Verb{heat.Accelerate, heat.DirectPlay} {
		want.Above(t, "the share of offers on the open road that gain", gains[choice{verb, false}]/offered[choice{verb, false}], 0.7)
		want.Above(t, "the share of offers to spin that do not", 1-gains[choice{verb, true}]/offered[choice{verb, true}], 0.9)
	}
}

var lossTag = regexp.MustCompile(`loses up to (\d+)/`)

// loss is the most time that the ith legal action loses, by its tag.
func (r *reader) loss(i int) int {
	if found := lossTag.FindStringSubmatch(r.tagNames(i)); found != nil {
		return want.Must(strconv.Atoi(found[1]))
	}
	return math.MaxInt
}

func (r *reader) leastLoss(verb heat.Verb) int {
	least := math.MaxInt
	for i, a := range r.legal {
		if heat.Meaning(a).Verb == verb {
			least = min(least, r.loss(i))
		}
	}
	return least
}
