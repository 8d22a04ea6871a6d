package env

import (
	"fmt"
	"unsafe"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env/encoding"
)

// Buffers are the flat arrays that a [Vec] writes to, with a row for each race.
// The caller owns them, and may put its own slices in their place between steps.
// Each step overwrites them, so copy what you keep. Do not write to Legal, Tags,
// Counts or Mask: a step clears only as much of them as the last one set.
type Buffers struct {
	// The observation of the seat on turn.
	Seats    []int32
	Features []float32 // a row of the encoding's features
	// Rows of the catalog's MaxLegal. The first Counts entries of Legal are the
	// open actions, rising, and those of Tags describe them. The rest are 0,
	// if they started so.
	Legal  []engine.Action
	Tags   []encoding.Tags
	Counts []int32
	Mask   []bool // a row of the encoding's Actions; nil to do without

	// Rewards has rows of [engine.MaxCars], by seat, as in [Step]. With either
	// flag set they are the last of the old race, and the observation is the new one's.
	Rewards               []float32
	Terminated, Truncated []bool

	// These three are written only for a race that has just ended, and may be nil.
	FinalFeatures  []float32         // as seen by the seat that acted last
	FinalStandings []engine.Standing // rows of [engine.MaxCars], by seat
	FinalForfeits  []Forfeits        // of the drivers inside

	// Disqualified says that an illegal action has ended the race: see [VecOptions]. It may be nil.
	Disqualified []bool
}

func (b *Buffers) clearEnds(first, end int) {
	clear(b.Terminated[first:end])
	clear(b.Truncated[first:end])
	if b.Disqualified != nil {
		clear(b.Disqualified[first:end])
	}
}

// NewBuffers returns every buffer for so many races.
func (s *Series) NewBuffers(races int) *Buffers {
	features, legal, seats := races*len(s.scales), races*s.catalog.MaxLegal(), races*engine.MaxCars
	return &Buffers{
		Seats: make([]int32, races), Features: make([]float32, features),
		Legal: make([]engine.Action, legal), Tags: make([]encoding.Tags, legal), Counts: make([]int32, races),
		Mask:    make([]bool, races*len(s.encoding.Actions)),
		Rewards: make([]float32, seats), Terminated: make([]bool, races), Truncated: make([]bool, races),
		FinalFeatures: make([]float32, features), FinalStandings: make([]engine.Standing, seats),
		FinalForfeits: make([]Forfeits, races), Disqualified: make([]bool, races),
	}
}

// An identity tells one set of buffers for the legal actions from another.
type identity struct {
	legal  *engine.Action
	counts *int32
	mask   *bool
}

func (b *Buffers) identity() identity {
	return identity{unsafe.SliceData(b.Legal), unsafe.SliceData(b.Counts), unsafe.SliceData(b.Mask)}
}

// fit reports a buffer of the wrong length.
func (b *Buffers) fit(s *Series, races int) error {
	features, legal := len(s.scales), s.catalog.MaxLegal()
	for _, buffer := range [...]struct {
		name        string
		length, row int
		absent      bool
	}{
		{"Seats", len(b.Seats), 1, false},
		{"Features", len(b.Features), features, false},
		{"Legal", len(b.Legal), legal, false},
		{"Tags", len(b.Tags), legal, false},
		{"Counts", len(b.Counts), 1, false},
		{"Mask", len(b.Mask), len(s.encoding.Actions), b.Mask == nil},
		{"Rewards", len(b.Rewards), engine.MaxCars, false},
		{"Terminated", len(b.Terminated), 1, false},
		{"Truncated", len(b.Truncated), 1, false},
		{"FinalFeatures", len(b.FinalFeatures), features, b.FinalFeatures == nil},
		{"FinalStandings", len(b.FinalStandings), engine.MaxCars, b.FinalStandings == nil},
		{"FinalForfeits", len(b.FinalForfeits), 1, b.FinalForfeits == nil},
		{"Disqualified", len(b.Disqualified), 1, b.Disqualified == nil},
	} {
		if !buffer.absent && buffer.length != races*buffer.row {
			return fmt.Errorf("the buffer %s has %d entries, but %d races need %d", buffer.name, buffer.length, races, races*buffer.row)
		}
	}
	return nil
}

// Rows returns some rows of the buffers, so that several Vecs of one encoding can fill one batch.
func (b *Buffers) Rows(first, end int) *Buffers {
	n := len(b.Seats)
	return &Buffers{
		rows(b.Seats, first, end, n), rows(b.Features, first, end, n), rows(b.Legal, first, end, n), rows(b.Tags, first, end, n),
		rows(b.Counts, first, end, n), rows(b.Mask, first, end, n), rows(b.Rewards, first, end, n), rows(b.Terminated, first, end, n),
		rows(b.Truncated, first, end, n), rows(b.FinalFeatures, first, end, n), rows(b.FinalStandings, first, end, n),
		rows(b.FinalForfeits, first, end, n), rows(b.Disqualified, first, end, n),
	}
}

func rows[T any](buffer []T, first, end, all int) []T {
	width := len(buffer) / all
	return buffer[first*width : end*width]
}
