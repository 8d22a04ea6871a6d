package train

import (
	"slices"

	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/parallel/memory"
)

// A footprint is an estimate of the memory that a recipe needs, in bytes, by the key that decides each part.
type footprint struct{ hidden, races, rollout, minibatch uint64 }

// dimensions are the sizes, in bytes, that footprints are sums of.
type dimensions struct{ weights, matrix, features, activations, outputs, legal, seats uint64 }

const (
	floatBytes = 4
	// typicalLegal is above the mean number of legal actions under any rules that ship.
	typicalLegal = 24
)

func dimensionsOf(r *Recipe, series *env.Series) dimensions {
	shape := r.shape(series)
	d := dimensions{
		features: floatBytes * uint64(shape.Inputs), outputs: floatBytes * uint64(shape.Outputs()),
		legal: uint64(series.Catalog().MaxLegal()), seats: uint64(series.Seats()),
	}
	layers := shape.Layers()
	if r.hasCritic() {
		layers = append(layers, r.criticShape(shape.Inputs).Layers()...)
		d.features, d.activations = d.features+floatBytes*criticInputs, d.activations+d.features
	}
	for _, l := range layers {
		d.weights += floatBytes * uint64(l.Inputs*l.Outputs)
		if l.Kind != nn.Head {
			d.matrix = max(d.matrix, floatBytes*uint64(l.Inputs*l.Outputs))
			d.activations += floatBytes * uint64(l.Outputs)
		}
		if l.Norm {
			d.activations += floatBytes * uint64(l.Inputs)
		}
	}
	return d
}

// linkBytes is a decision without its observation.
const linkBytes = 96

// decision is one sample in a rollout. Its tags grow by appending, which needs room for two copies.
func (d dimensions) decision() uint64 { return d.features + linkBytes + 2*8*typicalLegal }

// trainerFootprint is that of one trainer on so many threads.
func trainerFootprint(r *Recipe, d dimensions, workers int) footprint {
	const (
		// The weights, their average, Adam's two moments and three snapshots.
		sets = 7
		// An action's tags, logit and chance, or their gradients.
		actionBytes = 32
		raceBytes   = 8 << 10
		lessonBytes = 8
	)
	skipped := uint64(2 * linkBytes * r.skipSure() / (1 - r.skipSure()))
	f := footprint{
		hidden:    d.weights*uint64(sets+workers) + d.matrix*uint64(workers), // each worker has a gradient, and room to pack a matrix
		races:     uint64(r.Races) * (raceBytes + 3*d.features + d.activations + d.legal*actionBytes + (d.seats+1)*d.decision()),
		rollout:   uint64(r.Rollout) * (d.decision() + skipped),
		minibatch: uint64(r.Minibatch) * (d.features + 3*d.activations + d.legal*actionBytes),
	}
	if r.Teach {
		f.hidden += 2 * d.weights
		f.rollout += uint64(r.Rollout) * 2 * lessonBytes * typicalLegal
	}
	return f
}

// runFootprint adds a save, which holds the state twice: as tensors, and as the file's bytes.
func runFootprint(r *Recipe, series *env.Series) footprint {
	const savedSets, savedRaceBytes = 8, 8 << 10
	r = new(r.sized())
	d := dimensionsOf(r, series)
	f := trainerFootprint(r, d, r.workers())
	f.hidden += 2 * savedSets * d.weights
	f.races += 2 * uint64(r.Races) * (savedRaceBytes + d.seats*d.decision())
	return f
}

// benchFootprint is that of the five trainers and two stock learners that [Measure] keeps at once.
func benchFootprint(r *Recipe, series *env.Series) footprint {
	const singles, stockLearners = 4, 2
	// Stock gorgonia keeps a value and a gradient for every op, and a dense matrix of each row's tags.
	const stockSets, stockActivations, stockActions = 8, 16, 3 * 64
	single := *r
	single.Threads = 1
	single = single.sized()
	d := dimensionsOf(r, series)
	one, all := trainerFootprint(&single, d, 1), trainerFootprint(new(r.sized()), d, r.workers())
	stock := uint64(single.Minibatch) * (stockLearners*(2*d.features+stockActivations*d.activations) + stockActions*d.outputs)
	return footprint{
		hidden: all.hidden + singles*one.hidden + d.weights*stockLearners*stockSets, races: all.races + singles*one.races,
		rollout: all.rollout + singles*one.rollout, minibatch: all.minibatch + singles*one.minibatch + stock,
	}
}

// total has room for the garbage collector to work in, and for the rest of the program.
func (f footprint) total() uint64 { return (f.hidden+f.races+f.rollout+f.minibatch)/4*5 + 100e6 }

// fit refuses a footprint that is over a limit, and names the key to lower.
func (f footprint) fit(limit memory.Limit) error {
	if f.total() <= limit.Bytes {
		return nil
	}
	parts := []uint64{f.hidden, f.races, f.rollout, f.minibatch}
	key := []string{"hidden", "races", "rollout", "minibatch"}[slices.Index(parts, slices.Max(parts))]
	return input.Errorf("this recipe needs up to %s of memory, and %s leaves %s: lower %s, which takes the most",
		memory.Size(f.total()), limit.Cause, memory.Size(limit.Bytes), key)
}
