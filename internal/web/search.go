package web

import (
	"io/fs"
	"path"

	"github.com/pitwall-rl/pitwall/train/metrics"
)

// found is what a search of the served folder turned up.
type found struct {
	Replays []string `json:"replays"`
	Runs    []string `json:"runs"`
	// CutShort says that some folders were not searched.
	CutShort bool `json:"cut_short"`
}

// search looks only so far, since the folder may be a whole home directory. It takes the nearest
// folders first, so that one large folder does not hide the runs beside it.
func (s *Server) search() found {
	const mostDepth, mostEntries, mostPerFolder = 5, 20_000, 2000
	f, level, seen := found{Replays: []string{}, Runs: []string{}}, []string{"."}, 0
	for range mostDepth {
		var next []string
		for _, folder := range level {
			if seen > mostEntries {
				f.CutShort = true
				return f
			}
			entries, _ := fs.ReadDir(s.root.FS(), folder) // an unreadable folder must not hide the others
			seen += 1 + min(len(entries), mostPerFolder)
			for _, e := range entries {
				switch name := path.Join(folder, e.Name()); {
				case e.Name()[0] == '.':
				case e.IsDir():
					next = append(next, name)
				case e.Name() == metrics.File:
					f.Runs = append(f.Runs, folder)
				case path.Ext(name) == ".jsonl":
					f.Replays = append(f.Replays, name)
				}
			}
		}
		level = next
	}
	f.CutShort = len(level) > 0
	return f
}
