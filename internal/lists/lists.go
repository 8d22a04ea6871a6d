// Package lists holds what the standard library lacks for slices.
package lists

// Or returns a list or, if that is empty, the fallback.
func Or[T any](given []T, fallback ...T) []T {
	if len(given) == 0 {
		return fallback
	}
	return given
}

// Map returns what a function makes of each item.
func Map[T, U any](items []T, f func(T) U) []U {
	mapped := make([]U, len(items))
	for i, item := range items {
		mapped[i] = f(item)
	}
	return mapped
}

// Keep returns the items that pass a test, in a new list.
func Keep[T any](items []T, passes func(T) bool) (kept []T) {
	for _, item := range items {
		if passes(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// NonZero returns a list of one item, or none if that is the zero value.
func NonZero[T comparable](item T) []T {
	if item == *new(T) {
		return nil
	}
	return []T{item}
}
