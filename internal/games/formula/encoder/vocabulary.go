package encoder

import (
	"slices"

	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/games/layout"
)

// The columns of tags.
const (
	verbColumn = iota
	brakingColumn
	cornerColumn
	spendingColumn
	coastingColumn
	wornColumn
	meetColumn
	widthColumn
)

var vocabulary = layout.Vocabulary{
	{Name: "verb"}, {Name: "braking"}, {Name: "corners"},
	{Name: "pace_spending"}, {Name: "pace_coasting"}, {Name: "pace_worn"},
	{Name: "meets"}, {Name: "width"},
}

// Package variables that depend on none but vocabulary are set in the order
// written, which fixes the tags' numbers.
var (
	driveTags   = vocabulary.Range(verbColumn, "speed %d", 0, formula.MaxSpeed)
	extraTags   = vocabulary.Range(verbColumn, "%d extra squares", 2, 4)
	speedUpTags = vocabulary.Range(verbColumn, "speed up by %d", 1, 4)
	verbTags    = [...]encoding.Tags{
		formula.FreeCorner: vocabulary.Tag(verbColumn, "free a corner"),
		formula.NoCard:     vocabulary.Tag(verbColumn, "no card"),
		formula.Steer:      vocabulary.Tag(verbColumn, "steer"),
		formula.Step:       vocabulary.Tag(verbColumn, "step"),
		formula.StepToPit:  vocabulary.Tag(verbColumn, "step into the pit"),
		formula.Stop:       vocabulary.Tag(verbColumn, "stop"),
	}

	dropTags    = vocabulary.Range(brakingColumn, "drop of %d", 2, 5)
	blockedTags = vocabulary.Range(brakingColumn, "blocked, drop of %d", 1, 5)
	crashTag    = vocabulary.Tag(brakingColumn, "blocked, spins off")
	pitTag      = vocabulary.Tag(brakingColumn, "into the pit")

	// throwTags are indexed by the corner squares at 2 over.
	throwTags = [...]layout.Range{
		vocabulary.Range(cornerColumn, "%d at 1 over", 1, 2),
		vocabulary.Range(cornerColumn, "%d at 1 over and 1 at 2 over", 0, 1),
		vocabulary.Range(cornerColumn, "%d at 1 over and 2 at 2 over", 0, 0),
	}
	grossTag = vocabulary.Tag(cornerColumn, "leaves the track")

	lossTags = [...]layout.Range{
		vocabulary.Range(spendingColumn, "loses band %d", 0, len(lossBands)),
		vocabulary.Range(coastingColumn, "loses band %d", 0, len(lossBands)),
		vocabulary.Range(wornColumn, "loses %d turns", 0, 4),
	}
	gainTags       = vocabulary.Range(spendingColumn, "gains %d eighths", 0, 10)
	wornGainTags   = vocabulary.Range(wornColumn, "gains %d turns", 0, 2)
	pastFinishTags = vocabulary.Range(meetColumn, "%d past the finish", 0, 11)

	// meetTags go by how tight it is beside the car met, and how much slower that is.
	meetTags  = [4][4]encoding.Tags{{}, tagMeetings("a car with room"), tagMeetings("one free lane"), tagMeetings("a shut road")}
	widthTags = [...]layout.Range{
		vocabulary.Range(widthColumn, "%d wide", 1, 4),
		vocabulary.Range(widthColumn, "%d wide, in a rival's way", 1, 4),
	}
)

// lossBands are the sixteenths of a turn at which each band of lost time begins, after band 0.
var lossBands = [...]int32{1, 2, 3, 4, 6, 8, 10, 12, 15, 18, 22, 28, 36, 48}

// lossTable has the tag of each style for each sixteenth of a turn lost.
var lossTable = func() (table [3][256]encoding.Tags) {
	for lost := range table[0] {
		band := bandOf(int32(lost), lossBands[:])
		table[0][lost], table[1][lost], table[2][lost] = lossTags[0].Of(band), lossTags[1].Of(band), lossTags[2].Of((lost+8)/16)
	}
	return table
}()

func tagMeetings(room string) (tags [4]encoding.Tags) {
	for i, pace := range []string{"no slower", "a little slower", "much slower"} {
		tags[i] = vocabulary.Tag(meetColumn, room+", "+pace)
	}
	return tags
}

// harmBands are the sixteenths of a turn, lost by rivals, at which each of formula-v3's harmTags begins.
var harmBands = [...]int32{1, 3, 6, 10, 15, 22, 32}

// laneNames tell apart the lanes of one move. A car in the middle has more ways round one that stops where it was not expected.
var laneNames = [...]string{"", ", a lane off the middle", ", further off the middle"}

// harmTags follow the tags of the width column in a vocabulary of their own, which the earlier versions lack.
var harmVocabulary, harmTags = func() (v layout.Vocabulary, tags layout.Range) {
	v[widthColumn].Values = slices.Clone(vocabulary[widthColumn].Values[:widthTags[1].Of(formula.MaxLanes).At(widthColumn)])
	tags = v.Range(widthColumn, "delays rivals, band %d", 1, len(harmBands))
	return v, tags
}()

// widthsByLane names the tags of formula-v3's width column.
func widthsByLane() (names []string) {
	for _, lane := range laneNames {
		for _, name := range harmVocabulary[widthColumn].Values {
			names = append(names, name+lane)
		}
	}
	return names
}

// offMiddle moves a tag of the width column so many lanes from the middle.
func offMiddle(lanes int) encoding.Tags {
	return encoding.Tags(min(lanes, len(laneNames)-1)*len(harmVocabulary[widthColumn].Values)) << (8 * widthColumn)
}
