package search

import "github.com/pitwall-rl/pitwall/engine"

// faces is the strata of one of the seat's draws: those of a die.
const faces = 6

// evenSeed returns the seed of a world. Most of a rollout's noise is the seat's own next cards or dice, so its first four draws are
// stratified: in every 6 worlds each falls once in each sixth, and in every 36 two dice show all their throws. Any one world is still a fair redraw.
func evenSeed(seed uint64, seat, world int) uint64 {
	var wanted [4]int
	for i := 0; i < len(wanted); i += 2 {
		order, rng := [faces]int{0, 1, 2, 3, 4, 5}, engine.RNG(engine.Derive(seed, "order", uint64(world/faces*len(wanted)+i)))
		engine.Shuffle(&rng, order[:])
		shift := int(engine.Derive(seed, "shift", uint64(i)) % faces)
		wanted[i], wanted[i+1] = order[world%faces], (order[world%faces]+world/faces+shift)%faces
	}
	for tries := engine.RNG(engine.Derive(seed, "redraw", uint64(world))); ; {
		tried, met := tries.Uint64(), 0
		// Both engines derive a seat's luck so.
		for luck := engine.RNG(engine.Derive(tried, "seat", uint64(seat))); met < len(wanted) && luck.IntN(faces) == wanted[met]; {
			met++
		}
		if met == len(wanted) {
			return tried
		}
	}
}
