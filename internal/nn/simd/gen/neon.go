package main

import "fmt"

// A neon writer emits the kernels for arm64. Go's assembler lacks most of NEON's
// float instructions, so those are written as numbers, each with its name beside it.
type neon struct{ listing }

// opcodes are for four floats, with every register 0.
var opcodes = map[string]uint32{
	"FMLA": 0x4e20cc00, "FMLS": 0x4ea0cc00, "FMLA by lane 0": 0x4f801000, "FADD": 0x4e20d400, "FSUB": 0x4ea0d400,
	"FMUL": 0x6e20dc00, "FDIV": 0x6e20fc00, "FMAX": 0x4e20f400, "FADDP": 0x6e20d400,
	"FSQRT": 0x6ea1f800, "FCMGT 0": 0x4ea0c800, "SCVTF": 0x4e21d800, "SXTL bytes": 0x0f08a400, "SXTL halves": 0x0f10a400,
}

// op emits an instruction on vector registers in Arm's order: the result first.
func (w neon) op(name string, registers ...int) {
	word, text := opcodes[name], name
	for i, register := range registers {
		word |= uint32(register) << [...]int{0, 5, 16}[i]
		text += fmt.Sprint(" V", register)
	}
	w.emit("WORD $%#08x // %s", word, text)
}

func (w neon) zero(v int)        { w.emit("VEOR V%[1]d.B16, V%[1]d.B16, V%[1]d.B16", v) }
func (w neon) move(to, from int) { w.emit("VMOV V%d.B16, V%d.B16", from, to) }

// load and store take the nth vector from a pointer.
func (w neon) load(v int, pointer string, n int)  { w.emit("FMOVQ %d(%s), F%d", 16*n, pointer, v) }
func (w neon) store(v int, pointer string, n int) { w.emit("FMOVQ F%d, %d(%s)", v, 16*n, pointer) }

// relu rectifies the first vector registers unless a flag is 0, and may overwrite the next one. The gate follows it.
func (w neon) relu(flag string, sums int) {
	w.emit("CBZ %s, gate", flag)
	w.zero(sums)
	for acc := range sums {
		w.op("FMAX", acc, acc, sums)
	}
	w.label("gate")
}

// gate zeroes the lanes of acc where memory is not above 0.
func (w neon) gate(acc int, pointer string, n int) {
	const scratch = 31
	w.load(scratch, pointer, n)
	w.op("FCMGT 0", scratch, scratch)
	w.emit("VAND V%d.B16, V%[2]d.B16, V%[2]d.B16", scratch, acc)
}

func (w neon) begin(kernel, argType string, loads ...string) {
	w.open(kernel, "args *"+argType, 8)
	w.loadArgs("args", "R0")
	for i := 0; i < len(loads); i += 2 {
		w.emit("MOVD %s_%s(R0), %s", argType, loads[i], loads[i+1])
	}
}

func (w neon) loadArgs(loads ...string) { w.moveArgs("MOVD", loads) }

// repeat goes back to a label until a counter has run down.
func (w neon) repeat(label, counter string, by int) {
	w.emit("SUBS $%d, %s", by, counter)
	w.emit("BGT %s", label)
}

func (w neon) tiles(name string, rows, vectors int) {
	w.begin(name, "tileArgs", "a", "R1", "c", "R2", "start", "R3", "gate", "R4", "rowA", "R5", "stepA", "R6",
		"width", "R7", "tiles", "R8", "stepB", "R9", "startWidth", "R10", "relu", "R11")
	spare, rowOfA := rows*vectors, []string{"R19", "R20", "R21", "R22", "R23", "R24"}[:rows]
	eachSum := func(pointer, stride string, visit func(acc int, pointer string, n int)) {
		for i := range rows {
			for j := range vectors {
				visit(i*vectors+j, pointer, j)
			}
			w.emit("ADD %s, %s", stride, pointer)
		}
	}
	w.label("tile")
	eachSum("R3", "R10", w.load)
	for _, row := range rowOfA {
		w.emit("MOVD R1, %s", row)
		w.emit("ADD R5, R1")
	}
	w.emit("MOVD tileArgs_b(R0), R12")
	w.emit("MOVD tileArgs_depth(R0), R13")
	w.emit("MOVD ZR, R14")

	w.label("step")
	for j := range vectors {
		w.load(spare+j, "R12", j)
	}
	for i, row := range rowOfA {
		a := spare + vectors + i%4
		w.emit("FMOVS (%s)(R14), F%d", row, a)
		for j := range vectors {
			w.op("FMLA by lane 0", i*vectors+j, spare+j, a)
		}
	}
	w.emit("ADD R6, R14")
	w.emit("ADD R9, R12")
	w.repeat("step", "R13", 1)

	w.relu("R11", spare)
	w.emit("CBZ R4, store")
	eachSum("R4", "R7", w.gate)
	w.label("store")
	eachSum("R2", "R7", w.store)
	w.repeat("tile", "R8", 1)
	w.emit("RET")
}

