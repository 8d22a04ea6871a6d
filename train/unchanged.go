package train

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
)

const mayChange = "only the budget, the threads and the scoring may change"

// fixed returns the recipe's keys that a resumed run may not change. Circuits
// and rulesets go by their labels, wherever their files are.
func (s *session) fixed() (keys map[string]json.RawMessage, err error) {
	text, err := json.Marshal(s.recipe)
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(text, &keys); err != nil {
		return nil, err
	}
	for _, free := range []string{"time", "steps", "threads", "score", "season", "ignore_gravel", "from"} {
		delete(keys, free)
	}
	catalog := s.series.Catalog()
	for key, value := range map[string]any{
		"circuits": labels(catalog.Circuits()), "rules": labels(catalog.Rules()), "encoding": s.series.Encoding().Name,
		"league":        s.league.summary(),
		"score.against": append([]string{}, s.recipe.Score.Against...), // the columns of the metrics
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

// checkUnchanged reports how the session's recipe differs from that of the saved run.
func (s *session) checkUnchanged(saved map[string]json.RawMessage) error {
	fixed, err := s.fixed()
	if err != nil {
		return err
	}
	for _, key := range slices.Sorted(maps.Keys(saved)) {
		if was, is := string(saved[key]), cmp.Or(string(fixed[key]), "not set"); was != is {
			return fmt.Errorf("its %s was %s, and is now %s; %s", key, was, is, mayChange)
		}
	}
	// Contents are compared with the folder's own copies, read afresh, and not by a
	// stored digest, which any key that a later release adds to a ruleset would change.
	stored, err := LoadRecipe(s.folder.path(RecipeFile), s.recipe.Game)
	if err != nil {
		return err
	}
	series, err := env.Open(stored.spec())
	if err != nil {
		return err
	}
	switch was, is := series.Catalog(), s.series.Catalog(); {
	case !sameJSON(was.Circuits(), is.Circuits()):
		return fmt.Errorf("its circuits have changed; %s", mayChange)
	case !sameJSON(was.Rules(), is.Rules()):
		return fmt.Errorf("its rules or modules have changed; %s", mayChange)
	}
	return nil
}

func sameJSON(a, b []engine.Document) bool {
	first, _ := json.Marshal(a) // documents hold plain values
	second, _ := json.Marshal(b)
	return slices.Equal(first, second)
}
