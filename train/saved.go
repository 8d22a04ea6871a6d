package train

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/nn/checkpoint"
	"github.com/pitwall-rl/pitwall/internal/nn/safetensors"
	"github.com/pitwall-rl/pitwall/internal/safefile"
)

const (
	stateFormat = "pitwall-run"
	// stateVersion 2 keeps the run in tensors. Version 1 had it in the header, which safetensors limits to 100 MB.
	stateVersion = "2"
)

// A record is what a session keeps besides the trainer.
type record struct {
	Seconds      float64 `json:"seconds"`
	MetricsBytes int64   `json:"metrics_bytes"`
	BestMerit    float64 `json:"best_merit"`
}

// savedRun is the tensor "run", as JSON.
type savedRun struct {
	record
	Fixed       map[string]json.RawMessage `json:"fixed"`
	Copies      map[string]string          `json:"copies"` // the SHA-256 of each, by its file name; nil in version 1
	Rivals      []rival                    `json:"rivals"`
	FinalRivals []rival                    `json:"final_rivals"`
	Updates     int64                      `json:"updates"`
	Steps       int64                      `json:"steps"`
	AdamSteps   int                        `json:"adam_steps"`
	Scaling     *scaling                   `json:"scaling"`
	Workers     []savedWorker              `json:"workers"`
}

// A savedWorker of version 2 has its races and its rollout's features in tensors of their own.
type savedWorker struct {
	RNG     engine.RNG        `json:"rng,string"`
	Races   []json.RawMessage `json:"races,omitempty"` // by group
	Rollout *rollout          `json:"rollout"`         // the open decisions
}

func featuresTensor(worker int) string { return fmt.Sprint("workers.", worker, ".features") }

func racesTensor(worker, group int) string { return fmt.Sprint("workers.", worker, ".races.", group) }

func (t *trainer) tensors() map[string]*nn.Weights {
	all := map[string]*nn.Weights{"weights.": t.weights, "average.": t.average, "adam.first.": t.optimiser.First, "adam.second.": t.optimiser.Second}
	if c := t.critic; c != nil {
		all["critic."], all["critic.first."], all["critic.second."] = c.weights, c.optimiser.First, c.optimiser.Second
	}
	for i, w := range t.league.past {
		all[fmt.Sprint("past.", i, ".")] = w
	}
	return all
}

// A state is a trainer between two updates. It shares nothing that an update changes.
type state struct {
	run    savedRun
	file   safetensors.File
	policy *nn.Weights
}

func (t *trainer) state() (_ *state, err error) {
	run := savedRun{Updates: t.updates, Steps: t.steps, AdamSteps: t.optimiser.Steps, Scaling: t.scaling}
	file := safetensors.File{
		Metadata: map[string]string{"format": stateFormat, "version": stateVersion},
		Tensors:  map[string]safetensors.Tensor{}, Bytes: map[string][]byte{},
	}
	for prefix, w := range t.tensors() {
		checkpoint.PutWeights(file, prefix, w.Clone())
	}
	for i, w := range t.workers {
		for j, group := range w.groups {
			if file.Bytes[racesTensor(i, j)], err = group.vec.Save(); err != nil {
				return nil, err
			}
		}
		open := w.rollout
		file.Tensors[featuresTensor(i)] = safetensors.Tensor{Shape: []int{len(open.Features) / open.width, open.width}, Data: slices.Clone(open.Features)}
		run.Workers = append(run.Workers, savedWorker{RNG: w.rng, Rollout: &rollout{Decisions: slices.Clone(open.Decisions), Tags: slices.Clone(open.Tags), Forecasts: slices.Clone(open.Forecasts)}})
	}
	return &state{run, file, t.policy()}, nil
}

// save stores the checkpoints, and last the state. A stop at any point leaves a
// state, if only that of the start, from which the run makes all that came after it again.
func (s *session) save(now *state, scores []Verdict) (err error) {
	if s.MetricsBytes, err = s.metrics.sync(); err != nil {
		return err
	}
	recipe, err := s.recipe.YAML()
	if err != nil {
		return err
	}
	c := checkpoint.Checkpoint{Game: s.recipe.Game, Encoding: s.series.Encoding().Name, Recipe: string(recipe), Steps: now.run.Steps, Weights: now.policy, TrainedOn: s.trainedOn}
	if err := c.Save(s.folder.path(latestFile)); err != nil {
		return err
	}
	if merit(scores) >= s.BestMerit {
		s.BestMerit = merit(scores)
		if err := c.Save(s.folder.path(bestFile)); err != nil {
			return err
		}
	}
	if s.whole != nil {
		if err := s.whole.save(c, merit(scores) >= max(s.BestMerit, s.whole.bestMerit)); err != nil {
			return err
		}
	}
	if now.run.Updates == s.savedUpdates {
		return nil // a run that is stopped in its first update has the state of its start
	}
	s.savedUpdates = now.run.Updates
	return s.saveState(now)
}

