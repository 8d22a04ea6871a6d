package main

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/races/drivername"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/train"
)

// An output is a file that a command is to write.
type output struct {
	path   string // empty if none is asked for
	ending string // the usual one for its format, as in .svg
	force  bool
}

// formats names the format that each well-known ending promises.
var formats = map[string]string{
	".svg": "SVG", ".pdf": "PDF", ".yaml": "YAML", ".yml": "YAML", ".onnx": "ONNX", ".json": "JSON", ".jsonl": "JSON Lines",
	".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".gif": "GIF", ".webp": "WebP", ".eps": "EPS", ".mp4": "MP4", ".html": "HTML",
	".csv": "CSV", ".xlsx": "Excel", ".docx": "Word", ".zip": "ZIP", ".gz": "gzip", ".safetensors": "safetensors", ".pt": "PyTorch", ".npz": "a NumPy archive", ".parquet": "Parquet", ".heat": "a Heat circuit",
}

// mayWrite refuses, before any work, an output that is misnamed, is one of the
// inputs, is taken and not forced, or cannot be created.
func (o output) mayWrite(inputs []string) error {
	ending := filepath.Ext(o.path)
	promised := formats[strings.ToLower(ending)]
	i := slices.IndexFunc(inputs, func(input string) bool { return safefile.Same(input, o.path) })
	switch {
	case o.path == "":
		return nil
	case promised != "" && promised != formats[o.ending]:
		return input.Errorf("%s would hold %s, not %s: name it %s", o.path, formats[o.ending], promised, strings.TrimSuffix(o.path, ending)+o.ending)
	case safefile.IsFolder(o.path):
		return input.Errorf("%s is a folder: name a file", o.path)
	case i >= 0:
		return input.Errorf("%s is an input of this command, and would be lost: pick another name", o.path)
	case !o.force && safefile.Exists(o.path):
		return input.Errorf("%s exists already: replace it with --force, or pick another name", o.path)
	case !safefile.Exists(filepath.Dir(o.path)):
		return input.Errorf("%s cannot be written: there is no folder %s", o.path, filepath.Dir(o.path))
	}
	return safefile.CheckWritable(o.path)
}

// inputs lists the paths that the flags and some drivers may stand for.
func (f *raceFlags) inputs(names ...string) []string {
	all := slices.Concat(f.given.Circuits, f.given.Rules, []string{f.given.Season})
	for _, game := range env.Games() {
		if season, err := configs.LoadSeason(game, f.given.Season); err == nil { // opening the series reports a bad one
			all = append(all, season.Circuits()...)
		}
	}
	for _, name := range names {
		if n := drivername.Parse(name); n.Kind == drivername.Program {
			command, _ := shellquote.Split(n.Source) // opening the driver reports a bad command
			all = append(all, command...)
		} else if n.Path() != "" {
			all = append(all, n.Path(), n.File(), filepath.Join(n.Path(), train.RecipeFile))
		}
	}
	return all
}
