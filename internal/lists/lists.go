// Package lists holds what the standard library lacks for slices.
package lists

// Or returns a list or, if that is empty, the fallback.
func Or[T any](given []T, fallback ...T) []T {
	if len(given) == 0 {
		return fallback
	}
	return given
}
