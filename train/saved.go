package train

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/checkpoint"
	"github.com/pitwall-rl/pitwall/internal/fault"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/safetensors"
)

const stateFormat = "pitwall-run"

// A record is what a session keeps besides the trainer.
type record struct {
	Seconds      float64 `json:"seconds"`
	MetricsBytes int64   `json:"metrics_bytes"`
	EventsBytes  int64   `json:"events_bytes"`
	BestMerit    float64 `json:"best_merit"`
}

// savedRun is all that resuming needs besides the tensors.
type savedRun struct {
	record
	Fixed     map[string]json.RawMessage `json:"fixed"`
	Updates   int64                      `json:"updates"`
	Steps     int64                      `json:"steps"`
	AdamSteps int                        `json:"adam_steps"`
	Scaling   *scaling                   `json:"scaling"`
	Workers   []savedWorker              `json:"workers"`
}

type savedWorker struct {
	RNG     engine.RNG        `json:"rng,string"`
	Races   []json.RawMessage `json:"races"`   // by table
	Rollout *rollout          `json:"rollout"` // the open decisions
}

func (t *trainer) tensors() map[string]*nn.Weights {
	all := map[string]*nn.Weights{"weights.": t.weights, "average.": t.average, "adam.first.": t.adam.First, "adam.second.": t.adam.Second}
	for i, w := range t.league.past {
		all[fmt.Sprint("past.", i, ".")] = w
	}
	return all
}

// save stores the checkpoints, and last the state. A stop at any point leaves a
// state, if only that of the start, from which the run makes all that came after it again.
func (s *session) save(scores []Verdict) (err error) {
	if err := s.metrics.sync(&s.record); err != nil {
		return err
	}
	recipe, err := s.recipe.YAML()
	if err != nil {
		return err
	}
	c := checkpoint.Checkpoint{Game: s.recipe.Game, Encoding: s.series.Encoding().Name, Recipe: string(recipe), Steps: s.steps, Weights: s.policy()}
	if err := c.Save(s.folder.path(latestFile)); err != nil {
		return err
	}
	if merit(scores) >= s.BestMerit {
		s.BestMerit = merit(scores)
		if err := c.Save(s.folder.path(bestFile)); err != nil {
			return err
		}
	}
	return s.saveState()
}

func (s *session) saveState() (err error) {
	saved := savedRun{record: s.record, Updates: s.updates, Steps: s.steps, AdamSteps: s.adam.Steps, Scaling: s.scaling}
	if saved.Fixed, err = s.fixed(); err != nil {
		return err
	}
	for _, w := range s.workers {
		races := make([]json.RawMessage, len(w.tables))
		for i, t := range w.tables {
			if races[i], err = t.vec.Save(); err != nil {
				return err
			}
		}
		saved.Workers = append(saved.Workers, savedWorker{w.rng, races, w.rollout})
	}
	text, err := json.Marshal(saved)
	if err != nil {
		return err
	}
	file := safetensors.File{Metadata: map[string]string{"run": string(text)}, Tensors: map[string]safetensors.Tensor{}}
	for prefix, w := range s.tensors() {
		checkpoint.PutWeights(file, prefix, w)
	}
	return checkpoint.Write(s.folder.path(stateFile), stateFormat, file)
}

// restore takes the session to the folder's last save, if it has one.
func (s *session) restore() error {
	path := s.folder.path(stateFile)
	if !safefile.Exists(path) {
		if safefile.Exists(s.folder.path(latestFile)) {
			return fault.Inputf("%s cannot be resumed: it has a checkpoint but no %s; start it afresh with --force", s.folder.dir, stateFile)
		}
		return nil
	}
	file, err := checkpoint.Open(path, stateFormat)
	if err != nil {
		return err
	}
	if err := s.restoreFrom(file); err != nil {
		return fault.Inputf("%s cannot be resumed: %w", s.folder.dir, err)
	}
	return nil
}

func (s *session) restoreFrom(file safetensors.File) error {
	var saved savedRun
	if err := json.Unmarshal([]byte(file.Metadata["run"]), &saved); err != nil {
		return err
	}
	if err := s.checkUnchanged(saved.Fixed); err != nil {
		return err
	}
	for prefix, w := range s.tensors() {
		if err := checkpoint.GetWeights(file, prefix, w); err != nil {
			return err
		}
	}
	if width := len(s.scaling.Means); saved.Scaling == nil || len(saved.Scaling.Means) != width || len(saved.Scaling.Gains) != width {
		return errors.New("its scaling of the features is damaged")
	}
	*s.scaling = *saved.Scaling
	s.record, s.updates, s.steps, s.adam.Steps = saved.record, saved.Updates, saved.Steps, saved.AdamSteps
	if len(saved.Workers) != len(s.workers) {
		return s.startRaces() // those in progress belong to other threads
	}
	for i, w := range s.workers {
		if err := w.restore(saved.Workers[i]); err != nil {
			return err
		}
	}
	return nil
}

func (w *worker) restore(saved savedWorker) error {
	r, tagsEnd := saved.Rollout, int32(0)
	damaged := errors.New("its open decisions are damaged")
	if r == nil || len(saved.Races) != len(w.tables) || len(r.Features) != len(r.Decisions)*w.rollout.width {
		return damaged
	}
	for _, d := range r.Decisions {
		count := d.TagsEnd - tagsEnd
		if tagsEnd = d.TagsEnd; d.Choice < 0 || d.Choice >= count || int(count) > w.maxLegal || d.Next != stillOpen || uint(d.Seat) >= uint(len(w.rollout.open)) {
			return damaged
		}
	}
	if int(tagsEnd) != len(r.Tags) {
		return damaged
	}
	w.rng, w.rollout.Decisions, w.rollout.Features, w.rollout.Tags = saved.RNG, r.Decisions, r.Features, r.Tags
	w.rollout.relink()
	for i, t := range w.tables {
		if err := t.vec.Load(saved.Races[i], t.out); err != nil {
			return err
		}
	}
	return nil
}
