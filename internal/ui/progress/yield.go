//go:build !js

package progress

func yield() {}
