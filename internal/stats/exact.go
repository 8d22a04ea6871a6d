package stats

import (
	"math"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/combin"
)

// BinomialP is the exact p-value of some hits in independent tries, each with a chance: twice the smaller tail.
func BinomialP(hits, tries, chance float64) float64 {
	atLeast := func(hits, chance float64) float64 {
		if hits == 0 {
			return 1
		}
		return mathext.RegIncBeta(hits, tries-hits+1, chance)
	}
	return min(1, 2*atLeast(hits, chance), 2*atLeast(tries-hits, 1-chance))
}

// FisherP is the exact p-value that some tries, drawn at random from all, have so many of all the hits: twice the smaller tail.
func FisherP(hits, tries, allHits, allTries float64) float64 {
	if hits*allTries < tries*allHits { // too few hits are too many misses
		hits, allHits = tries-hits, allTries-allHits
	}
	choose, tail := combin.LogGeneralizedBinomial, 0.0
	for k := hits; k <= min(tries, allHits); k++ {
		term := math.Exp(choose(allHits, k) + choose(allTries-allHits, tries-k) - choose(allTries, tries))
		if tail += term; term <= tail*1e-12 {
			break
		}
	}
	return min(1, 2*tail)
}
