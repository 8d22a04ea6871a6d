package pyhost

import (
	"errors"
	"fmt"
	"os"
	"unsafe"

	"github.com/edsrzf/mmap-go"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/env/encoding"
)

const pages = 4

// shared is the arrays that both processes see.
type shared struct {
	actions []engine.Action
	out     *env.Buffers
	// Python lends features and masks to its caller uncopied, so a step writes those to a page that it names.
	page     []int32 // the first entry says which was written last
	features [pages][]float32
	masks    [pages][]bool
	memory   mmap.MMap
}

// An array tells NumPy where one lies.
type array struct {
	Type   any   `json:"dtype"`
	Shape  []int `json:"shape"`
	Offset int   `json:"offset"`
}

type layout struct {
	memory []byte // nil to measure only
	races  int
	Bytes  int                `json:"bytes"`
	Arrays map[string][]array `json:"arrays"`
}

// place gives each race a row of so many entries. If NumPy's shape for a row is not that, row says so.
func place[T any](l *layout, name string, dtype any, entries int, row ...int) (slice []T) {
	const cacheLine = 64
	l.Arrays[name] = append(l.Arrays[name], array{dtype, append([]int{l.races}, row...), l.Bytes})
	if l.memory != nil {
		slice = unsafe.Slice((*T)(unsafe.Pointer(&l.memory[l.Bytes])), l.races*entries)
	}
	l.Bytes += (l.races*entries*int(unsafe.Sizeof(*new(T))) + cacheLine - 1) / cacheLine * cacheLine
	return slice
}

func standingType() any {
	var s engine.Standing
	whole := fmt.Sprint("i", unsafe.Sizeof(s.Place))
	return map[string]any{
		"names":    []string{"place", "rounds", "distance", "finished", "retired"},
		"formats":  []string{whole, whole, whole, "?", "?"},
		"offsets":  []uintptr{unsafe.Offsetof(s.Place), unsafe.Offsetof(s.Rounds), unsafe.Offsetof(s.Distance), unsafe.Offsetof(s.Finished), unsafe.Offsetof(s.Retired)},
		"itemsize": unsafe.Sizeof(s),
	}
}

func layOut(series *env.Series, races int, memory []byte) (shared, *layout) {
	const cars = engine.MaxCars
	l, spec, legal := &layout{memory: memory, races: races, Arrays: map[string][]array{}}, series.Encoding(), series.Catalog().MaxLegal()
	features, actions := len(spec.Features), len(spec.Actions)
	s := shared{memory: memory, actions: place[engine.Action](l, "actions", "i2", 1), page: place[int32](l, "page", "i4", 1)}
	for page := range pages {
		s.features[page], s.masks[page] = place[float32](l, "features", "f4", features, features), place[bool](l, "mask", "?", actions, actions)
	}
	s.out = &env.Buffers{
		Seats:          place[int32](l, "seats", "i4", 1),
		Features:       s.features[0],
		Legal:          place[engine.Action](l, "legal", "i2", legal, legal),
		Tags:           place[encoding.Tags](l, "tags", "u1", legal, legal, encoding.Columns),
		Counts:         place[int32](l, "counts", "i4", 1),
		Mask:           s.masks[0],
		Rewards:        place[float32](l, "rewards", "f4", cars, cars),
		Terminated:     place[bool](l, "terminated", "?", 1),
		Truncated:      place[bool](l, "truncated", "?", 1),
		FinalFeatures:  place[float32](l, "final_features", "f4", features, features),
		FinalStandings: place[engine.Standing](l, "standings", standingType(), cars, cars),
		FinalForfeits:  place[env.Forfeits](l, "forfeits", "?", 1, cars),
		Disqualified:   place[bool](l, "disqualified", "?", 1),
	}
	return s, l
}

func (s *shared) turnTo(page int32) {
	s.page[0], s.out.Features, s.out.Mask = page, s.features[page], s.masks[page]
}

// share maps a file of the caller's, for the environment's races or for some rollouts.
func (h *host) share(batch int, path string) error {
	target, series, races := &h.shared, h.series, h.options.Races
	if r := h.rollouts[batch]; r != nil {
		target, series, races = &r.shared, r.series, r.races
	}
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	memory, err := mmap.Map(file, mmap.RDWR, 0)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	if _, l := layOut(series, races, nil); len(memory) != l.Bytes {
		return errors.Join(fmt.Errorf("%s has %d bytes, but the races need %d", path, len(memory), l.Bytes), memory.Unmap())
	}
	*target, _ = layOut(series, races, memory)
	return nil
}

func (s *shared) unmap() error {
	if s.memory == nil {
		return nil
	}
	return s.memory.Unmap()
}
