// Package memo shares the tables that drivers and encoders build for a circuit, in bounded memory.
//
// A table is kept while a race uses it, however large it is, so no number of lanes or threads
// makes a race build one twice. Of the others, the latest stay within a budget.
package memo

import (
	"container/list"
	"context"
	"sync"
	"sync/atomic"
	"weak"

	"github.com/pitwall-rl/pitwall/engine"
)

const (
	// usualBudget is the bytes of recent tables that a Map keeps.
	usualBudget = 32 << 20
	// revisitBudget replaces it for work that keeps coming back to its circuits, as training does, if that holds them all.
	revisitBudget = 2 << 30
)

type revisiting struct{}

// Revisiting marks work that will come back to its circuits, so that a Map need not build their tables twice to find that out.
func Revisiting(ctx context.Context) context.Context {
	return context.WithValue(ctx, revisiting{}, true)
}

// A Table knows roughly how much memory it holds.
type Table interface{ Bytes() int }

// A Map builds tables, and shares them between goroutines. A key, such as a circuit with a
// ruleset, has a table for each of some cars, which are numbered from 0.
type Map[K comparable, T Table] struct {
	build func(ctx context.Context, key K, car int) (T, error)

	mu                     sync.Mutex
	records                map[tableID[K]]*record[T]
	recent                 list.List // of *kept[T], the latest first
	recentBytes, everBytes int
	distinct, rebuilt      int
	revisits               bool
	hasDropped             atomic.Bool
}

type tableID[K comparable] struct {
	key K
	car int
}

// A record outlives its table.
type record[T Table] struct {
	// kept is weak, so that a Cache that is thrown away need not hand its tables back.
	kept     weak.Pointer[kept[T]]
	building chan struct{} // closed when the build ends; nil while there is none
	wasBuilt bool
}

type kept[T Table] struct {
	table T
	bytes int
	place *list.Element // in recent, or nil
}

// New returns a map of the tables that build makes. A build that fails is tried again by the next to ask.
func New[K comparable, T Table](build func(ctx context.Context, key K, car int) (T, error)) *Map[K, T] {
	return &Map[K, T]{build: build, records: map[tableID[K]]*record[T]{}}
}

func (m *Map[K, T]) get(ctx context.Context, id tableID[K]) (*kept[T], error) {
	for {
		k, r, othersBuild := m.claim(id)
		if k != nil {
			return k, nil
		}
		if othersBuild == nil {
			return m.fill(ctx, id, r)
		}
		select {
		case <-othersBuild:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// claim returns a table, or else another goroutine's build to wait for. With neither, the caller must fill the record.
func (m *Map[K, T]) claim(id tableID[K]) (k *kept[T], r *record[T], othersBuild chan struct{}) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if r = m.records[id]; r == nil {
		r = new(record[T])
		m.records[id] = r
	}
	if k = r.kept.Value(); k != nil {
		m.touch(k)
	} else if othersBuild = r.building; othersBuild == nil {
		r.building = make(chan struct{})
	}
	return k, r, othersBuild
}

func (m *Map[K, T]) fill(ctx context.Context, id tableID[K], r *record[T]) (k *kept[T], err error) {
	// This is deferred so that a build that panics leaves nobody waiting.
	defer func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		close(r.building)
		if r.building = nil; k != nil {
			m.revisits = m.revisits || ctx.Value(revisiting{}) != nil
			m.add(r, k)
		}
	}()
	table, err := m.build(ctx, id.key, id.car)
	if err != nil {
		return nil, err
	}
	return &kept[T]{table: table, bytes: table.Bytes()}, nil
}

func (m *Map[K, T]) add(r *record[T], k *kept[T]) {
	if r.wasBuilt {
		m.rebuilt++
	} else {
		m.distinct, m.everBytes = m.distinct+1, m.everBytes+k.bytes
	}
	r.kept, r.wasBuilt, m.revisits = weak.Make(k), true, m.revisits || 2*m.rebuilt > m.distinct
	m.touch(k)
}

// touch makes a table the latest, and lets go of the earliest that are over the budget.
func (m *Map[K, T]) touch(k *kept[T]) {
	if k.place != nil {
		m.recent.MoveToFront(k.place)
		return
	}
	k.place, m.recentBytes = m.recent.PushFront(k), m.recentBytes+k.bytes
	budget := usualBudget
	if m.revisits && m.everBytes <= revisitBudget {
		budget = revisitBudget
	}
	// One key's tables stay whatever their size, for the next race on the same circuit.
	for m.recentBytes > budget && m.recent.Len() > engine.MaxCars {
		earliest := m.recent.Remove(m.recent.Back()).(*kept[T])
		earliest.place, m.recentBytes = nil, m.recentBytes-earliest.bytes
		m.hasDropped.Store(true)
	}
}

// A Cache is one goroutine's front to a [Map]. It holds the tables of each race that it has
// served until that race moves to another key, and reads them without a lock or an allocation.
type Cache[K comparable, T Table] struct {
	shared *Map[K, T]
	held   map[any]*holding[K, T] // by race
	latest *holding[K, T]
}

type holding[K comparable, T Table] struct {
	key    K
	tables [engine.MaxCars]*kept[T]
}

// NewCache returns a front for one goroutine.
func (m *Map[K, T]) NewCache() *Cache[K, T] {
	return &Cache[K, T]{shared: m, held: map[any]*holding[K, T]{}, latest: new(holding[K, T])}
}

// Get returns a car's table for a key, building it if need be. race is any pointer that
// belongs to one [engine.Race], the same for all its seats and after a Reset.
func (c *Cache[K, T]) Get(ctx context.Context, race any, key K, car int) (table T, err error) {
	// Until the map drops a table, no race needs a hold of its own.
	if k := c.latest.tables[car]; k != nil && c.latest.key == key && !c.shared.hasDropped.Load() {
		return k.table, nil
	}
	h := c.held[race]
	if h == nil {
		h = new(holding[K, T])
		c.held[race] = h
	}
	if c.latest = h; h.key != key {
		*h = holding[K, T]{key: key}
	}
	if h.tables[car] == nil {
		if h.tables[car], err = c.shared.get(ctx, tableID[K]{key, car}); err != nil {
			return table, err
		}
	}
	return h.tables[car].table, nil
}
