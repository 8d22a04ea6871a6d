package bots

import "github.com/pitwall-rl/pitwall/engine/heat"

// What the racer adds to its table, in rounds. The table deals a fresh hand
// every round, so it misses all that comes of keeping cards. These were tuned
// against five Legends, and are frozen with the rest of its play.
const (
	stressCost   = 0.15  // a Stress card from a spin
	stuckCost    = 0.2   // a card kept that step 8 cannot discard
	keptShare    = 0.3   // how much the burden of kept cards counts in a play
	cyclingWorth = 0.03  // a discard brings Heat round to be cooled sooner
	coolingWorth = 0.001 // breaks ties
	spaceWorth   = 0.03  // each of the first mostBeyond spaces past the finish
	mostBeyond   = 12
)

// heatPrice is what Heat out of the engine costs beyond what the table knows,
// which takes it to be back in the deck at once.
func heatPrice(rules *heat.Figures, toGo int) float32 {
	if rules.CoolFromDiscard {
		return 0.5 * min(1, float32(toGo)/120) // once shuffled in, it clogs the hand for good
	}
	return 0.05 * min(1, float32(toGo)/40)
}

// What the racer makes of special cards, in rounds.
const (
	sponsorWorth = 0.12 // it is gone once played
	upgradeWorth = 0.04 // it need not wait for a shuffle if it stays in the hand
	reliefWorth  = 0.12 // a Stress card out of the hand
)

// racerTuning is the change in Heat and Stress that the racer asks for (X29). More
// saves it 0.1 to 0.2 rounds a race over less, on USA and South Africa.
const racerTuning = 1

// draftWorth is what both scripts think an upgrade adds to a deck, in hundredths of
// a round. The prices are a rounded fit to racer's results with dealt upgrades.
func draftWorth(c *heat.Special) int {
	if c.IsHeat {
		return 12
	}
	return 3*c.Speeds.Most() + int(6*c.Plus+6*c.Limit-16*c.Heat+c.Cooldown+c.Scrap+6*c.DirectPlay) +
		int(10*c.SuperCool+c.Draft+c.ExtraSlipstream)
}
