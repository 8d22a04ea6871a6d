package simd

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestATaggerMatchesPlainLoops(t *testing.T) {
	for _, isa := range []ISA{Go, Training()} {
		for _, tags := range [][columns]int{{127, 0, 63, 64, 1, 65, 3, 100}, {255, 0, 64, 65, 1, 128, 3, 200}, {0, 5}} {
			const first = 2
			tagger, rng := isa.NewTagger(tags, first), rand.New(rand.NewPCG(1, 2))
			for _, count := range []int{1, 2, 9, 16, 17, 40, 2000} {
				actions, keyOf, holders := make([]uint64, count), map[int32]uint16{}, map[int32]int{}
				for i := range actions {
					before := first - 1
					for column, n := range tags {
						tag := rng.IntN(n + 1)
						if column == 6 {
							tag = n // which every action has
						}
						if number := int32(before + tag); tag > 0 {
							actions[i], keyOf[number] = actions[i]|uint64(tag)<<(8*column), uint16(column<<8+tag)
							holders[number]++
						}
						before += n
					}
				}
				if isa == BF16 && slices.Max(tags[:]) <= mostSpanned {
					maps.DeleteFunc(keyOf, func(number int32, _ uint16) bool { return holders[number] == count })
				}
				checkTagger(t, fmt.Sprint(isa, tags, count), tagger, actions, keyOf, rng)
			}
		}
	}
}

// checkTagger wants the tags of keyOf listed, which has them by number.
func checkTagger(t *testing.T, what string, tagger *Tagger, actions []uint64, keyOf map[int32]uint16, rng *rand.Rand) {
	t.Helper()
	numbers, listed := make([]int32, len(keyOf)+2*TagSlack), make([]uint16, len(keyOf)+2*TagSlack)
	n := tagger.List(numbers, listed, actions)
	want := slices.Sorted(maps.Keys(keyOf))
	if !slices.Equal(slices.Sorted(slices.Values(numbers[:n])), want) || slices.Max(numbers[n+TagSlack:]) != 0 || slices.Max(listed[n+TagSlack:]) != 0 {
		t.Fatalf("%s: listed %d of %v, want %v", what, n, numbers, want)
	}
	byTag, byAction := guarded(t, rng, n), guarded(t, rng, len(actions))
	wantByAction, wantByTag := make([]float32, len(actions)), make([]float32, n)
	for i, action := range actions {
		for j, number := range numbers[:n] {
			if key := keyOf[number]; uint8(action>>(key>>8*8)) == uint8(key) {
				wantByAction[i], wantByTag[j] = wantByAction[i]+byTag[j], wantByTag[j]+byAction[i]
			}
		}
	}
	gotByAction, gotByTag := guarded(t, rng, len(actions)), guarded(t, rng, n)
	tagger.SumByAction(gotByAction, actions, listed[:n], byTag)
	wantClose(t, what+": SumByAction", gotByAction, wantByAction, 1e-5)
	tagger.SumByTag(gotByTag, listed[:n], actions, byAction)
	wantClose(t, what+": SumByTag", gotByTag, wantByTag, 1e-5)
}
