package drawing

import (
	"math/cmplx"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestALaidOutTrackIsAClosedRingThatIsNoCircle(t *testing.T) {
	for seed := range uint64(12) {
		rng := engine.RNG(seed)
		spaces, bends := 48+rng.IntN(28), make([]Bend, 3+rng.IntN(4))
		for i := range bends {
			bends[i] = Bend{float64(i*spaces/len(bends) + rng.IntN(5)), Sharpness(2+rng.IntN(5), 2, 9)}
		}
		for _, p := range []Plan{{spaces, bends, 1.1}, {spaces, bends, 1.8}} {
			points, nearest, farthest := p.layOut(), 1e9, 0.0
			for i, a := range points {
				nearest, farthest = min(nearest, cmplx.Abs(a)), max(farthest, cmplx.Abs(a))
				for j, b := range points[:i] {
					gap, apart := cmplx.Abs(a-b), min(i-j, len(points)-i+j)
					if apart == 1 && (gap < 0.99 || gap > 1.01) || apart > 5 && gap < p.Width {
						t.Fatalf("seed %d: spaces %d and %d lie %.2f apart", seed, j, i, gap)
					}
				}
			}
			want.Equal(t, "it has corners", farthest > 1.2*nearest, true)
		}
	}
}
