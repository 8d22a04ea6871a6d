package agents

import (
	"cmp"

	"github.com/pitwall-rl/pitwall/internal/stats"
)

// A comparer is the sequential test of a driver's gain in merit, with a deal as one sample.
type comparer struct {
	cars   int
	paired bool // with a second driver, and not with the even share
	// least and most are seen with each race that had a forfeit counted as a loss, or as a win.
	seen, least, most stats.Sequence
	othersForfeits    int
	// The signs that the last look found in seen, and in whichever of least and most is against it; 0 for none.
	sign, sureSign int
}

// gainLimits are the least and the most that a race can gain. For a lone car they are only what a forfeit counts as, in rounds.
func (c *comparer) gainLimits() (loss, win float64) {
	if c.paired {
		return -1, 1
	}
	return -1 / float64(c.cars), 1 - 1/float64(c.cars)
}

func (c *comparer) addDeal(own, others []outcome) {
	var merits, seen, least, most float64
	loss, win := c.gainLimits()
	for i := range own {
		gain := own[i].merit + loss
		if c.paired {
			gain = own[i].merit - others[i].merit
		}
		merits, seen = merits+own[i].merit, seen+gain
		if own[i].forfeit || others[i].forfeit {
			least, most = least+min(gain, loss), most+max(gain, win)
		} else {
			least, most = least+gain, most+gain
		}
		c.othersForfeits += int(oneIf(others[i].forfeit))
	}
	n := float64(c.cars)
	c.seen.Add(seen/n, merits/n)
	c.least.Add(least/n, 0)
	c.most.Add(most/n, 0)
}

// look reports whether to stop: there is a difference, and it is known whether forfeits could explain it.
func (c *comparer) look() bool {
	c.sign, c.sureSign = c.seen.Look(confidence), c.least.Look(confidence)
	if most := c.most.Look(confidence); c.sign < 0 {
		c.sureSign = most
	}
	return c.sign != 0 && c.sureSign != 0
}

func (c *comparer) conclude(totals Totals) Comparison {
	result := Comparison{Score: totals.Score(), Verdict: "undecided", VersusForfeits: c.othersForfeits}
	loss, win := c.gainLimits()
	mean, low, high := c.seen.Interval(confidence)
	zLow, zHigh := c.seen.CompanionReach(confidence)
	result.Score.WinRateCI = [2]float64{totals.wins().Bound(zLow), totals.wins().Bound(zHigh)}
	if !c.paired { // the difference is the win rate less a constant, and Wilson's bounds suit a rate better
		mean, low, high = result.Score.WinRate+loss, result.Score.WinRateCI[0]+loss, result.Score.WinRateCI[1]+loss
	}
	if c.cars > 1 {
		low, high = max(low, loss), min(high, win)
	}
	// If the races ran out, the interval decides. If a look did, the interval's approximations must not undo that.
	sign, sure := cmp.Or(c.sign, signWithin(low, high)), &c.least
	switch {
	case sign > 0:
		result.Verdict, low = "better", max(low, 0)
	case sign < 0:
		result.Verdict, high, sure = "worse", min(high, 0), &c.most
	}
	result.Difference, result.DifferenceCI = mean, [2]float64{low, high}
	if forfeits := totals.Forfeits + totals.RivalForfeits + int64(c.othersForfeits); forfeits > 0 && sign != 0 {
		if _, low, high := sure.Interval(confidence); signWithin(low, high) != sign && (c.sign == 0 || c.sureSign != sign) {
			result.Verdict = "forfeits"
		}
	}
	return result
}

// signWithin is that of all an interval's values, or 0 if it holds 0.
func signWithin(low, high float64) int { return int(oneIf(low > 0) - oneIf(high < 0)) }
