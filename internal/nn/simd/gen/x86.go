package main

import "fmt"

// A writer emits the kernels of AVX2, AVX-512 or BF16.
type writer struct {
	listing
	register string // the prefix of a vector register's name
	size     int    // bytes in a vector
}

func (w writer) v(i int) string { return fmt.Sprint(w.register, i) }

func (w writer) zero(i int) { w.emit("VXORPS %[1]s, %[1]s, %[1]s", w.v(i)) }

// begin opens a kernel whose argument is a pointer to a struct, kept in DI, and
// loads fields of that struct, each followed in the list by its register.
func (w writer) begin(kernel, argType string, loads ...string) {
	w.open(kernel, "args *"+argType, 8)
	w.load(argType, loads...)
}

func (w writer) load(argType string, loads ...string) {
	w.emit("MOVQ args+0(FP), DI")
	for i := 0; i < len(loads); i += 2 {
		w.emit("MOVQ %s_%s(DI), %s", argType, loads[i], loads[i+1])
	}
}

func (w writer) loadArgs(loads ...string) { w.moveArgs("MOVQ", loads) }

func (w writer) end() {
	w.emit("VZEROUPPER")
	w.emit("RET")
}

// relu rectifies the first registers if the arguments ask for it, and leaves zeros in the next one for the gate that follows.
func (w writer) relu(argType string, sums int) {
	w.zero(sums)
	w.emit("CMPQ %s_relu(DI), $0", argType)
	w.emit("JE gate")
	for acc := range sums {
		w.emit("VMAXPS %[1]s, %[2]s, %[1]s", w.v(acc), w.v(sums)) // in this order a NaN survives
	}
	w.label("gate")
}

// gate zeroes the lanes of acc where memory is not above the zeros in register
// zero. It may overwrite the register after that one.
func (w writer) gate(acc int, memory string, zero int) {
	if w.size == 64 {
		w.emit("VCMPPS $1, %s, %s, K1", memory, w.v(zero))
		w.emit("VMOVAPS.Z %[1]s, K1, %[1]s", w.v(acc))
		return
	}
	w.emit("VCMPPS $1, %s, %s, %s", memory, w.v(zero), w.v(zero+1))
	w.emit("VANDPS %s, %[2]s, %[2]s", w.v(zero+1), w.v(acc))
}

func (w writer) kernels() {
	w.tileKernels()
	if w.size == 32 {
		w.pack()
		w.transpose()
		w.nonzeros()
		w.prefetch()
	}
	w.dots()
	w.gather()
	w.scatter()
	w.exp()
	w.blend()
	w.rescale()
	w.adam()
	w.widen()
	w.peak()
}

func (w writer) peak() {
	w.open("peak", "rounds int", 8)
	w.loadArgs("rounds", "CX")
	const sums = peakSums / 2 // AVX2 has only 16 registers
	for v := range sums + 1 {
		w.zero(v)
	}
	w.emit("PCALIGN $64")
	w.label("step")
	for v := range peakSums {
		w.emit("VFMADD231PS %[1]s, %[1]s, %s", w.v(sums), w.v(v%sums))
	}
	w.emit("DECQ CX")
	w.emit("JNZ step")
	w.end()
}
