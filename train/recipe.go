package train

import (
	"cmp"
	"math"
	"runtime"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input/validate"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/nn/simd"
)

// A Recipe is all that decides a training run. docs/training.md gives each key's range.
type Recipe struct {
	// Spec says which races to train on. They take every combination of its lists in turn.
	env.Spec

	// From names a trained driver that the run starts as. Its network grows to Hidden, Blocks and Encoding without any change in its play.
	From string `json:"from,omitempty"`
	// League shares the races among fields of rivals. With none, all is self-play.
	League []Field `json:"league,omitempty"`
	// Drivers are your own, by the names that League and Score use for them. No file holds them: give them again to resume.
	Drivers map[string]Opener `json:"-"`
	// PastEvery is the updates between the snapshots that drive as [Past].
	PastEvery int `json:"past_every"`

	// The budget is Steps if that is not 0, and otherwise Time. Either is the
	// run's total, and the run ends with the update that reaches it.
	Time  Duration `json:"time"`
	Steps int64    `json:"steps"`

	Seed    uint64 `json:"seed"`    // of every RNG: the first weights, the races, the sampled actions and the shuffles
	Threads int    `json:"threads"` // 0 for all cores

	Hidden []int `json:"hidden"` // the width of each ReLU layer, which the policy and the value share
	Blocks int   `json:"blocks"` // the residual blocks after those layers, each as wide as the last
	// Where one of these three is 0, it grows with the threads.
	Races     int `json:"races"`     // the environments stepped at once, over all threads
	Rollout   int `json:"rollout"`   // the decisions collected for each update
	Minibatch int `json:"minibatch"` // the decisions in each step of the optimiser
	Epochs    int `json:"epochs"`    // the passes over each rollout

	// SkipSure is the share of the decisions at which the policy has no doubt that are played but not learned from.
	// It falls as the doubt grows. Those decisions count as Steps, and take no room in a Rollout.
	SkipSure float64 `json:"skip_sure,omitempty"`

	// Explore is the share of the decisions that are played and learned at a higher temperature, so that the policy tries actions that it has ruled out.
	Explore float64 `json:"explore,omitempty"`

	// Calibrate plays the likeliest actions, as a driver does, and learns only the chance of winning, from how the races end.
	Calibrate bool `json:"calibrate,omitempty"`

	// Teach plays the likeliest actions, and learns from search in place of PPO: from what other actions gain over those, on the same luck.
	Teach bool `json:"teach,omitempty"`

	// ReviveEvery, unless it is 0, is the updates between those that replace the hidden units that have stopped firing.
	ReviveEvery int `json:"revive_every,omitempty"`

	// Critic, unless empty, has the hidden layers of a second network, which corrects the value for the advantages.
	// Besides a seat's own features it sees its rivals' latest estimates, which tell of their hidden cards.
	Critic []int `json:"critic,omitempty"`

	// Precision is that of the factors in the hidden layers' products while training: float32, or bfloat16
	// where the CPU has it. Empty is the faster, or the stored run's. Weights and sums are always float32.
	Precision string `json:"precision,omitempty" file:"word"`

	// Optimiser is adam, or muon: that for the hidden matrices, and Adam for all else. Empty is adam.
	Optimiser string `json:"optimiser" file:"word"`
	// TagSmoothing is the share of a tag's gradient that also goes to each neighbour in its column, as from "owes 2" to "owes 3", and on from there.
	TagSmoothing float64 `json:"tag_smoothing,omitempty"`
	// LearningRate is the step size at the start. It falls on a cosine, over the budget, to FinalLearningRate.
	LearningRate      float64 `json:"learning_rate"`
	FinalLearningRate float64 `json:"final_learning_rate"`
	// Entropy is the coefficient of the entropy bonus, which keeps the policy exploring. It falls on a line to FinalEntropy.
	Entropy      float64 `json:"entropy"`
	FinalEntropy float64 `json:"final_entropy"`

	// Gamma is the discount from one decision of a seat to its next; 1 for none.
	Gamma float64 `json:"gamma"`
	// Lambda is GAE's λ: 0 takes the advantage from one TD error, with more bias, and 1 from the whole return, with more variance.
	Lambda float64 `json:"lambda"`
	// Clip is PPO's ε: the objective gains nothing from a probability ratio outside 1 ± ε.
	Clip float64 `json:"clip"`
	// ValueWeight is the coefficient of the value loss, which is half the squared error.
	ValueWeight float64 `json:"value_weight"`
	// WinWeight is the coefficient of an auxiliary loss: the cross-entropy of the predicted chance of winning.
	WinWeight float64 `json:"win_weight"`
	// AuxiliaryWeight, unless it is 0, gives the network outputs for the final place, the rounds to go and the
	// rounds lost to the winner, and is the coefficient of half their squared errors.
	AuxiliaryWeight float64 `json:"auxiliary_weight"`
	// MaxGradientNorm is the global L2 norm to which each gradient is clipped.
	MaxGradientNorm float64 `json:"max_gradient_norm"`
	// Average is the decay, at each update, of an exponential moving average of the weights.
	// Checkpoints hold that average, which plays better than the last weights.
	Average float64 `json:"average"`

	// Reward is what a seat is paid for its place, for each round and for distance.
	Reward env.Reward `json:"reward"`
	// Score is the evaluation during the run and after it.
	Score Scoring `json:"score"`

	// Stages are trained in turn, each from the weights of the one before. Their budgets take the place of Time and Steps.
	Stages []Stage `json:"stages,omitempty" file:"changes"`

	stage   int  // the index of the stage that this recipe is, if it is one
	isTrial bool // it is opened only to be checked, before anyone could give it Drivers
}

