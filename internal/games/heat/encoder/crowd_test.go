package encoder

import (
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestAnyTwoRivalsMoveIndependently(t *testing.T) {
	for i, parts := range eighths {
		for _, others := range eighths[:i] {
			for _, part := range parts {
				for _, other := range others {
					want.Equal(t, "the deals that two moves share", (part & other).size(), 1)
				}
			}
		}
	}
}

// driveByHand is H11 and H15 for one deal, given the cars in each space.
func driveByHand(cars *[packSpaces]int, m *mover, move *likelyMove) (at int) {
	for at = move.slot; at > m.start && cars[at] == 2; {
		at--
	}
	if to := at + m.slipstream; cars[at]+cars[at+1] > 0 && move.timeAt(to) < move.timeAt(at) {
		for to > at && cars[to] == 2 {
			to--
		}
		at = to
	}
	cars[at] = min(cars[at]+1, 2)
	return at
}

func TestACrowdDrivesEachDealByTheRules(t *testing.T) {
	rng := engine.RNG(1)
	for range 50 {
		var c crowd
		var cars [deals][packSpaces]int
		for nth := range mostRivals {
			m, time := &mover{start: 10 - nth, slipstream: rng.IntN(mostTowed + 1)}, int32(0)
			for _, in := range eighths[nth] {
				move := likelyMove{deals: in, slot: 12 + rng.IntN(5)}
				for i := range move.times {
					move.times[i] = int32(500 - 30*i + rng.IntN(90))
				}
				m.moves = append(m.moves, move)
				for deal := range deals {
					if in>>deal&1 != 0 {
						time += move.timeAt(driveByHand(&cars[deal], m, &move))
					}
				}
			}
			want.Equal(t, "the time over all deals", m.drive(&c), time)
		}
		for deal := range deals {
			behind := 0
			for slot, count := range cars[deal][:24] {
				want.Equal(t, "the cars in a space", int(c.one[slot]>>deal&1+c.two[slot]>>deal&1), count)
				last := rng.IntN(4)
				want.Equal(t, "it is among the last", c.fewerBehind(slot, 0, last)>>deal&1 != 0, behind < last)
				behind += count
			}
		}
	}
}
