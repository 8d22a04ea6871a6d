package simd

// The kernels here need [BF16], whose CPUs can also permute and compress bytes. They work on actions, each a word
// of eight tags: a byte for each column, 0 for none. A tag's key is its column times 256, plus its byte.

// A TagLister finds the distinct tags of some actions.
type TagLister struct{ spans []span }

// A span is 64 of a column's tags, which the assembly holds as a set of bits.
type span struct {
	set         int32 // its offset among the sets, in bytes
	number, key int32 // of its first tag
}

// tagArgs describes actions and their listed tags to the assembly.
type tagArgs struct {
	actions            *uint64
	keys               *uint16
	numbers            *int32
	byAction, byTag    *float32
	bias               *float32
	spans              *span
	order              *[64]uint8
	actionCount, count int // the second of spans, or of listed tags
}

// TagSlack is how far past its results List may write, and how far past their keys the other kernels may read.
const TagSlack = 32

// byColumn takes the first four columns of sixteen actions.
var ascending, byColumn = func() (ascending, byColumn [64]uint8) {
	for i := range uint8(64) {
		ascending[i], byColumn[i] = i, i%16*8+i/16
	}
	return ascending, byColumn
}()

// NewTagLister numbers the tags column by column, starting from first, given how many each column has.
func NewTagLister(tags [8]int, first int) *TagLister {
	l := new(TagLister)
	for column, n := range tags {
		for before := 0; before < max(n, 1); before += 64 {
			l.spans = append(l.spans, span{int32(before + 8*column), int32(first + before), int32(column<<8 + before + 1)})
		}
		first += n
	}
	return l
}

// List writes the numbers and the keys of some actions' tags, rising and each once, and returns how many there are.
func (l *TagLister) List(numbers []int32, keys []uint16, actions []uint64) int {
	return listTagsBF16(&tagArgs{numbers: &numbers[0], keys: &keys[0], actions: &actions[0], actionCount: len(actions), spans: &l.spans[0], count: len(l.spans), order: &ascending})
}

// SumByAction sets each action's entry of sums to the sum over its tags, of which the
// ith listed is worth byTag[i] + bias[numbers[i]]. There must be a listed tag.
func SumByAction(sums []float32, actions []uint64, keys []uint16, numbers []int32, byTag, bias []float32) {
	_, _, _ = sums[len(actions)-1], numbers[len(keys)-1], byTag[len(keys)-1]
	sumByActionBF16(&tagArgs{
		byAction: &sums[0], actions: &actions[0], actionCount: len(actions), keys: &keys[0], count: len(keys), numbers: &numbers[0], byTag: &byTag[0], bias: &bias[0], order: &byColumn,
	})
}

// SumByTag sets each listed tag's entry of sums to the sum of byAction over the actions that have it. There must be a listed tag.
func SumByTag(sums []float32, keys []uint16, actions []uint64, byAction []float32) {
	_, _ = sums[len(keys)-1], byAction[len(actions)-1]
	sumByTagBF16(&tagArgs{byTag: &sums[0], keys: &keys[0], count: len(keys), actions: &actions[0], actionCount: len(actions), byAction: &byAction[0]})
}
