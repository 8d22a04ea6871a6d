//go:build !js

// Package filelock lets processes that share a folder take turns.
package filelock

import "github.com/gofrs/flock"

// Hold waits for the lock on a file, which it creates if need be.
func Hold(path string) (release func(), err error) {
	lock := flock.New(path)
	return func() { _ = lock.Close() }, lock.Lock() // the file holds no data
}
