package main

// bf16Kernels are those that BF16 does not share with AVX-512.
func (w writer) bf16Kernels() {
	w.tileKernels()
	w.pair()
	w.listTags()
	w.sumByAction()
	w.sumByTag()
	w.products()
	w.gaps()
	w.sumOdds()
	w.weigh()
}

// The mandatory prefixes of an instruction, as EVEX has them.
const prefixF3, prefixF2 = 2, 3

// evex emits an instruction of the map 0F38 that Go's assembler lacks, on three Z registers in Go's order.
func (w writer) evex(name string, prefix, opcode, rm, vvvv, reg int) {
	inverted := func(register, bit int) int { return ^register >> bit & 1 }
	p0 := inverted(reg, 3)<<7 | inverted(rm, 4)<<6 | inverted(rm, 3)<<5 | inverted(reg, 4)<<4 | 2
	p1 := ^vvvv&15<<3 | 4 | prefix
	p2 := 2<<5 | inverted(vvvv, 4)<<3
	modRM := 3<<6 | reg&7<<3 | rm&7
	w.emit("LONG $%#08x; WORD $%#04x // %s Z%d, Z%d, Z%d", 0x62|p0<<8|p1<<16|p2<<24, opcode|modRM<<8, name, rm, vvvv, reg)
}

// multiplyAdd adds a times b to sum: lane by lane or, in BF16, pair by pair.
func (w writer) multiplyAdd(b, a, sum int) {
	if w.name == "BF16" {
		w.evex("VDPBF16PS", prefixF3, 0x52, b, a, sum)
	} else {
		w.emit("VFMADD231PS %s, %s, %s", w.v(b), w.v(a), w.v(sum))
	}
}

// products takes four rows at a time. Each sum starts from its row's bias.
func (w writer) products() {
	w.beginRows("products")
	w.emit("MOVQ rowArgs_bias(DI), DI")
	rows := []string{"R9", "R10", "R11", "R12"}
	w.label("pick")
	for i, row := range rows {
		w.emit("MOVL %d(AX), %s", 4*i, row)
		w.emit("VMOVSS (DI)(%s*4), X%d", row, i)
		w.emit("IMULQ R8, %s", row)
		w.emit("ADDQ SI, %s", row)
	}
	w.emit("XORL R13, R13")
	w.label("step")
	w.emit("VMOVUPS (DX)(R13*1), Z4")
	for i, row := range rows {
		w.emit("VMOVUPS (%s)(R13*1), Z5", row)
		w.multiplyAdd(5, 4, i)
	}
	w.emit("ADDQ $64, R13")
	w.emit("CMPQ R13, R8")
	w.emit("JLT step")
	// Each fold interleaves two sums as it halves them.
	for _, fold := range []struct {
		size        string
		into, other int
	}{{"PS", 0, 1}, {"PS", 2, 3}, {"PD", 0, 2}} {
		w.emit("VUNPCKH%s Z%d, Z%d, Z4", fold.size, fold.other, fold.into)
		w.emit("VUNPCKL%s Z%d, Z%[3]d, Z%[3]d", fold.size, fold.other, fold.into)
		w.emit("VADDPS Z4, Z%[1]d, Z%[1]d", fold.into)
	}
	w.emit("VEXTRACTF64X4 $1, Z0, Y4")
	w.emit("VADDPS Y4, Y0, Y0")
	w.emit("VEXTRACTF128 $1, Y0, X4")
	w.emit("VADDPS X4, X0, X0")
	w.emit("VMOVUPS X0, (BX)")
	w.nextPicks(len(rows))
	w.end()
}

func (w writer) pair() {
	w.begin("pair", "pairArgs", "to", "DX", "first", "SI", "order", "AX", "second", "R8", "step", "R9", "rows", "R10")
	w.emit("VMOVDQU16 (AX), Z2")
	for i, field := range []string{"secondLanes", "lastFirstLanes", "lastSecondLanes"} {
		w.emit("KMOVW pairArgs_%s(DI), K%d", field, i+1)
	}
	store := func() {
		w.evex("VCVTNE2PS2BF16", prefixF2, 0x72, 0, 1, 0)
		w.emit("VPERMW Z0, Z2, Z0")
		w.emit("VMOVUPS Z0, (DX)")
		w.emit("ADDQ $64, DX")
	}
	w.label("row")
	w.emit("MOVQ SI, AX")
	w.emit("MOVQ pairArgs_whole(DI), CX")
	w.emit("TESTQ CX, CX")
	w.emit("JZ last")
	w.label("whole")
	w.emit("VMOVUPS (AX), Z0")
	w.emit("VMOVUPS.Z (AX)(R8*1), K1, Z1")
	store()
	w.emit("ADDQ R9, AX")
	w.emit("DECQ CX")
	w.emit("JNZ whole")
	w.label("last")
	w.emit("KORTESTW K2, K2")
	w.emit("JZ next")
	w.emit("VMOVUPS.Z (AX), K2, Z0")
	w.emit("VMOVUPS.Z (AX)(R8*1), K3, Z1")
	store()
	w.label("next")
	w.emit("ADDQ pairArgs_rowStep(DI), SI")
	w.emit("DECQ R10")
	w.emit("JNZ row")
	w.end()
}
