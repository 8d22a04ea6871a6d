//go:build !noasm

package simd

// Available lists the instruction sets that this CPU has, slowest first. Every arm64 has NEON.
func Available() []ISA { return []ISA{Go, NEON} }
