package encoder

import "github.com/pitwall-rl/pitwall/engine/heat"

// feeSpaces is the distance from the finish beyond which Heat's fee stays the same.
const feeSpaces = 108

// fee is charged for spending some Heat. It makes up for the fresh hands, in which that Heat
// could be cooled at once, whereas it must first come round through the deck.
func (p *plan) fee(toGo, spent int) int32 { return int32(spent) * p.fees[min(uint(toGo), feeSpaces)] }

// setFees lets the fee fade towards the finish. It is higher where spent Heat is apt to stay in the hand.
func (p *plan) setFees() {
	const freeWithin = 8 // spaces of the finish
	fee, fadesOver := 22, 43
	if p.coolFromDiscard || p.cooldown[1]+p.cooldown[2] <= 1 {
		fee, fadesOver = 50, feeSpaces-freeWithin
	}
	for toGo := range p.fees {
		p.fees[toGo] = int32(fee * min(max(0, toGo-freeWithin), fadesOver) / fadesOver)
	}
}

const mostBeyond = 24

// setFinish takes a space past the line for its share of a last turn's move. Cars rank by that distance within a round,
// so one that is just short of the line has lost a space and not a round. No distance makes up for a whole one.
func (p *plan) setFinish() {
	lastMove := 3*max(1, p.fastestFlip) + 2
	for spaces := range p.beyond {
		gain := int32(min(spaces*roundTime/lastMove, roundTime-mostBeyond-1+spaces))
		if p.beyond[spaces] = -gain; p.nearestWins {
			p.beyond[spaces] = gain
		}
	}
}

// worth is the time that an upgrade saves over a race. The prices are a fit to a champion's results with dealt upgrades.
func worth(c *heat.Special) int32 {
	if c.IsHeat {
		return 40
	}
	return int32(4*(c.Speeds.Most()+c.Speeds.Least())+4*c.Slipstreams.Most()) +
		int32(24*c.Plus-36*c.Heat+4*c.Scrap+14*c.Limit+2*c.Cooldown+28*c.DirectPlay+24*c.SuperCool+7*c.ExtraSlipstream)
}
