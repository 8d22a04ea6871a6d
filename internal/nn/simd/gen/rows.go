package main

import "fmt"

const blockVectors = 8

func (w writer) beginRows(name string) {
	w.begin(name, "rowArgs", "picks", "AX", "scalars", "BX", "w", "SI", "vector", "DX", "width", "R8", "count", "CX")
}

// pick points a register at the row of the nth pick from here.
func (w writer) pick(n int, register string) {
	if register == "R8" { // which holds the width
		w.emit("IMULL %d(AX), R8", 4*n)
	} else {
		w.emit("MOVL %d(AX), %s", 4*n, register)
		w.emit("IMULQ R8, %s", register)
	}
	w.emit("ADDQ SI, %s", register)
}

func (w writer) nextPicks(n int) {
	w.emit("ADDQ $%d, AX", 4*n)
	w.emit("ADDQ $%d, BX", 4*n)
	w.emit("SUBQ $%d, CX", n)
	w.emit("JGT pick")
}

// dots takes eight rows at a time, which hides the latency of their sums, and then the last four, if any.
func (w writer) dots() {
	w.beginRows("dots")
	w.emit("MOVQ rowArgs_vectoredWidth(DI), DI")
	w.emit("ADDQ DI, SI") // the index runs from minus the width up to 0
	w.emit("ADDQ DI, DX")
	w.emit("NEGQ DI")
	w.label("pick")
	w.emit("CMPQ CX, $8")
	w.emit("JLT four")
	w.emit("VMOVQ BX, X14") // the rows need every register
	w.emit("VMOVQ R8, X13")
	w.dotsOf("eight", "R9", "R10", "R11", "R12", "R14", "R15", "BX", "R8")
	w.emit("VMOVQ X14, BX")
	w.emit("VMOVQ X13, R8")
	w.emit("VMOVUPS X0, (BX)")
	w.emit("VMOVUPS X4, 16(BX)")
	w.nextPicks(8)
	w.end()
	w.label("four")
	w.dotsOf("step", "R9", "R10", "R11", "R12")
	w.emit("VMOVUPS X0, (BX)")
	w.end()
}

// dotsOf leaves the products of each four rows in the vector register of the first.
func (w writer) dotsOf(loop string, rows ...string) {
	const spare = 8
	for i, row := range rows {
		w.pick(i, row)
		w.zero(i)
	}
	w.emit("MOVQ DI, R13")
	w.label(loop)
	w.emit("VMOVUPS (DX)(R13*1), %s", w.v(spare))
	for i, row := range rows {
		w.emit("VFMADD231PS (%s)(R13*1), %s, %s", row, w.v(spare), w.v(i))
	}
	w.emit("ADDQ $%d, R13", w.size)
	w.emit("JLT %s", loop)
	if w.size == 64 {
		for i := range rows {
			w.emit("VEXTRACTF64X4 $1, Z%d, Y%d", i, spare)
			w.emit("VADDPS Y%d, Y%[2]d, Y%[2]d", spare, i)
		}
	}
	for i := 0; i < len(rows); i += 4 {
		w.emit("VHADDPS Y%d, Y%[2]d, Y%[2]d", i+1, i)
		w.emit("VHADDPS Y%d, Y%[2]d, Y%[2]d", i+3, i+2)
		w.emit("VHADDPS Y%d, Y%[2]d, Y%[2]d", i+2, i)
		w.emit("VEXTRACTF128 $1, Y%d, X%d", i, spare)
		w.emit("VADDPS X%d, X%[2]d, X%[2]d", spare, i)
	}
}

// nonzeros lists those of some whole vectors, and returns their number. It may write as far as there are entries.
func (w writer) nonzeros() {
	w.openFrame("nonzeros", "(picks *int32, scalars, entries *float32, setLanes *uint8, count int) int", 0, 48)
	w.loadArgs("picks", "DI", "scalars", "DX", "entries", "SI", "setLanes", "R8", "count", "CX")
	w.zero(0)
	w.zero(1) // the index of the vector's first entry
	w.emit("VPCMPEQD Y2, Y2, Y2")
	w.emit("VPSLLD $3, Y2, Y2") // -8
	w.emit("XORL BX, BX")
	w.label("vector")
	w.emit("VMOVUPS (SI), Y3")
	w.emit("VCMPPS $4, Y0, Y3, Y4") // a NaN is listed
	w.emit("VMOVMSKPS Y4, AX")
	w.emit("VPMOVZXBD (R8)(AX*8), Y4")
	w.emit("VPERMPS Y3, Y4, Y3")
	w.emit("VPADDD Y1, Y4, Y4")
	w.emit("VMOVUPS Y3, (DX)(BX*4)")
	w.emit("VMOVDQU Y4, (DI)(BX*4)")
	w.emit("POPCNTL AX, AX")
	w.emit("ADDQ AX, BX")
	w.emit("VPSUBD Y2, Y1, Y1")
	w.emit("ADDQ $32, SI")
	w.emit("SUBQ $8, CX")
	w.emit("JGT vector")
	w.emit("MOVQ BX, ret+40(FP)")
	w.end()
}

func (w writer) gather() {
	w.beginRows("gather")
	w.emit("MOVQ rowArgs_bias(DI), R9")
	for j := range blockVectors {
		w.emit("VMOVUPS %d(R9), %s", j*w.size, w.v(j))
	}
	w.emit("PCALIGN $64")
	w.label("pick")
	w.pick(0, "R9")
	w.emit("VBROADCASTSS (BX), %s", w.v(blockVectors))
	for j := range blockVectors {
		w.emit("VFMADD231PS %d(R9), %s, %s", j*w.size, w.v(blockVectors), w.v(j))
	}
	w.nextPicks(1)
	w.relu("rowArgs", blockVectors)
	w.emit("MOVQ rowArgs_gate(DI), R9")
	w.emit("TESTQ R9, R9")
	w.emit("JZ store")
	for j := range blockVectors {
		w.gate(j, fmt.Sprintf("%d(R9)", j*w.size), blockVectors)
	}
	w.label("store")
	for j := range blockVectors {
		w.emit("VMOVUPS %s, %d(DX)", w.v(j), j*w.size)
	}
	w.end()
}

func (w writer) scatter() {
	w.beginRows("scatter")
	for j := range blockVectors {
		w.emit("VMOVUPS %d(DX), %s", j*w.size, w.v(j))
	}
	scalar, sum := w.v(blockVectors), w.v(blockVectors+1)
	w.label("pick")
	w.pick(0, "R9")
	w.emit("VBROADCASTSS (BX), %s", scalar)
	for j := range blockVectors {
		w.emit("VMOVUPS %d(R9), %s", j*w.size, sum)
		w.emit("VFMADD231PS %s, %s, %s", w.v(j), scalar, sum)
		w.emit("VMOVUPS %s, %d(R9)", sum, j*w.size)
	}
	w.nextPicks(1)
	w.end()
}
