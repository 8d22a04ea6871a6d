package encoder

import "github.com/pitwall-rl/pitwall/engine/heat"

// odds are the speeds that a flip can add, with their chances.
type odds struct {
	count  int
	speeds [heat.Stress]int
	shares [heat.Stress]int32 // of oddsWhole
	mean   int
}

const oddsWhole = 256

func newOdds(speeds *[heat.Stress]int, cards heat.Pile) (o odds) {
	left, shares, sum := cards.Size(), oddsWhole, 0
	if left == 0 {
		return odds{count: 1, shares: [heat.Stress]int32{oddsWhole}}
	}
	for c, speed := range speeds {
		if n := cards.Count(heat.Card(c)); n > 0 {
			share := shares * n / left
			o.speeds[o.count], o.shares[o.count] = speed, int32(share)
			o.count, left, shares, sum = o.count+1, left-n, shares-share, sum+share*speed
		}
	}
	o.mean = (sum + oddsWhole/2) / oddsWhole
	return o
}

// over is the mean of some times, by the speed of a flip.
func (o *odds) over(times []int32) int32 {
	var sum int64
	for i, speed := range o.speeds[:o.count] {
		sum += int64(o.shares[i]) * int64(times[speed])
	}
	return int32(sum / oddsWhole)
}
