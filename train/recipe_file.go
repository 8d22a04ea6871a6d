package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"time"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input/paths"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/races/drivername"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
)

// DefaultRecipe returns the recipe that ships for a game; for no name, that of the default game.
func DefaultRecipe(game string) (Recipe, error) {
	found, err := env.Game(game)
	if err != nil {
		return Recipe{}, err
	}
	text, err := configs.Recipe(found)
	if err != nil {
		return Recipe{}, err
	}
	file, err := yamlfile.Parse("the default recipe", text)
	if err != nil {
		return Recipe{}, err
	}
	var r Recipe
	err = file.Decode(&r)
	return r, err
}

// LoadRecipe reads a file over the default recipe of its game. game may be
// empty; if not, the file must agree with it.
func LoadRecipe(path, game string) (Recipe, error) { return LoadFineTuning(path, game, "") }

// StoredRecipe returns a run folder's recipe, with the paths of its copies. Unlike [LoadRecipe] it opens nothing that the recipe names.
func StoredRecipe(dir string) (r Recipe, err error) {
	path := filepath.Join(dir, RecipeFile)
	file, err := yamlfile.Open(path)
	if err == nil {
		err = file.Decode(&r)
	}
	r.findFilesBeside(path)
	return r, err
}

// LoadFineTuning is [LoadRecipe] for a run that starts from a driver, in place of
// any that the file names. With either, the file is read over [FineTuning].
func LoadFineTuning(path, game, driver string) (Recipe, error) {
	file, err := yamlfile.Open(path)
	if err != nil {
		return Recipe{}, err
	}
	var own Recipe
	if err := file.Decode(&own); err != nil {
		return Recipe{}, err
	}
	if own.Time != 0 && own.Steps != 0 {
		return Recipe{}, file.Fault("steps", errors.New("the budget is a time or a number of steps, but the file gives both"))
	}
	if own.Game != "" && game != "" && suggest.Fold(game) != own.Game {
		return Recipe{}, file.Fault("game", fmt.Errorf("this recipe is for %q, but the game is %s", own.Game, game))
	}
	own.Game = cmp.Or(own.Game, game)
	own.findFilesBeside(path)
	if own.Game, err = configs.ImpliedGame(own.Spec); err != nil {
		return Recipe{}, err
	}
	r, err := DefaultRecipe(own.Game)
	if err != nil {
		return Recipe{}, file.Fault("game", err)
	}
	if own.From = cmp.Or(driver, own.From); own.From != "" {
		if r, err = FineTuning(own.From, own.Spec); err != nil {
			return Recipe{}, cmp.Or(own.blamePart(file), file.Fault("from", err))
		}
	}
	if err := r.layOver(file); err != nil {
		return Recipe{}, err
	}
	if r.findFilesBeside(path); r.Season != "" {
		r.Circuits = own.Circuits
	}
	r.From = own.From
	return r, r.check(file)
}

// learningKeys are in every recipe that any release has stored.
var learningKeys = strings.Fields(`hidden races rollout minibatch epochs learning_rate final_learning_rate entropy final_entropy
	gamma lambda clip value_weight win_weight max_gradient_norm average`)

// layOver reads a file over a recipe. A file with all of the learningKeys is a whole recipe:
// what it leaves out is off, whatever the defaults have gained since it was written.
func (r *Recipe) layOver(file *yamlfile.File) error {
	if err := file.Decode(new(Recipe)); err != nil {
		return err
	}
	if len(lists.Keep(learningKeys, file.Has)) == len(learningKeys) {
		r.Optimiser, r.Critic, r.Encoding = "adam", nil, ""
		r.Blocks, r.AuxiliaryWeight, r.SkipSure, r.Explore, r.TagSmoothing, r.ReviveEvery = 0, 0, 0, 0, 0, 0
	}
	return file.Decode(r)
}

