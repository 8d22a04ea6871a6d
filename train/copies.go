package train

import (
	"fmt"
	"slices"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/suggest"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
)

// A copier turns the files that a recipe names into files of the run folder.
type copier struct {
	game         engine.Game
	ignoreGravel bool
	files        map[string][]byte
}

// writeRecipe stores the recipe with a copy of each circuit, ruleset, season and
// checkpoint that it trains with, so that the learning depends on nothing outside its folder.
func (f *folder) writeRecipe(recipe *Recipe, series *env.Series) (err error) {
	game := series.Catalog().Game()
	// All is read before any is written, since a resumed run names the copies themselves.
	c, stored := &copier{game, recipe.IgnoreGravel, map[string][]byte{}}, *recipe
	if stored.Circuits, err = c.keep("circuit", recipe.Circuits, configs.Circuits(game), c.circuit); err != nil {
		return err
	}
	if stored.Rules, err = c.keep("rules", recipe.Rules, configs.Presets(game), c.rules); err != nil {
		return err
	}
	if stored.Season, err = c.keepSeason("", recipe.Season); err != nil {
		return err
	}
	if err := c.keepLeague(&stored, series); err != nil {
		return err
	}
	for name, text := range c.files {
		if err := safefile.Write(f.path(name), text); err != nil {
			return err
		}
	}
	text, err := stored.YAML()
	if err != nil {
		return err
	}
	return safefile.Write(f.path(RecipeFile), text)
}

func (c *copier) keepLeague(r *Recipe, series *env.Series) (err error) {
	driver := func(name *string, stem string) {
		if err != nil || isPast(*name) {
			return
		}
		var (
			file string
			data []byte
		)
		if *name, file, data, err = agents.Copy(series, *name, stem); file != "" { // the champion too, which a later release may replace
			c.files[file] = data
		}
	}
	driver(&r.From, "from")
	r.League = slices.Clone(r.League)
	for i := 0; i < len(r.League) && err == nil; i++ {
		field, kind := &r.League[i], fmt.Sprint("league-", i+1)
		if field.Circuits, err = c.keep(kind+"-circuit", field.Circuits, configs.Circuits(c.game), c.circuit); err == nil {
			field.Rules, err = c.keep(kind+"-rules", field.Rules, configs.Presets(c.game), c.rules)
		}
		if err == nil {
			field.Season, err = c.keepSeason(kind+"-", field.Season)
		}
		field.Against = slices.Clone(field.Against)
		for j := range field.Against {
			driver(&field.Against[j], fmt.Sprint(kind, "-driver-", j+1))
		}
	}
	return err
}

// keep returns what the stored recipe calls some names.
func (c *copier) keep(kind string, names, shipped []string, load func(string) (any, error)) ([]string, error) {
	names = slices.Clone(names)
	for i, name := range names {
		if at := suggest.Index(name, shipped); at >= 0 {
			names[i] = shipped[at]
		} else if safefile.Exists(name) {
			doc, err := load(name)
			if err != nil {
				return nil, err
			}
			names[i] = fmt.Sprintf("%s-%d.yaml", kind, i+1)
			if c.files[names[i]], err = yamlfile.MarshalFor(c.game.Name(), doc); err != nil {
				return nil, err
			}
		}
	}
	return names, nil
}

func (c *copier) circuit(path string) (any, error) {
	if !c.ignoreGravel {
		return configs.Circuit(c.game, path)
	}
	return configs.CircuitWithoutGravel(c.game, path)
}

func (c *copier) rules(path string) (any, error) { return configs.Rules(c.game, path) }

// keepSeason is keep for a season, or for none, with the circuits that it names.
func (c *copier) keepSeason(prefix, name string) (string, error) {
	names, err := c.keep(prefix+"season", []string{name}, configs.Seasons(c.game), func(path string) (any, error) {
		season, err := configs.LoadSeason(path)
		if err != nil {
			return nil, err
		}
		circuits := make([]string, len(season.Races))
		for i, race := range season.Races {
			circuits[i] = race.Circuit
		}
		circuits, err = c.keep(prefix+"circuit", circuits, configs.Circuits(c.game), c.circuit)
		for i, circuit := range circuits {
			season.Races[i].Circuit = circuit
		}
		return season, err
	})
	if err != nil {
		return "", err
	}
	return names[0], nil
}
