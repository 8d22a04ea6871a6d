package train

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/races/drivername"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
)

// copies are a recipe with the files that it names, read into memory under their names
// in a run folder. With them the run depends on nothing outside that folder.
type copies struct {
	recipe Recipe // as stored, naming the copies
	files  map[string]copied
	prefix string // of the names of the files being copied

	game   engine.Game
	series *env.Series
}

type copied struct {
	data    []byte
	source  string // the path that it was read from; empty for what ships
	isRival bool   // it is only scored against
}

func newCopies(recipe *Recipe, series *env.Series) *copies {
	return &copies{recipe: *recipe, files: map[string]copied{}, game: series.Catalog().Game(), series: series}
}

// copiesOf reads each circuit, ruleset, season and driver of a recipe.
func copiesOf(recipe *Recipe, series *env.Series) (*copies, error) {
	c := newCopies(recipe, series)
	return c, c.keepAll(&c.recipe)
}

// keepAll copies the files that a recipe names, and makes it name the copies.
func (c *copies) keepAll(r *Recipe) (err error) {
	if err := c.keepRaces("", &r.Circuits, &r.Rules, &r.Season); err != nil {
		return err
	}
	if err := c.keepRaces("score-", &r.Score.Circuits, &r.Score.Rules, new(string)); err != nil {
		return err
	}
	r.Score.Against, r.Score.FinalAgainst = slices.Clone(r.Score.Against), slices.Clone(r.Score.FinalAgainst)
	for _, names := range [][]string{r.Score.Against, r.Score.FinalAgainst} {
		for i, name := range names {
			if names[i], err = c.keepRival(name); err != nil {
				return err
			}
		}
	}
	return c.keepLeague(r)
}

func (c *copies) keepRaces(prefix string, circuits, rules *[]string, season *string) (err error) {
	prefix = c.prefix + prefix
	if *circuits, err = c.keep(prefix+"circuit", *circuits, configs.Circuits(c.game), c.circuit); err != nil {
		return err
	}
	if *rules, err = c.keep(prefix+"rules", *rules, configs.Presets(c.game), c.rules); err != nil {
		return err
	}
	*season, err = c.keepSeason(prefix, *season)
	return err
}

func digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// digests are those of the files that decide what is learned.
func (c *copies) digests() map[string]string {
	digests := map[string]string{}
	for name, file := range c.files {
		if !file.isRival {
			digests[name] = digest(file.data)
		}
	}
	return digests
}

// sources are the paths of the user's files.
func (c *copies) sources() (paths []string) {
	for _, name := range slices.Sorted(maps.Keys(c.files)) {
		paths = append(paths, lists.NonZero(c.files[name].source)...)
	}
	return paths
}

// contents returns the bytes of each copy and of the recipe, by file name.
func (c *copies) contents() (files map[string][]byte, err error) {
	files = map[string][]byte{}
	for name, file := range c.files {
		files[name] = file.data
	}
	files[RecipeFile], err = c.recipe.YAML()
	return files, err
}

// keepRival returns what the stored recipe calls a driver that it is scored against. A copy is
// named for its contents, so that a resumed run can take new rivals without replacing any.
func (c *copies) keepRival(name string) (string, error) {
	if key, given := c.recipe.givenName(name); given {
		return givenPrefix + key, nil
	}
	source := drivername.Parse(name).File()
	if source == "" || isAlone(name) {
		return name, nil
	}
	const stem = "score-DIGEST"
	renamed, file, _, err := drivername.Copy(c.series, strings.TrimSpace(name), stem)
	if err != nil {
		return "", err
	}
	data, err := os.ReadFile(source) // byte for byte, so that a copy of the copy has the same name
	named := strings.NewReplacer(stem, "score-"+digest(data)[:12])
	c.files[named.Replace(file)] = copied{data, source, true}
	return named.Replace(renamed), err
}

func (c *copies) keepLeague(r *Recipe) (err error) {
	driver := func(name *string, stem string) {
		if err != nil || isPast(*name) {
			return
		}
		if key, given := c.recipe.givenName(*name); given {
			*name = givenPrefix + key
			return
		}
		var (
			file string
			data []byte
		)
		source := drivername.Parse(*name).File()
		if *name, file, data, err = drivername.Copy(c.series, strings.TrimSpace(*name), c.prefix+stem); file != "" { // the champion too, which a later release may replace
			c.files[file] = copied{data: data, source: source}
		}
	}
	driver(&r.From, "from")
	r.League = slices.Clone(r.League)
	for i := 0; i < len(r.League) && err == nil; i++ {
		field, kind := &r.League[i], fmt.Sprint("league-", i+1)
		err = c.keepRaces(kind+"-", &field.Circuits, &field.Rules, &field.Season)
		field.Against = slices.Clone(field.Against)
		for j := range field.Against {
			driver(&field.Against[j], fmt.Sprint(kind, "-driver-", j+1))
		}
	}
	return err
}

// keep returns what the stored recipe calls some names.
func (c *copies) keep(kind string, names, shipped []string, load func(string) (any, error)) ([]string, error) {
	names = slices.Clone(names)
	for i, name := range names {
		if at := suggest.Index(name, shipped); at >= 0 {
			names[i] = shipped[at]
		} else if safefile.Exists(name) {
			doc, err := load(name)
			if err != nil {
				return nil, err
			}
			data, err := yamlfile.MarshalFor(c.game.Name(), doc)
			if err != nil {
				return nil, err
			}
			names[i] = fmt.Sprintf("%s-%d.yaml", kind, i+1)
			c.files[names[i]] = copied{data: data, source: name}
		}
	}
	return names, nil
}

func (c *copies) circuit(path string) (any, error) { return configs.Circuit(c.game, path) }

func (c *copies) rules(path string) (any, error) { return configs.Rules(c.game, path) }

// keepSeason is keep for a season, or for none, with the circuits that it names.
func (c *copies) keepSeason(prefix, name string) (string, error) {
	names, err := c.keep(prefix+"season", []string{name}, configs.Seasons(c.game), func(path string) (any, error) {
		season, err := configs.LoadSeason(c.game, path)
		if err != nil {
			return nil, err
		}
		circuits, err := c.keep(prefix+"circuit", season.Circuits(), configs.Circuits(c.game), c.circuit)
		for i, circuit := range circuits {
			season.SetCircuit(i, circuit)
		}
		return season, err
	})
	if err != nil {
		return "", err
	}
	return names[0], nil
}
