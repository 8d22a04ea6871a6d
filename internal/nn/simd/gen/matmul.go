package main

import "fmt"

var tileHeights = []int{6, 2, 1}

func (w writer) tileKernels() {
	for _, rows := range tileHeights {
		w.tiles(fmt.Sprint("wide", rows), rows, w.size/16)
		w.tiles(fmt.Sprint("narrow", rows), rows, 1)
	}
}

// tiles emits the product for a column of tiles, each held in registers. A is
// broadcast through two strides, so one kernel serves A and its transpose unpacked.
func (w writer) tiles(name string, rows, vectors int) {
	w.begin(name, "tileArgs", "a", "R13", "c", "R14", "start", "R12", "gate", "R15",
		"rowA", "R8", "stepA", "R9", "width", "R10", "tiles", "R11", "stepB", "DX")
	spare := rows * vectors
	// eachSum visits the tile's registers, with a pointer that moves down its rows.
	eachSum := func(pointer, stride string, visit func(acc int, memory string)) {
		for i := range rows {
			for j := range vectors {
				visit(i*vectors+j, fmt.Sprintf("%d(%s)", j*w.size, pointer))
			}
			w.emit("ADDQ %s, %s", stride, pointer)
		}
	}

	w.label("tile")
	eachSum("R12", "tileArgs_startWidth(DI)", func(acc int, memory string) { w.emit("VMOVUPS %s, %s", memory, w.v(acc)) })
	w.emit("MOVQ R13, AX")
	w.emit("LEAQ (R8)(R8*2), BX")
	w.emit("ADDQ AX, BX")
	w.emit("MOVQ tileArgs_b(DI), SI")
	w.emit("MOVQ tileArgs_depth(DI), CX")
	step := func(b string) {
		for j := range vectors {
			w.emit("VMOVUPS %d%s, %s", j*w.size, b, w.v(spare+j))
		}
		for i, entry := range []string{"(AX)", "(AX)(R8*1)", "(AX)(R8*2)", "(BX)", "(BX)(R8*1)", "(BX)(R8*2)"}[:rows] {
			a := spare + vectors + i%2
			w.emit("VBROADCASTSS %s, %s", entry, w.v(a))
			for j := range vectors {
				w.multiplyAdd(spare+j, a, i*vectors+j)
			}
		}
		w.emit("ADDQ R9, AX")
		w.emit("ADDQ R9, BX")
	}
	// The loop is unrolled twice; an odd step goes first.
	w.emit("SHRQ $1, CX")
	w.emit("JCC pairs")
	step("(SI)")
	w.emit("ADDQ DX, SI")
	w.emit("TESTQ CX, CX")
	w.emit("JZ finish")
	w.emit("PCALIGN $64")
	w.label("pairs")
	step("(SI)")
	step("(SI)(DX*1)")
	w.emit("LEAQ (SI)(DX*2), SI")
	w.emit("DECQ CX")
	w.emit("JNZ pairs")

	w.label("finish")
	w.relu("tileArgs", spare)
	w.emit("TESTQ R15, R15")
	w.emit("JZ store")
	eachSum("R15", "R10", func(acc int, memory string) { w.gate(acc, memory, spare) })
	w.label("store")
	eachSum("R14", "R10", func(acc int, memory string) { w.emit("VMOVUPS %s, %s", w.v(acc), memory) })
	w.emit("IMUL3Q $%d, R8, AX", rows)
	w.emit("ADDQ AX, R13")
	w.emit("DECQ R11")
	w.emit("JNZ tile")
	w.end()
}

// pack copies two vectors from each of some rows into one run.
func (w writer) pack() {
	w.open("pack", "panel, b *float32, width, rows int", 32)
	w.loadArgs("panel", "AX", "b", "SI", "width", "DX", "rows", "CX")
	w.label("row")
	for j := range 2 {
		w.emit("VMOVUPS %d(SI), %s", j*w.size, w.v(j))
		w.emit("VMOVUPS %s, %d(AX)", w.v(j), j*w.size)
	}
	w.emit("ADDQ DX, SI")
	w.emit("ADDQ $%d, AX", 2*w.size)
	w.emit("DECQ CX")
	w.emit("JNZ row")
	w.end()
}

// transpose turns blocks of eight rows by four columns.
func (w writer) transpose() {
	w.open("transpose", "dst, src *float32, dstWidth, srcWidth, blocks int", 40)
	w.loadArgs("dst", "DX", "src", "SI", "dstWidth", "R8", "srcWidth", "R9", "blocks", "CX")
	w.label("block") // with rows 0 to 3 in the low lanes, and 4 to 7 in the high
	w.emit("MOVQ SI, AX")
	for i := range 4 {
		w.emit("VMOVUPS (AX), X%d", i)
		w.emit("VINSERTF128 $1, (AX)(R9*4), Y%[1]d, Y%[1]d", i)
		w.emit("ADDQ R9, AX")
	}
	for i, unpack := range []string{"VUNPCKLPS", "VUNPCKHPS"} {
		w.emit("%s Y1, Y0, Y%d", unpack, 4+2*i)
		w.emit("%s Y3, Y2, Y%d", unpack, 5+2*i)
		for _, unpack := range []string{"VUNPCKLPD", "VUNPCKHPD"} {
			w.emit("%s Y%d, Y%d, Y8", unpack, 5+2*i, 4+2*i)
			w.emit("VMOVUPS Y8, (DX)")
			w.emit("ADDQ R8, DX")
		}
	}
	w.emit("ADDQ $16, SI")
	w.emit("DECQ CX")
	w.emit("JNZ block")
	w.end()
}
