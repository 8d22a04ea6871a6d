package env

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pitwall-rl/pitwall/internal/input"
)

// firstHeldOut is the first seed of the wild circuits and rulesets that are kept for the benchmark.
const firstHeldOut = 1_000_000

// RefuseHeldOut returns an error if the series has a circuit or a ruleset that the benchmark
// counts as unseen. Whatever trains a driver, or makes data to train one on, calls it.
func (s *Series) RefuseHeldOut() error {
	for _, document := range slices.Concat(s.catalog.Circuits(), s.catalog.Rules()) {
		digits, isWild := strings.CutPrefix(document.Label(), "wild:")
		if seed, err := strconv.ParseUint(digits, 10, 64); isWild && err == nil && seed >= firstHeldOut {
			return input.Errorf("%s is held out for the benchmark, so nothing may learn from it: use wild seeds below %d", document.Label(), firstHeldOut)
		}
	}
	return nil
}
