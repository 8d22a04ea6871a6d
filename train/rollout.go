package train

import (
	"math"
	"slices"

	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/nn/simd"
)

// What follows a decision, besides the index of its seat's next one.
const (
	stillOpen = -1 // the seat has yet to decide again
	raceEnded = -2
	raceCut   = -3 // the cap on rounds hid what came of it
	raceWon   = -4
)

// winLambda is the λ of the targets for the chance of winning. Even so near 1 the errors of later
// estimates add up over a race, so a run that calibrates uses 1.
const winLambda = 0.95

// A decision is one sample. Its tags, and a rollout's, are part of the saved run.
type decision struct {
	Choice    int32   `json:"choice"`
	LogChance float32 `json:"log_chance"`
	Value     float32 `json:"value"`
	Win       float32 `json:"win"`    // the estimate of its chance
	Reward    float32 `json:"reward"` // all that the seat got before its next decision
	Next      int32   `json:"next"`
	Seat      int32   `json:"seat"`     // its row in the Vec times the rollout's seats, plus the seat
	TagsEnd   int32   `json:"tags_end"` // where the next decision's tags begin
	// Skipped marks one that only links its trajectory. It has no features or tags, and nothing learns from it.
	Skipped bool `json:"skipped,omitempty"`
	// Explored marks one that was played by [nn.Exploring]. Stray is then the share of its advantage that is not the
	// policy's to expect, since the policy plays that action less often: Retrace's 1 - min(1, π/μ).
	Explored  bool    `json:"explored,omitempty"`
	Stray     float32 `json:"stray,omitempty"`
	features  int     // where its own begin
	advantage float32
	winTarget float32
}

// expected is the part of the advantage that corrects the value, and those before it.
func (d *decision) expected() float32 { return (1 - d.Stray) * d.advantage }

// A rollout is one worker's decisions, in the order made. Each seat has a
// trajectory of its own, linked by Next.
type rollout struct {
	Decisions []decision      `json:"decisions"`
	Features  []float32       `json:"features,omitempty"`
	Tags      []encoding.Tags `json:"tags"`
	Forecasts []forecast      `json:"forecasts,omitempty"` // one for each decision, if hasForecasts

	hasForecasts bool
	winLambda    float32
	width        int     // features in an observation
	seats        int     // for each race
	open         []int32 // by seat, the decision that awaits its outcome, or stillOpen for none
}

func newRollout(races, seats, width int) *rollout {
	r := &rollout{winLambda: winLambda, width: width, seats: seats, open: make([]int32, races*seats)}
	r.relink()
	return r
}

// reserve makes room for so many new decisions, beside the open ones. Growing by
// appending would need the features twice over, and they are most of a run's memory.
func (r *rollout) reserve(decisions int) {
	r.Decisions, r.Features = slices.Grow(r.Decisions, decisions+len(r.open)), slices.Grow(r.Features, (decisions+len(r.open))*r.width)
}

// relink finds the open decisions of a rollout that has no others.
func (r *rollout) relink() {
	for seat := range r.open {
		r.open[seat] = stillOpen
	}
	features := 0
	for i := range r.Decisions {
		d := &r.Decisions[i]
		if r.open[d.Seat], d.features = int32(i), features; !d.Skipped {
			features += r.width
		}
	}
}

func (r *rollout) observation(i int) (features []float32, tags []encoding.Tags) {
	first, end := r.actions(i)
	return r.Features[r.Decisions[i].features:][:r.width], r.Tags[first:end]
}

// actions returns where a decision's legal actions lie among the Tags.
func (r *rollout) actions(i int) (first, end int32) {
	if i > 0 {
		first = r.Decisions[i-1].TagsEnd
	}
	return first, r.Decisions[i].TagsEnd
}

// add records a decision, which is the next state of its seat's last.
func (r *rollout) add(d decision, features []float32, tags []encoding.Tags) {
	if d.features = len(r.Features); !d.Skipped {
		r.Features, r.Tags = append(r.Features, features...), append(r.Tags, tags...)
	}
	d.Next, d.TagsEnd = stillOpen, int32(len(r.Tags))
	index := int32(len(r.Decisions))
	r.Decisions = append(r.Decisions, d)
	r.close(int(d.Seat), index)
	r.open[d.Seat] = index
}

func (r *rollout) reward(seat int, amount float32) {
	if i := r.open[seat]; i >= 0 {
		r.Decisions[i].Reward += amount
	}
}

