package heat

import (
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
)

// A Token is the effect of a road token (H35, H36).
type Token uint8

// The tokens that change a corner, and then those that change the sector after it.
const (
	NoToken Token = iota
	LimitPlus1
	LimitMinus1
	Overheat
	FreeBoost
	SlipstreamPlus1
	weatherToken // once laid it is one of those below, by the weather
	NoCooldown
	NoSlipstream
	SlipstreamPlus2
	CooldownPlus1
)

var tokenNames = [...]string{
	"none", "limit_plus_1", "limit_minus_1", "overheat", "free_boost", "slipstream_plus_1",
	"weather", "no_cooldown", "no_slipstream", "slipstream_plus_2", "cooldown_plus_1",
}

// String is the token's name in a ruleset.
func (t Token) String() string { return tokenNames[t] }

// A Road is what one race has laid on a track. The zero value changes nothing.
type Road struct {
	Tokens [maxCorners]Token `json:"tokens"`       // by corner
	Press  uint64            `json:"press,string"` // a bit for each corner with a press stand
}

// Limit is a corner's limit with its token (H35).
func (r *Road) Limit(line Line) int {
	switch r.Tokens[line.Corner] {
	case LimitPlus1:
		return line.Limit + 1
	case LimitMinus1:
		return line.Limit - 1
	}
	return line.Limit
}

// Owed is the Heat that a corner charges at a speed, when cards add to its limit (H16, H31, H35).
func (r *Road) Owed(line Line, speed, added int) int {
	owed := max(0, speed-max(0, r.Limit(line)+added))
	if owed > 0 && r.Tokens[line.Corner] == Overheat {
		owed++
	}
	return owed
}

// Toll is the Heat that all the corners of a track charge between two distances.
func (r *Road) Toll(t *Track, from, to, speed, added int) (owed int) {
	for line := t.NextLine(from); line.At <= to; line = t.NextLine(line.At) {
		owed += r.Owed(line, speed, added)
	}
	return owed
}

// Sector returns the token whose effect holds at a distance on a track, or NoToken (H36).
func (r *Road) Sector(t *Track, distance int) Token {
	corner := t.NextLine(distance).Corner
	if corner == 0 {
		corner = len(t.Corners)
	}
	if token := r.Tokens[corner-1]; token >= FreeBoost {
		return token
	}
	return NoToken
}

// sector is the token whose effect holds at a distance.
func (r *race) sector(distance int) Token {
	if !r.modular {
		return NoToken
	}
	return r.Road.Sector(r.track, distance)
}

// drawWeather turns a weather tile, and lays a road token at each corner (H34, H40).
func (r *race) drawWeather() {
	if r.Weather = int8(r.rules.fixedTile()); r.Weather < 0 {
		r.Weather = int8(r.RNG.IntN(len(r.rules.tiles)))
	}
	tile, corners := &r.rules.tiles[r.Weather], r.track.Corners
	var room [int(weatherToken) * maxCopies]Token
	fixed, bag := r.rules.fixedTokens, room[:copy(room[:], r.rules.tokens)]
	for _, token := range fixed {
		if i := slices.Index(bag, token); i >= 0 {
			bag = slices.Delete(bag, i, i+1)
		}
	}
	engine.Shuffle(&r.RNG, bag)
	// A chicane at the first corner belongs with the last, so begin where a token is drawn.
	first := 0
	for corners[first].Chicane {
		first++
	}
	for n := range corners {
		i := (first + n) % len(corners)
		if before := &r.Road.Tokens[(i+len(corners)-1)%len(corners)]; corners[i].Chicane {
			if r.Road.Tokens[i] = *before; *before >= FreeBoost {
				*before = NoToken
			}
			continue
		}
		if len(fixed) > 0 {
			r.Road.Tokens[i], fixed = fixed[0], fixed[1:]
		} else {
			if len(bag) == 0 {
				bag = room[:copy(room[:], r.rules.tokens)]
				engine.Shuffle(&r.RNG, bag)
			}
			r.Road.Tokens[i], bag = bag[0], bag[1:]
		}
		if r.Road.Tokens[i] == weatherToken {
			r.Road.Tokens[i] = tile.sector
		}
	}
	for i, corner := range corners {
		if r.Road.Tokens[i] == LimitMinus1 && corner.Limit <= r.rules.LowestLimit {
			r.Road.Tokens[i] = NoToken
		}
	}
	if r.listener == nil {
		return
	}
	r.tell(engine.NoSeat, Event{Kind: WeatherTurned, Name: tile.name})
	for i, token := range r.Road.Tokens[:len(corners)] {
		if token != NoToken {
			r.tell(engine.NoSeat, Event{Kind: TokenLaid, To: corners[i].At, Name: token.String()})
		}
	}
}