func (s *session) saveState(now *state) (err error) {
	run := now.run
	run.record, run.Fixed, run.Copies, run.Rivals, run.FinalRivals = s.record, s.fixed, s.digests, s.judge.periodic, s.judge.final
	if now.file.Bytes["run"], err = json.Marshal(run); err != nil {
		return err
	}
	data, err := now.file.Encode()
	if err != nil {
		return err
	}
	return safefile.Write(s.folder.path(stateFile), data)
}

// readState reads a state of any version. Its size has no limit, since a recipe's has none but the machine's memory.
func readState(path string) (run savedRun, file safetensors.File, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return run, file, err
	}
	if file, err = safetensors.Decode(data); err != nil {
		return run, file, err
	}
	switch format, version := file.Metadata["format"], file.Metadata["version"]; {
	case format != stateFormat:
		return run, file, fmt.Errorf("it holds a %q, not a %q", format, stateFormat)
	case version == "1":
		err = run.decodeVersion1(file)
	case version == stateVersion:
		err = run.decode(file)
	default:
		err = fmt.Errorf("it has format version %q, and this release reads up to %s", version, stateVersion)
	}
	return run, file, err
}

func (r *savedRun) decode(file safetensors.File) error {
	if err := json.Unmarshal(file.Bytes["run"], r); err != nil {
		return err
	}
	for i := range r.Workers {
		w := &r.Workers[i]
		for group := 0; file.Bytes[racesTensor(i, group)] != nil; group++ {
			w.Races = append(w.Races, file.Bytes[racesTensor(i, group)])
		}
		if w.Rollout != nil {
			w.Rollout.Features = file.Tensors[featuresTensor(i)].Data
		}
	}
	return nil
}

// decodeVersion1 gives rivals that have a name but no copy.
func (r *savedRun) decodeVersion1(file safetensors.File) error {
	if err := json.Unmarshal([]byte(file.Metadata["run"]), r); err != nil {
		return err
	}
	var names []string
	err := json.Unmarshal(r.Fixed["score.against"], &names)
	delete(r.Fixed, "score.against")
	for _, name := range names {
		r.Rivals = append(r.Rivals, rival{Name: name})
	}
	return err
}

// restore takes the session to the folder's last save.
func (s *session) restore() error {
	path := s.folder.path(stateFile)
	saved, file, err := readState(path)
	if err != nil {
		return input.Errorf("%s cannot be read: %w", path, err)
	}
	if err := s.restoreFrom(&saved, file); err != nil {
		return input.Errorf("%s cannot be resumed: %w", s.folder.dir, err)
	}
	return nil
}

func (s *session) restoreFrom(saved *savedRun, file safetensors.File) error {
	if width := len(s.scaling.Means); saved.Scaling == nil || len(saved.Scaling.Means) != len(saved.Scaling.Gains) || len(saved.Scaling.Means) != width {
		return cmp.Or(s.checkKeys(saved), errors.New("its scaling of the features is damaged"))
	}
	if err := s.checkUnchanged(saved); err != nil {
		return err
	}
	s.judge.keepNames(saved)
	for prefix, w := range s.tensors() {
		if err := checkpoint.GetWeights(file, prefix, w); err != nil {
			return err
		}
	}
	*s.scaling = *saved.Scaling
	s.record, s.updates, s.steps, s.optimiser.Steps = saved.record, saved.Updates, saved.Steps, saved.AdamSteps
	if s.critic != nil {
		s.critic.optimiser.Steps = saved.AdamSteps
	}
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
	r, tagsEnd, features := saved.Rollout, int32(0), 0
	damaged := errors.New("its open decisions are damaged")
	if r == nil || len(saved.Races) != len(w.groups) {
		return damaged
	}
	for _, d := range r.Decisions {
		count := d.TagsEnd - tagsEnd
		fits := count == 0
		if !d.Skipped {
			fits, features = d.Choice >= 0 && d.Choice < count && int(count) <= w.maxLegal, features+w.rollout.width
		}
		if tagsEnd = d.TagsEnd; !fits || d.Next != stillOpen || uint(d.Seat) >= uint(len(w.rollout.open)) {
			return damaged
		}
	}
	if int(tagsEnd) != len(r.Tags) || features != len(r.Features) || w.rollout.hasForecasts && len(r.Forecasts) != len(r.Decisions) {
		return damaged
	}
	w.rng, w.rollout.Tags, w.rollout.Forecasts = saved.RNG, r.Tags, r.Forecasts
	w.rollout.Decisions, w.rollout.Features = append(w.rollout.Decisions[:0], r.Decisions...), append(w.rollout.Features[:0], r.Features...)
	w.rollout.relink()
	for i, t := range w.groups {
		if err := t.vec.Load(saved.Races[i], t.out); err != nil {
			return err
		}
	}
	return nil
}
