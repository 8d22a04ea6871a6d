package main

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/internal/input"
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
	".csv": "CSV", ".xlsx": "Excel", ".docx": "Word", ".zip": "ZIP", ".gz": "gzip", ".safetensors": "safetensors", ".pt": "PyTorch", ".heat": "a Heat circuit",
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
func (f *raceFlags) inputs(drivers ...string) []string {
	paths := append(slices.Clone(f.circuits), f.rules, f.season)
	if season, err := configs.LoadSeason(f.season); err == nil { // opening the series reports a bad one
		for _, race := range season.Races {
			paths = append(paths, race.Circuit)
		}
	}
	for _, driver := range drivers {
		paths = append(paths, driverFiles(strings.TrimSpace(driver))...)
	}
	return paths
}

// driverFiles lists the paths that a driver may stand for: a checkpoint, a run folder's own files, a deck, or a bot's program.
func driverFiles(driver string) []string {
	_, rest, _ := strings.Cut(driver, ":")
	rest = strings.TrimSpace(rest)
	switch {
	case agents.IsProgram(driver):
		words, _ := shellquote.Split(rest) // opening the driver reports a bad command
		return words
	case !agents.IsTrained(driver) && strings.Contains(rest, "@"): // search:DRIVER@BUDGET
		return append(driverFiles(rest[:strings.LastIndex(rest, "@")]), rest)
	case !agents.IsTrained(driver) && rest != "":
		return append(driverFiles(rest), rest)
	case !agents.IsTrained(driver):
		return nil
	}
	return []string{driver, filepath.Join(driver, train.RecipeFile)}
}