func (w neon) beginRows(name string) {
	w.begin(name, "rowArgs", "picks", "R1", "scalars", "R2", "w", "R3", "vector", "R4", "width", "R5", "count", "R6")
}

// pick points a register at the row of the next pick.
func (w neon) pick(register string) {
	w.emit("MOVWU.P 4(R1), %s", register)
	w.emit("MADD R5, R3, %[1]s, %[1]s", register)
}

func (w neon) dots() {
	w.beginRows("dots")
	rows := []string{"R7", "R8", "R9", "R10"}
	w.label("pick")
	for i, row := range rows {
		w.pick(row)
		w.zero(i)
	}
	w.emit("MOVD R4, R11")
	w.emit("MOVD rowArgs_vectoredWidth(R0), R12")
	w.label("step")
	w.emit("FMOVQ.P 16(R11), F4")
	for i, row := range rows {
		w.emit("FMOVQ.P 16(%s), F%d", row, 5+i)
		w.op("FMLA", i, 4, 5+i)
	}
	w.repeat("step", "R12", 16)
	w.op("FADDP", 0, 0, 1)
	w.op("FADDP", 2, 2, 3)
	w.op("FADDP", 0, 0, 2)
	w.emit("FMOVQ.P F0, 16(R2)")
	w.repeat("pick", "R6", len(rows))
	w.emit("RET")
}

// eachPick emits a loop over the picks, with the row in R7 and its scalar in the register after the block.
func (w neon) eachPick(body func(j, row int)) {
	w.label("pick")
	w.pick("R7")
	w.emit("FMOVS.P 4(R2), F%d", blockVectors)
	for j := range blockVectors {
		w.load(2*blockVectors+j, "R7", j)
		body(j, 2*blockVectors+j)
	}
	w.repeat("pick", "R6", 1)
}

func (w neon) gather() {
	w.beginRows("gather")
	w.emit("MOVD rowArgs_bias(R0), R7")
	for j := range blockVectors {
		w.load(j, "R7", j)
	}
	w.eachPick(func(j, row int) { w.op("FMLA by lane 0", j, row, blockVectors) })
	w.emit("MOVD rowArgs_relu(R0), R7")
	w.relu("R7", blockVectors)
	w.emit("MOVD rowArgs_gate(R0), R7")
	w.emit("CBZ R7, store")
	for j := range blockVectors {
		w.gate(j, "R7", j)
	}
	w.label("store")
	for j := range blockVectors {
		w.store(j, "R4", j)
	}
	w.emit("RET")
}

func (w neon) scatter() {
	w.beginRows("scatter")
	for j := range blockVectors {
		w.load(j, "R4", j)
	}
	w.eachPick(func(j, row int) {
		w.op("FMLA by lane 0", row, j, blockVectors)
		w.store(row, "R7", j)
	})
	w.emit("RET")
}

func (w neon) kernels() {
	for _, rows := range tileHeights {
		w.tiles(fmt.Sprint("wide", rows), rows, 4)
		w.tiles(fmt.Sprint("narrow", rows), rows, 1)
	}
	w.dots()
	w.gather()
	w.scatter()
	w.exp()
	w.blend()
	w.rescale()
	w.prefetch()
	w.adam()
	w.widen()
	w.peak()
}
