package layout

import "github.com/pitwall-rl/pitwall/env/encoding"

// A Refinement splits each tag of an earlier encoding's column, and the lack of one, into levels. The first level keeps its name.
type Refinement struct {
	Column int
	Levels []string
}

// Split renames a column of the earlier encoding.
func (r *Refinement) Split(columns *Vocabulary) {
	names := append([]string{}, r.Levels[1:]...)
	for _, name := range columns[r.Column].Values {
		names = append(names, name)
		for _, level := range r.Levels[1:] {
			names = append(names, name+encoding.Refines+level)
		}
	}
	columns[r.Column].Values = names
}

// Refine turns the earlier encoding's tags into those of a level. The last stands for all above.
func (r *Refinement) Refine(tags encoding.Tags, level int) encoding.Tags {
	plain := tags.At(r.Column)
	return tags + encoding.Tags(plain*len(r.Levels)+min(level, len(r.Levels)-1)-plain)<<(8*r.Column)
}
