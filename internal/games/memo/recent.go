package memo

import "hash/maphash"

// Recent keeps the latest results of a pure function, for one goroutine. A new one takes the place of any that hashes alike.
// The zero value is ready, but holds the zero value for the zero key.
type Recent[K comparable, V any] struct {
	entries *[recentEntries]recent[K, V]
}

type recent[K comparable, V any] struct {
	key   K
	value V
}

const recentEntries = 1 << 10

var recentSeed = maphash.MakeSeed()

// Find returns the place of a key's result. If that is not known, the caller must fill it before the next call.
func (r *Recent[K, V]) Find(key *K) (result *V, known bool) {
	if r.entries == nil {
		r.entries = new([recentEntries]recent[K, V])
	}
	e := &r.entries[maphash.Comparable(recentSeed, *key)%recentEntries]
	if known = e.key == *key; !known {
		e.key = *key
	}
	return &e.value, known
}
