package main

import "fmt"

const blockVectors = 8

func (w writer) beginRows(name string) {
	w.begin(name, "rowArgs", "picks", "AX", "scalars", "BX", "w", "SI", "vector", "DX", "width", "R8", "count", "CX")
}

// pick points a register at the row of the nth pick from here.
func (w writer) pick(n int, register string) {
	w.emit("MOVL %d(AX), %s", 4*n, register)
	w.emit("IMULQ R8, %s", register)
	w.emit("ADDQ SI, %s", register)
}

func (w writer) nextPicks(n int) {
	w.emit("ADDQ $%d, AX", 4*n)
	w.emit("ADDQ $%d, BX", 4*n)
	w.emit("SUBQ $%d, CX", n)
	w.emit("JGT pick")
}

// dots takes four rows at a time, which share the loads of the vector and the final sums.
func (w writer) dots() {
	w.beginRows("dots")
	rows := []string{"R9", "R10", "R11", "R12"}
	w.label("pick")
	for i, row := range rows {
		w.pick(i, row)
		w.zero(i)
	}
	w.emit("XORQ R13, R13")
	w.label("step")
	w.emit("VMOVUPS (DX)(R13*1), %s", w.v(4))
	for i, row := range rows {
		w.emit("VFMADD231PS (%s)(R13*1), %s, %s", row, w.v(4), w.v(i))
	}
	w.emit("ADDQ $%d, R13", w.size)
	w.emit("CMPQ R13, rowArgs_vectoredWidth(DI)")
	w.emit("JLT step")
	if w.size == 64 {
		for i := range rows {
			w.emit("VEXTRACTF64X4 $1, Z%d, Y4", i)
			w.emit("VADDPS Y4, Y%[1]d, Y%[1]d", i)
		}
	}
	w.emit("VHADDPS Y1, Y0, Y0")
	w.emit("VHADDPS Y3, Y2, Y2")
	w.emit("VHADDPS Y2, Y0, Y0")
	w.emit("VEXTRACTF128 $1, Y0, X1")
	w.emit("VADDPS X1, X0, X0")
	w.emit("VMOVUPS X0, (BX)")
	w.nextPicks(len(rows))
	w.end()
}

func (w writer) gather() {
	w.beginRows("gather")
	for j := range blockVectors {
		w.zero(j)
	}
	w.label("pick")
	w.pick(0, "R9")
	w.emit("VBROADCASTSS (BX), %s", w.v(blockVectors))
	for j := range blockVectors {
		w.emit("VFMADD231PS %d(R9), %s, %s", j*w.size, w.v(blockVectors), w.v(j))
	}
	w.nextPicks(1)
	w.emit("MOVQ rowArgs_gate(DI), R9")
	w.emit("TESTQ R9, R9")
	w.emit("JZ store")
	w.zero(blockVectors)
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
