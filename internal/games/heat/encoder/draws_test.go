package encoder

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func randomPile(rng *engine.RNG, size int) (pile heat.Pile) {
	for range size {
		pile += heat.Card(rng.IntN(int(heat.Heat) + 1)).Pile(1)
	}
	return pile
}

func TestTheDealsHaveAboutTheTrueOdds(t *testing.T) {
	rng, misses, count := engine.RNG(1), 0.0, 0.0
	for size := 1; size <= 60; size++ {
		var d drawings
		deck, drawn := randomPile(&rng, size), 1+rng.IntN(min(size, largestHand))
		d.draw(deck, 0, drawn)
		for c := range heat.Heat + 1 {
			exact := 1.0
			if others := size - deck.Count(c); others >= drawn {
				exact -= float64(combin.Binomial(others, drawn)) / float64(combin.Binomial(size, drawn))
			}
			dealt := float64(d.of[drawn][c][mostAlike].size()) / deals
			if size <= largestPile && (exact == 0 || exact == 1) {
				want.Equal(t, "a certainty", dealt, exact)
			}
			misses, count = misses+math.Abs(dealt-exact), count+1
		}
	}
	want.Below(t, "the mean miss in the chance of drawing a kind", misses/count, 0.03)
}

func TestAShortDeckIsDrawnWholeBeforeTheSpareCards(t *testing.T) {
	var (
		d drawings
		h hands
	)
	one, four := heat.Card(1), heat.Card(4)
	d.draw(one.Pile(2), four.Pile(5), 7)
	h.fill(one.Pile(1)+heat.Stress.Pile(3), &d, 7)
	held := func(c heat.Card, count int) int32 { return h[holding(c, count)].size() }
	want.Equal(t, "deals with three 1s, four 1s, a 4 and two 4s", []int32{held(one, 3), held(one, 4), held(four, 1), held(four, 2)}, []int{deals, 0, deals, 0})
}

func TestBurdensSumCardByCard(t *testing.T) {
	rng := engine.RNG(2)
	for size := range 160 {
		var b burdens
		cards, sum := randomPile(&rng, size), 0
		for c := range b {
			b[c] = int8(rng.IntN(256) - 128)
			sum += int(b[c]) * cards.Count(heat.Card(c))
		}
		want.Equal(t, "the sum", b.of(cards), sum)
	}
}