// Scoring says how a run is measured. It has no effect on what is learned.
type Scoring struct {
	// Every is the time between scores, each of which is followed by a save.
	Every Duration `json:"every"`
	// Against names the driver for all other seats in each match, or "alone".
	Against []string `json:"against"`
	Races   int      `json:"races"` // in each match; 0 for none
	// The same for the matches after the run.
	FinalAgainst []string `json:"final_against"`
	FinalRaces   int      `json:"final_races"`
	// These take the place of the recipe's own in all matches, so that a run can be scored where it does not train.
	Circuits []string `json:"circuits,omitempty"`
	Rules    []string `json:"rules,omitempty"`
}

// Validate returns a [*engine.FieldError] for the first figure that is out of range.
func (r *Recipe) Validate() error {
	var v validate.Report
	sized := r.sized()
	between := func(key string, value, low, high float64) {
		v.That(value >= low && value <= high, key, "%g is out of range: use %g to %g", value, low, high)
	}
	for i, cars := range r.Cars {
		v.Range(validate.Path("cars", i), cars, 1, engine.MaxCars)
	}
	v.Range("laps", r.Laps, 0, engine.MaxLaps)
	v.Range("max_rounds", r.MaxRounds, 0, 1_000_000)
	v.That(r.Steps >= 0, "steps", "%d is negative", r.Steps)
	v.That(r.Time > 0 || r.Steps > 0 || len(r.Stages) > 0, "time", "the run needs a time above 0, or a number of steps")
	v.Range("threads", r.Threads, 0, 1024)
	v.Count("hidden", len(r.Hidden), 1, nn.MaxLayers)
	for i, width := range r.Hidden {
		v.Range(validate.Path("hidden", i), width, 2, nn.MaxWidth)
	}
	v.Count("critic", len(r.Critic), 0, nn.MaxLayers)
	for i, width := range r.Critic {
		v.Range(validate.Path("critic", i), width, 2, nn.MaxWidth)
	}
	v.Range("blocks", r.Blocks, 0, nn.MaxBlocks)
	v.That(slices.Contains([]string{"", "adam", "muon"}, r.Optimiser), "optimiser", "%q is not one: use adam or muon", r.Optimiser)
	v.That(slices.Contains([]string{"", float32Name, bfloat16Name}, r.Precision), "precision", "%q is not one: use bfloat16 or float32", r.Precision)
	v.Range("races", sized.Races, 1, 1<<13)
	v.Range("rollout", sized.Rollout, 2, 1<<20)
	v.Range("minibatch", sized.Minibatch, 2, 1<<16)
	v.That(sized.Minibatch <= sized.Rollout, "minibatch", "%d is more than the rollout of %d", sized.Minibatch, sized.Rollout)
	v.Range("epochs", r.Epochs, 1, 100)
	between("explore", r.Explore, 0, 0.5)
	between("skip_sure", r.SkipSure, 0, 0.95)
	v.That(!r.Calibrate || r.WinWeight > 0, "calibrate", "this learns only the chance of winning, so win_weight must be above 0")
	v.That(!r.Calibrate || !r.Teach, "teach", "a run cannot also calibrate: give each a stage, and set the other key to false there")
	v.Range("revive_every", r.ReviveEvery, 0, 1_000_000)
	between("tag_smoothing", r.TagSmoothing, 0, 0.99)
	between("learning_rate", r.LearningRate, 1e-9, 1)
	between("final_learning_rate", r.FinalLearningRate, 0, 1)
	between("entropy", r.Entropy, 0, 10)
	between("final_entropy", r.FinalEntropy, 0, 10)
	between("gamma", r.Gamma, 0, 1)
	between("lambda", r.Lambda, 0, 1)
	between("clip", r.Clip, 0.001, 1)
	between("value_weight", r.ValueWeight, 0, 100)
	between("win_weight", r.WinWeight, 0, 100)
	between("auxiliary_weight", r.AuxiliaryWeight, 0, 100)
	between("max_gradient_norm", r.MaxGradientNorm, 0.001, 1000)
	between("average", r.Average, 0, 0.9999)
	v.Count("reward.places", len(r.Reward.Places), 0, engine.MaxCars)
	for i, pay := range r.Reward.Places {
		between(validate.Path("reward.places", i), float64(pay), -1000, 1000)
	}
	between("reward.round", float64(r.Reward.Round), -1000, 0)
	between("reward.distance", float64(r.Reward.Distance), 0, 1000)
	between("reward.beyond", float64(r.Reward.Beyond), 0, 1000)
	v.That(r.Score.Every > 0, "score.every", "must be a time above 0")
	v.Range("score.races", r.Score.Races, 0, 1_000_000)
	v.Range("score.final_races", r.Score.FinalRaces, 0, 1_000_000)
	r.refusePrograms(&v, "score.against", r.Score.Against)
	r.refusePrograms(&v, "score.final_against", r.Score.FinalAgainst)
	r.validateLeague(&v)
	if err := v.Err(); err != nil {
		return err
	}
	_, err := r.stageRecipes()
	return err
}