func (r *rollout) close(seat int, next int32) {
	if i := r.open[seat]; i >= 0 {
		r.Decisions[i].Next, r.open[seat] = next, stillOpen
	}
}

// estimateAdvantages runs GAE along each trajectory, and appends the decisions
// that can be learned from to usable. One that is open or cut is not among them:
// it only lends its value to the one before.
func (r *rollout) estimateAdvantages(usable []int32, gamma, lambda float32) []int32 {
	for i := len(r.Decisions) - 1; i >= 0; i-- {
		d := &r.Decisions[i]
		if r.hasForecasts && d.Next >= 0 {
			r.Forecasts[i].follow(&r.Forecasts[d.Next])
		} else if r.hasForecasts && (d.Next == stillOpen || d.Next == raceCut) {
			r.Forecasts[i].targets = r.Forecasts[i].Outputs
		}
		switch d.Next {
		case stillOpen, raceCut:
			d.advantage, d.winTarget = 0, d.Win
			continue
		case raceEnded:
			d.advantage, d.winTarget = d.Reward-d.Value, 0
		case raceWon:
			d.advantage, d.winTarget = d.Reward-d.Value, 1
		default:
			next := &r.Decisions[d.Next]
			d.advantage = d.Reward + gamma*(next.Value+lambda*next.expected()) - d.Value
			d.winTarget = next.Win + r.winLambda*(next.winTarget-next.Win)
		}
		if !d.Skipped {
			usable = append(usable, int32(i))
		}
	}
	return usable
}

// A normaliser gives advantages a mean of 0 and a deviation of 1.
type normaliser struct{ mean, scale float32 }

func (r *rollout) normaliserOf(usable []int32) normaliser {
	var sum, squares float64
	for _, i := range usable {
		a := float64(r.Decisions[i].advantage)
		sum, squares = sum+a, squares+a*a
	}
	n := float64(len(usable))
	mean := sum / n
	return normaliser{float32(mean), float32(1 / (math.Sqrt(max(0, squares/n-mean*mean)) + 1e-6))}
}

// prefetch asks for what the next picks will need, which lies all over memory: a decision well
// ahead, and the observation of a nearer one, to which its own decision leads.
func (r *rollout) prefetch(picks []int32) {
	const near, far = 6, 12
	if len(picks) > far {
		simd.Prefetch(r.Decisions[max(0, picks[far]-1) : picks[far]+1])
		features, tags := r.observation(int(picks[near]))
		simd.Prefetch(features)
		simd.Prefetch(tags)
	}
}

// put copies a decision's observation into a row of a learner's batch.
func (r *rollout) put(l *nn.Learner, row, i int) {
	features, tags := r.observation(i)
	l.SetFeatures(row, features[:l.Inputs]) // the rest are the critic's
	if l.SetTags(row, tags); r.hasForecasts {
		copy(l.AuxiliaryTargets[row*forecasts:], r.Forecasts[i].targets[:])
	}
}

// target is what PPO learns from a decision.
func (d *decision) target(n normaliser, winWeight float32) nn.Target {
	return nn.Target{
		Choice: d.Choice, LogChance: d.LogChance, Advantage: (d.advantage - n.mean) * n.scale, Return: d.Value + d.expected(),
		Win: d.winTarget, WinWeight: winWeight, Explored: d.Explored,
	}
}

// clear drops every decision, the open ones too.
func (r *rollout) clear() {
	r.Decisions, r.Features, r.Tags, r.Forecasts = r.Decisions[:0], r.Features[:0], r.Tags[:0], r.Forecasts[:0]
	r.relink()
}

// carryOver drops all but the open decisions, which the next rollout completes.
func (r *rollout) carryOver() {
	kept, featuresKept, tagsKept, first := 0, 0, 0, int32(0)
	for i, d := range r.Decisions {
		tags := r.Tags[first:d.TagsEnd]
		if first = d.TagsEnd; d.Next != stillOpen {
			continue
		}
		if !d.Skipped {
			featuresKept += copy(r.Features[featuresKept:], r.Features[d.features:][:r.width])
		}
		tagsKept += copy(r.Tags[tagsKept:], tags)
		d.TagsEnd = int32(tagsKept)
		if r.Decisions[kept] = d; r.hasForecasts {
			r.Forecasts[kept] = r.Forecasts[i]
		}
		kept++
	}
	r.Decisions, r.Features, r.Tags = r.Decisions[:kept], r.Features[:featuresKept], r.Tags[:tagsKept]
	r.Forecasts = r.Forecasts[:min(kept, len(r.Forecasts))]
	r.relink()
}