// check blames a file's lines for what is wrong with the recipe read from it.
func (r *Recipe) check(file *yamlfile.File) error {
	if err := file.Locate(r.Validate()); err != nil {
		return err
	}
	if _, err := env.Open(r.Spec); err != nil {
		if err := r.blamePart(file); err != nil {
			return err
		}
	}
	trial := *r
	if trial.isTrial = true; len(r.Stages) > 0 {
		_, err := trial.openStages(context.Background())
		return file.Locate(err)
	}
	if len(r.Score.Circuits)+len(r.Score.Rules) > 0 {
		if _, err := env.Open(r.Score.spec(r.Spec)); err != nil {
			return file.Fault("score", err)
		}
	}
	if len(r.League) == 0 {
		return nil
	}
	series, _, err := trial.open(context.Background())
	if err != nil {
		return file.Fault("from", err)
	}
	_, err = newLeague(&trial, series, nn.NewWeights(trial.shape(series)))
	return file.Locate(err)
}

// blamePart finds the key of a file for which its races cannot be opened. Each
// key is added to those before it, and the first to fail is to blame.
func (r *Recipe) blamePart(file *yamlfile.File) error {
	var spec env.Spec
	for field, value := range reflect.ValueOf(&spec).Elem().Fields() {
		value.Set(reflect.ValueOf(r.Spec).FieldByIndex(field.Index))
		if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); file.Line(key) > 0 && key != "game" {
			if _, err := env.Open(spec); err != nil {
				return file.Fault(key, err)
			}
		}
	}
	return nil
}

func (r *Recipe) findFilesBeside(path string) {
	// Joined to a folder such as exec:x or legend+2, a file's name would read as another kind of driver.
	if full, err := filepath.Abs(path); err == nil && strings.ContainsAny(filepath.Dir(path), ":+ ") {
		path = full
	}
	r.Score.Against, r.Score.FinalAgainst = drivername.Beside(path, r.Score.Against...), drivername.Beside(path, r.Score.FinalAgainst...)
	r.Circuits, r.Rules, r.Season = paths.Beside(path, r.Circuits...), paths.Beside(path, r.Rules...), paths.Beside(path, r.Season)[0]
	r.From = paths.Beside(path, r.From)[0]
	r.Score.Circuits, r.Score.Rules = paths.Beside(path, r.Score.Circuits...), paths.Beside(path, r.Score.Rules...)
	for i, stage := range r.Stages {
		var changes Recipe
		if stage.applyTo(&changes) == nil { // Validate reports any other
			changes.findFilesBeside(path)
			r.Stages[i] = stage.withValuesOf(&changes)
		}
	}
	for i := range r.League {
		f := &r.League[i]
		f.Against, f.Circuits, f.Rules = drivername.Beside(path, f.Against...), paths.Beside(path, f.Circuits...), paths.Beside(path, f.Rules...)
		f.Season = paths.Beside(path, f.Season)[0]
	}
}

// YAML returns the recipe as a file that [LoadRecipe] takes back.
func (r *Recipe) YAML() ([]byte, error) {
	written := *r
	if written.Steps > 0 || len(r.Stages) > 0 {
		written.Time = 0
	}
	written.Reward.Places = append([]float32{}, r.Reward.Places...)
	written.Score.Against, written.Score.FinalAgainst = append([]string{}, r.Score.Against...), append([]string{}, r.Score.FinalAgainst...)
	return yamlfile.Marshal(struct {
		Version int `json:"version"`
		Recipe
	}{yamlfile.Version, written})
}

// A Duration is written as in 90s, 5m or 1h30m. A bare number is seconds.
type Duration time.Duration

func (d Duration) String() string { return time.Duration(d).String() }

// MarshalText implements [encoding.TextMarshaler].
func (d Duration) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

var unitWord = regexp.MustCompile(`\s*(?:(s)ec(?:ond)?s?|(m)in(?:ute)?s?|(h)(?:ou)?rs?)|\s+`)

// UnmarshalText implements [encoding.TextUnmarshaler].
func (d *Duration) UnmarshalText(text []byte) error {
	short := unitWord.ReplaceAllString(strings.ToLower(string(text)), "$1$2$3")
	if strings.Trim(short, "0123456789.") == "" {
		short += "s"
	}
	parsed, err := time.ParseDuration(short)
	if err != nil {
		return fmt.Errorf("%q is not a time: write it as in 90s, 5m or 1h30m", text)
	}
	*d = Duration(parsed)
	return nil
}
