//go:build !(amd64 || arm64) || noasm

package simd

import "unsafe"

// Available lists the instruction sets that this CPU has, slowest first.
func Available() []ISA { return []ISA{Go} }

func prefetch(unsafe.Pointer, int) {}

const noAssembly = "simd: this build has only the Go kernels"

func (ISA) tiles(*tileArgs, int, bool)           { panic(noAssembly) }
func (ISA) dots(*rowArgs)                        { panic(noAssembly) }
func (ISA) gather(*rowArgs)                      { panic(noAssembly) }
func (ISA) scatter(*rowArgs)                     { panic(noAssembly) }
func (ISA) exp(*vectorArgs)                      { panic(noAssembly) }
func (ISA) blend(*vectorArgs)                    { panic(noAssembly) }
func (ISA) rescale(*vectorArgs)                  { panic(noAssembly) }
func (ISA) adam(*vectorArgs)                     { panic(noAssembly) }
func (ISA) widen(*float32, *int8, *float32, int) { panic(noAssembly) }
func (ISA) peak(int)                             { panic(noAssembly) }
