package train

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/agents/policy"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
)

const mayChange = "only the budget, the threads, the precision and the scoring may change"

// fixedKeys returns the recipe's keys that a resumed run may not change. Circuits
// and rulesets go by their labels, wherever their files are.
func (s *session) fixedKeys() (keys map[string]json.RawMessage, err error) {
	recipe := *s.recipe
	recipe.Reward.Places = append([]float32{}, recipe.Reward.Places...) // as the stored recipe has them
	text, err := json.Marshal(recipe)
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(text, &keys); err != nil {
		return nil, err
	}
	for _, free := range []string{"time", "steps", "threads", "precision", "score", "season", "ignore_gravel", "from"} {
		delete(keys, free)
	}
	var scoredOn []string
	if away := s.judge.series.Catalog(); s.judge.series != s.series {
		scoredOn = slices.Concat(labels(away.Circuits()), labels(away.Rules()))
	}
	catalog := s.series.Catalog()
	for key, value := range map[string]any{
		"circuits": labels(catalog.Circuits()), "rules": labels(catalog.Rules()), "encoding": s.series.Encoding().Name,
		"league": s.league.summary(), "optimiser": cmp.Or(s.recipe.Optimiser, "adam"), "score.circuits and score.rules": scoredOn,
		"critic": append([]int{}, s.recipe.Critic...), "use of Reward.Extra": s.recipe.Reward.Extra != nil,
	} {
		if keys[key], err = json.Marshal(value); err != nil {
			return nil, err
		}
	}
	return keys, nil
}

func labels(docs []engine.Document) (names []string) {
	const most = 8
	for _, doc := range docs[:min(len(docs), most)] {
		names = append(names, doc.Label())
	}
	if len(docs) > most {
		names = append(names, fmt.Sprintf("and %d more, up to %s", len(docs)-most, docs[len(docs)-1].Label()))
	}
	return names
}

// checkUnchanged reports how the session's recipe, or the folder's files, differ from those of the saved run.
func (s *session) checkUnchanged(saved *savedRun) error {
	if err := cmp.Or(s.checkKeys(saved), s.checkRivals(saved.Rivals)); err != nil {
		return err
	}
	// The recipe's files are compared with the folder's copies, read afresh, so
	// that a key that a later release adds to a ruleset is no difference.
	stored, err := LoadRecipe(s.folder.path(RecipeFile), s.recipe.Game)
	if err != nil {
		return err
	}
	for key, module := range stored.modules() {
		// The saved keys leave out a module that was not set, and the file may have gained it.
		if err := json.Unmarshal([]byte(cmp.Or(string(saved.Fixed[key]), "null")), module); err != nil {
			return err
		}
	}
	series, err := env.Open(stored.Spec)
	if err != nil {
		return err
	}
	stored.Score = Scoring{Circuits: stored.Score.Circuits, Rules: stored.Score.Rules}
	kept, err := copiesOf(&stored, series.WithContext(s.series.Context()))
	if err != nil {
		return err
	}
	if err := s.checkUnedited(saved, kept); err != nil {
		return err
	}
	switch was, is := series.Catalog(), s.series.Catalog(); {
	case !sameJSON(was.Circuits(), is.Circuits()):
		return fmt.Errorf("its circuits have changed; %s", mayChange)
	case !sameJSON(was.Rules(), is.Rules()):
		return fmt.Errorf("its rules or modules have changed; %s", mayChange)
	}
	return s.adopt(kept)
}

// modules points to the recipe's, by their keys.
func (r *Recipe) modules() map[string]any {
	return map[string]any{"garage": &r.Garage, "expansions": &r.Expansions, "draft": &r.Draft, "weather": &r.Weather}
}

// laterKeys are what a run that was saved before these keys existed has for them.
var laterKeys = map[string]json.RawMessage{
	"optimiser": []byte(`"adam"`), "blocks": []byte("0"), "auxiliary_weight": []byte("0"), "critic": []byte("[]"),
	"score.circuits and score.rules": []byte("null"), "use of Reward.Extra": []byte("false"),
}

func (s *session) checkKeys(saved *savedRun) error {
	fixed := maps.Clone(laterKeys)
	maps.Copy(fixed, saved.Fixed)
	// Some keys are left out while they are 0. A module that was not set is judged by its effect on the rules.
	either := maps.Clone(s.fixed)
	for module := range s.recipe.modules() {
		delete(either, module)
	}
	maps.Copy(either, fixed)
	for _, key := range slices.Sorted(maps.Keys(either)) {
		if was, is := cmp.Or(string(fixed[key]), "not set"), cmp.Or(string(s.fixed[key]), "not set"); was != is {
			return fmt.Errorf("its %s was %s, and is now %s; %s", key, was, is, mayChange)
		}
	}
	return nil
}

