//go:build !noasm

package simd

import "golang.org/x/sys/cpu"

// Available lists the instruction sets that this CPU has, slowest first.
func Available() []ISA {
	switch x86 := &cpu.X86; {
	case !x86.HasAVX2 || !x86.HasFMA:
		return []ISA{Go}
	case !x86.HasAVX512F || !x86.HasAVX512DQ:
		return []ISA{Go, AVX2}
	default:
		return []ISA{Go, AVX2, AVX512}
	}
}
