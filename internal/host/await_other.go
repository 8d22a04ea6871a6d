//go:build !linux

package host

import "io"

func await(io.Reader) {}
