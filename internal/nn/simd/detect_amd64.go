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

// hasBF16 leaves out Intel's CPUs, which lack VBMI2 or have AMX. The kernels have been timed only on AMD's.
func hasBF16() bool {
	return cpu.X86.HasAVX512BF16 && cpu.X86.HasAVX512VBMI2 && cpu.X86.HasAVX512VPOPCNTDQ && !cpu.X86.HasAMXBF16
}