// checkRivals keeps the columns of the metrics to one meaning. A file may have moved, but not changed.
func (s *session) checkRivals(saved []rival) error {
	same := func(was, is rival) bool {
		if was.Stored != "" {
			return was.Stored == is.Stored
		}
		// Version 1 kept only the name. If that leads nowhere, the file has moved, and the user says where to.
		if _, err := agents.Open(s.series, was.Name); err != nil && !isAlone(was.Name) {
			return is.Stored != is.Name
		}
		stored, err := newCopies(s.recipe, s.series).keepRival(was.Name)
		return err == nil && stored == is.Stored
	}
	if slices.EqualFunc(saved, s.judge.periodic, same) {
		return nil
	}
	if was, is := namesOf(saved), namesOf(s.judge.periodic); !slices.Equal(was, is) {
		return fmt.Errorf("its score.against was %q, and is now %q; those are the columns of its metrics", was, is)
	}
	return errors.New("a file in its score.against has changed; those are the columns of its metrics")
}

// checkUnedited reports a copy in the folder that is not what the run has trained with.
func (s *session) checkUnedited(saved *savedRun, kept *copies) error {
	edited := func(name string) error {
		return fmt.Errorf("%s is not as the run left it: undo the change, or train on it in a new folder with --from", s.folder.path(name))
	}
	for _, name := range slices.Sorted(maps.Keys(saved.Copies)) {
		file, ok := kept.files[name]
		if !ok || !sameFile(file.source, s.folder.path(name)) {
			return edited(RecipeFile)
		}
		// Either will do: a comment changes only the first, and a later release may change only the second.
		onDisk, _ := os.ReadFile(file.source) // it has just been loaded
		if digest(onDisk) != saved.Copies[name] && digest(file.data) != saved.Copies[name] {
			return edited(name)
		}
	}
	if saved.Copies != nil {
		return nil
	}
	// Version 1 has no digests. A copy that is newer than the last save may have been edited, or only moved with its folder.
	for _, name := range slices.Sorted(maps.Keys(kept.files)) {
		if filepath.Ext(name) != ".yaml" || !s.folder.modified(name).After(s.folder.modified(stateFile)) {
			continue
		}
		if same, err := s.racesAsReleased(saved.Scaling); err != nil || same {
			return err
		}
		return edited(name)
	}
	return nil
}

// racesAsReleased reports whether the session's races are those on which the first release measured a scaling.
func (s *session) racesAsReleased(saved *scaling) (bool, error) {
	series, err := s.series.Uncorrected()
	if err != nil {
		return false, err
	}
	measured, err := newScaling(series, nil, s.recipe.Seed)
	return err == nil && measured.isNear(saved), err
}

// adopt makes the folder's copies the session's, if the recipe's files are the same as those.
func (s *session) adopt(kept *copies) error {
	if s.recipe.From != "" && kept.recipe.From == "" {
		return fmt.Errorf("it did not start from %s; %s", s.recipe.From, mayChange)
	}
	for _, name := range slices.Sorted(maps.Keys(kept.files)) {
		if is, ok := s.copies.files[name]; ok && !bytes.Equal(is.data, kept.files[name].data) {
			return fmt.Errorf("%s differs from the run's %s; %s", cmp.Or(is.source, policy.Champion), name, mayChange)
		}
	}
	s.digests = map[string]string{}
	for name := range kept.files {
		onDisk, err := os.ReadFile(s.folder.path(name))
		if err != nil {
			return err
		}
		s.digests[name] = digest(onDisk)
	}
	// Only the rivals that it is scored against remain to be written.
	maps.DeleteFunc(s.copies.files, func(_ string, file copied) bool { return !file.isRival })
	now, was := &s.copies.recipe, &kept.recipe
	now.Circuits, now.Rules, now.Season, now.From, now.League = was.Circuits, was.Rules, was.Season, was.From, was.League
	now.Score.Circuits, now.Score.Rules = was.Score.Circuits, was.Score.Rules
	return nil
}

func sameJSON(a, b []engine.Document) bool {
	first, _ := json.Marshal(a) // documents hold plain values
	second, _ := json.Marshal(b)
	return slices.Equal(first, second)
}
