// Package memo shares tables that are costly to build between goroutines.
package memo

import "sync"

// A Map builds each value once. The zero value is ready.
type Map[K comparable, V any] struct{ builds sync.Map }

// Get returns the value of a key, building it if this is the first to ask.
func (m *Map[K, V]) Get(key K, build func(K) V) V {
	once, ok := m.builds.Load(key)
	if !ok {
		once, _ = m.builds.LoadOrStore(key, sync.OnceValue(func() V { return build(key) }))
	}
	return once.(func() V)()
}

// A Cache is one goroutine's front to a [Map], which it reads without allocating.
type Cache[K comparable, V any] struct {
	shared *Map[K, V]
	build  func(K) V
	own    map[K]V
}

// NewCache returns a cache of the values that build makes.
func (m *Map[K, V]) NewCache(build func(K) V) Cache[K, V] { return Cache[K, V]{m, build, map[K]V{}} }

// Get returns the value of a key.
func (c Cache[K, V]) Get(key K) V {
	value, ok := c.own[key]
	if !ok {
		value = c.shared.Get(key, c.build)
		c.own[key] = value
	}
	return value
}