// shape is that of the recipe's network for a series.
func (r *Recipe) shape(series *env.Series) nn.Shape {
	shape := nn.ShapeFor(series.Encoding(), r.Hidden)
	if shape.Blocks = r.Blocks; r.AuxiliaryWeight > 0 {
		shape.Auxiliary = forecasts
	}
	return shape
}

// isPPO is false for a recipe that only calibrates, or that search teaches.
func (r *Recipe) isPPO() bool { return !r.Calibrate && !r.Teach }

// hasCritic is false where there are no advantages for one to correct.
func (r *Recipe) hasCritic() bool { return len(r.Critic) > 0 && r.isPPO() }

// skipSure is 0 where search teaches, as the sure decisions have the blunders.
func (r *Recipe) skipSure() float64 {
	if r.Teach {
		return 0
	}
	return r.SkipSure
}

const float32Name, bfloat16Name = "float32", "bfloat16"

// kernels are those that the recipe trains with on this CPU.
func (r *Recipe) kernels() simd.ISA {
	if r.Precision == float32Name {
		return simd.Best()
	}
	return simd.Training()
}

// precision is the one that the recipe states, or else the one that it gets.
func (r *Recipe) precision() string {
	if r.kernels() == simd.BF16 {
		return bfloat16Name
	}
	return cmp.Or(r.Precision, float32Name)
}

func (r *Recipe) threads() int { return cmp.Or(r.Threads, runtime.GOMAXPROCS(0)) }

// sized returns the recipe with the sizes that it leaves to the threads. Each thread
// then has as much to do between two barriers as either of two has.
func (r *Recipe) sized() Recipe {
	const (
		racesAThread, rowsAThread, stepsARollout = 32, 512, 4
		mostThreads                              = 16 // beyond which larger batches would leave too few steps of the optimiser
	)
	s, threads := *r, min(max(r.threads(), 2), mostThreads)
	s.Races = cmp.Or(r.Races, racesAThread*threads)
	s.Rollout = cmp.Or(r.Rollout, max(stepsARollout*rowsAThread*threads, r.Minibatch))
	s.Minibatch = cmp.Or(r.Minibatch, min(rowsAThread*threads, s.Rollout))
	return s
}

// workers is the threads that the recipe can keep busy.
func (r *Recipe) workers() int {
	const leastRows = 16
	s := r.sized()
	return max(1, min(s.threads(), s.Races/max(1, len(s.League)), s.Minibatch/leastRows))
}

// schedule returns the learning rate and the weight of entropy at a share of the budget.
func (r *Recipe) schedule(spent float64) (rate, entropy float64) {
	rate = r.FinalLearningRate + (r.LearningRate-r.FinalLearningRate)*(1+math.Cos(math.Pi*spent))/2
	return rate, r.Entropy + (r.FinalEntropy-r.Entropy)*spent
}
