package simd

// A Lister finds the distinct bytes in each of the eight columns of some words, and gives each a number.
// It needs [BF16], whose CPUs can also compress bytes.
type Lister struct {
	spans []span
	order [64]uint8
}

// A span is 64 of a column's bytes, which the assembly holds as a set of bits.
type span struct {
	offset int32 // of that set, among all
	first  int32 // the number of its first byte
}

// listArgs describes words to the assembly.
type listArgs struct {
	to               *int32
	words            *uint64
	spans            *span
	order            *[64]uint8
	count, spanCount int
	sets             [4][8]uint64 // by the quarter of the bytes, then by the column
}

// ListSlack is how far past its result List may write.
const ListSlack = 16

// NewLister numbers each column's bytes from 1 to its greatest in turn, starting from first.
func NewLister(greatest [8]int, first int) *Lister {
	l := new(Lister)
	for i := range l.order {
		l.order[i] = uint8(i)
	}
	for column, n := range greatest {
		for quarter := 0; 64*quarter < n; quarter++ {
			l.spans = append(l.spans, span{int32(8 * (8*quarter + column)), int32(first + 64*quarter)})
		}
		first += n
	}
	return l
}

// List writes the numbers of the words' bytes other than 0, rising and each once, and returns how many there are.
func (l *Lister) List(to []int32, words []uint64) int {
	if len(l.spans) == 0 {
		return 0
	}
	return listBF16(&listArgs{to: &to[0], words: &words[0], spans: &l.spans[0], order: &l.order, count: len(words), spanCount: len(l.spans)})
}
