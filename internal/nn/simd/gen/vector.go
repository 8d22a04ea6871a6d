package main

// The arrays x, y, z and w of vectorArgs, at the present index.
const (
	atX = "(AX)(R8*4)"
	atY = "(BX)(R8*4)"
	atZ = "(SI)(R8*4)"
	atW = "(DX)(R8*4)"
)

// firstConstant leaves the registers below it for scratch.
const firstConstant = 4

// elementwise emits a loop over vectors. The body gets the registers that hold the constants.
func (w writer) elementwise(name string, constants int, body func(c []string)) {
	w.begin(name, "vectorArgs", "x", "AX", "y", "BX", "z", "SI", "w", "DX", "count", "CX")
	registers := make([]string, constants)
	for i := range registers {
		registers[i] = w.v(firstConstant + i)
		w.emit("VBROADCASTSS vectorArgs_constants+%d(DI), %s", 4*i, registers[i])
	}
	w.loop(func() { body(registers) })
}

func (w writer) loop(body func()) {
	w.emit("XORQ R8, R8")
	w.label("step")
	body()
	w.emit("ADDQ $%d, R8", w.size/4)
	w.emit("CMPQ R8, CX")
	w.emit("JLT step")
	w.end()
}

func (w writer) exp() {
	f, shifted, series := w.v(0), w.v(1), w.v(2)
	w.elementwise("exp", 10, func(c []string) {
		floor, log2e, rounder, ln2, terms := c[0], c[1], c[2], c[3], c[4:]
		w.emit("VMAXPS %s, %s, %s", atX, floor, f)
		w.emit("VMOVAPS %s, %s", rounder, shifted)
		w.emit("VFMADD231PS %s, %s, %s", f, log2e, shifted)
		w.emit("VSUBPS %s, %s, %s", rounder, shifted, series)
		w.emit("VFNMADD231PS %s, %s, %s", series, ln2, f)
		w.emit("VMOVAPS %s, %s", terms[0], series)
		for _, i := range []int{1, 2, 3, 4, 5, 5} {
			w.emit("VFMADD213PS %s, %s, %s", terms[i], f, series)
		}
		w.emit("VPSLLD $23, %[1]s, %[1]s", shifted)
		w.emit("VPADDD %s, %[2]s, %[2]s", shifted, series)
		w.emit("VMOVUPS %s, %s", series, atX)
	})
}

func (w writer) blend() {
	w.elementwise("blend", 2, func(c []string) {
		w.emit("VMULPS %s, %s, %s", atX, c[0], w.v(0))
		w.emit("VFMADD231PS %s, %s, %s", atY, c[1], w.v(0))
		w.emit("VMOVUPS %s, %s", w.v(0), atX)
	})
}

func (w writer) rescale() {
	w.elementwise("rescale", 0, func([]string) {
		w.emit("VMOVUPS %s, %s", atX, w.v(0))
		w.emit("VSUBPS %s, %[2]s, %[2]s", atY, w.v(0))
		w.emit("VMULPS %s, %[2]s, %[2]s", atZ, w.v(0))
		w.emit("VMOVUPS %s, %s", w.v(0), atX)
	})
}

const prefetchParams = "from unsafe.Pointer, bytes int"

func (w writer) prefetch() {
	w.name = "" // it serves the whole architecture
	w.open("prefetch", prefetchParams, 16)
	w.loadArgs("from", "AX", "bytes", "CX")
	w.emit("ADDQ AX, CX")
	w.emit("ANDQ $-64, AX")
	w.label("line")
	w.emit("PREFETCHT0 (AX)")
	w.emit("ADDQ $64, AX")
	w.emit("CMPQ AX, CX")
	w.emit("JCS line")
	w.emit("RET")
}

func (w writer) adam() {
	g, m, v, weight := w.v(0), w.v(1), w.v(2), w.v(3)
	w.elementwise("adam", 7, func(c []string) {
		rate, epsilon, tiny := c[4], c[5], c[6]
		moment := func(register, memory, beta, gain string) {
			w.emit("VMOVAPS %s, %s", tiny, register)
			w.emit("VFMADD231PS %s, %s, %s", memory, beta, register)
			w.emit("VFMADD231PS %s, %s, %s", g, gain, register)
			w.emit("VMOVUPS %s, %s", register, memory)
		}
		w.emit("VMOVUPS %s, %s", atY, g)
		moment(m, atZ, c[0], c[1])
		w.emit("VMULPS %[1]s, %[1]s, %[1]s", g)
		moment(v, atW, c[2], c[3])
		w.emit("VSQRTPS %[1]s, %[1]s", v)
		w.emit("VADDPS %s, %[2]s, %[2]s", epsilon, v)
		w.emit("VDIVPS %s, %[2]s, %[2]s", v, m)
		w.emit("VMOVUPS %s, %s", atX, weight)
		w.emit("VFNMADD231PS %s, %s, %s", m, rate, weight)
		w.emit("VMOVUPS %s, %s", weight, atX)
	})
}

const widenParams = "x *float32, bytes *int8, scale *float32, count int"

func (w writer) widen() {
	w.open("widen", widenParams, 32)
	w.loadArgs("x", "AX", "bytes", "SI", "scale", "BX", "count", "CX")
	w.loop(func() {
		w.emit("VPMOVSXBD (SI)(R8*1), %s", w.v(0))
		w.emit("VCVTDQ2PS %[1]s, %[1]s", w.v(0))
		w.emit("VMULPS %s, %[2]s, %[2]s", atY, w.v(0))
		w.emit("VMOVUPS %s, %s", w.v(0), atX)
	})
}
