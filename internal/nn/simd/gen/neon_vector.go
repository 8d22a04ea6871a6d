package main

// elementwise emits a loop over the arrays x, y, z and w, in R1 to R4. The body gets the registers that hold the constants.
func (w neon) elementwise(name string, constants int, body func(c []int)) {
	w.begin(name, "vectorArgs", "x", "R1", "y", "R2", "z", "R3", "w", "R4", "count", "R5")
	w.emit("ADD $vectorArgs_constants, R0")
	registers := make([]int, constants)
	for i := range registers {
		registers[i] = 16 + i
		w.emit("VLD1R.P 4(R0), [V%d.S4]", registers[i])
	}
	w.label("step")
	body(registers)
	for _, pointer := range []string{"R1", "R2", "R3", "R4"} {
		w.emit("ADD $16, %s", pointer)
	}
	w.repeat("step", "R5", 4)
	w.emit("RET")
}

func (w neon) exp() {
	const f, shifted = 0, 1
	w.elementwise("exp", 10, func(c []int) {
		floor, log2e, rounder, ln2, terms := c[0], c[1], c[2], c[3], c[4:]
		series, next := 2, 3
		w.load(f, "R1", 0)
		w.op("FMAX", f, f, floor)
		w.move(shifted, rounder)
		w.op("FMLA", shifted, f, log2e)
		w.op("FSUB", series, shifted, rounder)
		w.op("FMLS", f, series, ln2)
		w.move(series, terms[0])
		for _, i := range []int{1, 2, 3, 4, 5, 5} {
			w.move(next, terms[i])
			w.op("FMLA", next, series, f)
			series, next = next, series
		}
		w.emit("VSHL $23, V%[1]d.S4, V%[1]d.S4", shifted)
		w.emit("VADD V%d.S4, V%[2]d.S4, V%[2]d.S4", shifted, series)
		w.store(series, "R1", 0)
	})
}

func (w neon) blend() {
	w.elementwise("blend", 2, func(c []int) {
		w.load(0, "R1", 0)
		w.load(1, "R2", 0)
		w.op("FMUL", 0, 0, c[0])
		w.op("FMLA", 0, 1, c[1])
		w.store(0, "R1", 0)
	})
}

func (w neon) rescale() {
	w.elementwise("rescale", 0, func([]int) {
		w.load(0, "R1", 0)
		w.load(1, "R2", 0)
		w.load(2, "R3", 0)
		w.op("FSUB", 0, 0, 1)
		w.op("FMUL", 0, 0, 2)
		w.store(0, "R1", 0)
	})
}

func (w neon) prefetch() {
	w.name = ""
	w.open("prefetch", prefetchParams, 16)
	w.loadArgs("from", "R1", "bytes", "R2")
	w.label("line")
	w.emit("PRFM (R1), PLDL1KEEP")
	w.emit("ADD $64, R1")
	w.repeat("line", "R2", 64)
	w.emit("RET")
}

func (w neon) adam() {
	const g, m, v, old = 0, 1, 2, 3
	w.elementwise("adam", 7, func(c []int) {
		rate, epsilon, tiny := c[4], c[5], c[6]
		moment := func(register int, pointer string, beta, gain int) {
			w.move(register, tiny)
			w.load(old, pointer, 0)
			w.op("FMLA", register, old, beta)
			w.op("FMLA", register, g, gain)
			w.store(register, pointer, 0)
		}
		w.load(g, "R2", 0)
		moment(m, "R3", c[0], c[1])
		w.op("FMUL", g, g, g)
		moment(v, "R4", c[2], c[3])
		w.op("FSQRT", v, v)
		w.op("FADD", v, v, epsilon)
		w.op("FDIV", m, m, v)
		w.load(old, "R1", 0)
		w.op("FMLS", old, m, rate)
		w.store(old, "R1", 0)
	})
}

func (w neon) widen() {
	w.open("widen", widenParams, 32)
	w.loadArgs("x", "R1", "bytes", "R2", "scale", "R3", "count", "R4")
	w.label("step")
	w.emit("FMOVS.P 4(R2), F0")
	w.emit("FMOVQ.P 16(R3), F1")
	for _, name := range []string{"SXTL bytes", "SXTL halves", "SCVTF"} {
		w.op(name, 0, 0)
	}
	w.op("FMUL", 0, 0, 1)
	w.emit("FMOVQ.P F0, 16(R1)")
	w.repeat("step", "R4", 4)
	w.emit("RET")
}

func (w neon) peak() {
	w.open("peak", "rounds int", 8)
	w.loadArgs("rounds", "R1")
	for v := range peakSums + 1 {
		w.zero(v)
	}
	w.label("step")
	for v := range peakSums {
		w.op("FMLA", v, peakSums, peakSums)
	}
	w.repeat("step", "R1", 1)
	w.emit("RET")
}
