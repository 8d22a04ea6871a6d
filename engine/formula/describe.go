package formula

// A Stretch is a run of rows with corner squares: what people call one corner.
type Stretch struct {
	First, Last int
	// Slowest is the lowest safe speed of its squares. Fastest is that of the fastest line through them, or 0 if a line avoids them all.
	Slowest, Fastest int
}

// Stretches lists the board's corners in order.
func (t *Track) Stretches() (all []Stretch) {
	for i := range t.rows {
		for lane, safe := range t.rows[i].safe {
			if safe == 0 {
				continue
			}
			if len(all) == 0 || all[len(all)-1].Last < i-1 {
				all = append(all, Stretch{First: i, Slowest: int(safe)})
			}
			s := &all[len(all)-1]
			s.Last, s.Slowest = max(s.Last, i+int(t.rows[i].length[lane])-1), min(s.Slowest, int(safe))
		}
	}
	for i, s := range all {
		if safe := t.fastestLine(s.First, s.Last); safe < noLimit {
			all[i].Fastest = safe
		}
	}
	return all
}
