package encoder

import (
	"testing"

	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestEachSpacePastTheFinishGainsTimeButNeverARound(t *testing.T) {
	for fastest := 1; fastest <= 9; fastest++ {
		p := &plan{planRules: &planRules{speeds: [heat.Stress]int{fastest}, deck: 3, speedCards: 0xff}}
		p.setFinish()
		for spaces := 1; spaces <= mostBeyond; spaces++ {
			want.Below(t, "the time a space further", p.time(-spaces, 1, 0), p.time(1-spaces, 1, 0))
		}
		want.Above(t, "the time furthest on", p.time(-2*mostBeyond, 1, 0), -roundTime)
	}
}
