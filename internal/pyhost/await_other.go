//go:build !linux

package pyhost

import "io"

func await(io.Reader) {}
