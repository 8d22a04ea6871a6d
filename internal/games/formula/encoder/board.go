package encoder

import (
	"github.com/pitwall-rl/pitwall/internal/games/formula/lookahead"
	"github.com/pitwall-rl/pitwall/internal/games/layout"
)

// boardFeatures say what kind of board it is, which the rows in sight do not.
type boardFeatures struct {
	packFeatures
	characterFeatures

	// Spread is that of a lead by the finish on this board, in sixteenths of a turn. SafeLead is Lead in sixteenths of that.
	Spread   int8    `per:"16"`
	SafeLead [3]int8 `per:"16"`
}

// characterFeatures depend only on the board and the rules. They are coarse, lest a network know its training boards by them.
type characterFeatures struct {
	// These are a [lookahead.Character]'s, in 32nds of a turn.
	Luck     int8    `per:"4"`
	Crowding [2]int8 `per:"4" of:"1 3"`
	// NarrowRows is the eighths of the lap that are so many lanes wide, or fewer.
	NarrowRows [3]int8 `per:"4" of:"1 2 4"`
}

func describeCharacter(c lookahead.Character, roads []road) characterFeatures {
	const unit = turnTime / 32
	f := characterFeatures{Luck: layout.Clip(int(c.Luck/unit), 32), Crowding: [2]int8{int8(c.Crowding[0] / unit), int8(c.Crowding[1] / unit)}}
	for i, lanes := range [...]int8{1, 2, 4} {
		rows := 0
		for _, r := range roads {
			rows += int(layout.Flag(r.width <= lanes))
		}
		f.NarrowRows[i] = int8((8*rows + len(roads) - 1) / len(roads))
	}
	return f
}

// describeBoard follows describeAhead.
func (s *survey) describeBoard(f *boardFeatures, toGo lookahead.Time) {
	spread := s.character.Spread(min(toGo, 127*turnTime))
	f.characterFeatures, f.Spread = s.characterFeatures, sixteenths(spread, 127)
	for i := range f.SafeLead {
		f.SafeLead[i] = layout.Clip(int(f.Lead[i])*turnTime/int(spread), 64)
	}
}
