package encoder_test

import (
	"testing"
	"time"

	"strings"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestTry(t *testing.T) {
	for _, spec := range []env.Spec{{}, {Circuits: []string{"spain", "south-africa", "japan"}}, {Rules: []string{"summary"}}, {Circuits: []string{"spain", "south-africa", "japan"}, Garage: []string{"mixed"}, Weather: []bool{true}}} {
		spec.Encoding = "heat-v2"
		s := want.Must(env.Open(spec))
		racer := want.Must(agents.Open(s, "racer"))[0].NewDriver()
		o := s.NewObserver()
		race := s.Catalog().NewRaces(1)[0]
		f := make([]float32, 400)
		legal := make([]engine.Action, 2000)
		tags := make([]encoding.Tags, 2000)
		var prep, enc time.Duration
		wins, n := 0, 0
		var rng engine.RNG
		for i := range uint64(600) {
			want.NoError(t, race.Reset(s.Setup(1, i)))
			for race.Status() == engine.Running {
				v := race.View(race.Seat())
				a := want.Must(racer.Choose(v, &rng))
				if race.Seat() == int(i/12%6) {
					t0 := time.Now()
					o.Prepare(v)
					prep += time.Since(t0)
					t0 = time.Now()
					k := o.Observe(v, f, legal, tags)
					enc += time.Since(t0)
					n++
					best := engine.Action(-1)
					own := false
					for j, tag := range tags[:k] {
						for _, c := range []int{2, 4} {
							if x := tag.At(c); x > 0 && strings.Contains(s.Encoding().Columns[c].Values[x-1], " loses ") {
								own = own || legal[j] == a
								if strings.Contains(s.Encoding().Columns[c].Values[x-1], " 0/") {
									best = legal[j]
								}
							}
						}
					}
					if own && best >= 0 {
						a = best
					}
				}
				want.NoError(t, race.Step(a))
			}
			if race.Standing(int(i/12%6)).Place == 1 {
				wins++
			}
		}
		t.Log(len(s.Encoding().Features), float64(wins)/6, prep, enc/time.Duration(n))
	}
}
