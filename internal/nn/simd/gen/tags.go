package main

// listTags gathers each column's bytes as two sets of bits, a column to a lane, and then turns the bits into numbers and keys.
func (w writer) listTags() {
	const one, half, word, bit = "Z8", "Z7", "Z9", "Z10"
	w.openFrame("listTags", "(args *tagArgs) int", 128, 16)
	w.load("tagArgs", "numbers", "DX", "keys", "R10", "actions", "SI", "actionCount", "CX", "spans", "BX", "count", "R8", "order", "R9")
	w.zero(0)
	w.zero(1)
	w.emit("MOVL $1, AX")
	w.emit("VPBROADCASTQ AX, %s", one)
	w.emit("VPSLLQ $6, %s, %s", one, half)
	w.label("action")
	w.emit("VPMOVZXBQ (SI), %s", word)
	for set := range 2 {
		if set > 0 {
			w.emit("VPXORQ %s, %[2]s, %[2]s", half, word)
		}
		w.emit("VPSLLVQ %s, %s, %s", word, one, bit) // a shift past 63 gives 0
		w.emit("VPORQ %s, %[2]s, %[2]s", bit, w.v(set))
	}
	w.emit("ADDQ $8, SI")
	w.emit("DECQ CX")
	w.emit("JNZ action")
	w.emit("VPOPCNTQ Z0, Z2")
	w.emit("VPOPCNTQ Z1, Z3")
	w.emit("VPADDQ Z2, Z3, Z2")
	w.emit("VPCMPQ $4, %s, Z2, K1", one)    // the columns in which the actions differ
	w.emit("VPANDNQ.Z Z0, %s, K1, Z0", one) // a byte of 0 is no tag
	w.emit("VMOVDQA64.Z Z1, K1, Z1")
	w.emit("VMOVUPS Z0, (SP)")
	w.emit("VMOVUPS Z1, 64(SP)")
	w.emit("VMOVUPS (R9), Z0")
	w.label("span") // CX counts the tags listed
	w.emit("MOVL span_set(BX), AX")
	w.emit("MOVQ (SP)(AX*1), AX")
	w.emit("KMOVQ AX, K1")
	w.zero(1) // or Zen would wait for the last span's
	w.emit("VPCOMPRESSB.Z Z0, K1, Z1")
	w.emit("VPBROADCASTW span_key(BX), Y4")
	w.emit("MOVQ CX, SI")
	w.emit("POPCNTQ AX, AX")
	w.emit("ADDQ AX, CX")
	w.label("sixteen")
	w.emit("VPMOVZXBD X1, Z3")
	w.emit("VPADDD.BCST span_number(BX), Z3, Z3")
	w.emit("VMOVUPS Z3, (DX)(SI*4)")
	w.emit("VPMOVZXBW X1, Y3")
	w.emit("VPADDW Y4, Y3, Y3")
	w.emit("VMOVUPS Y3, (R10)(SI*2)")
	w.emit("VALIGND $4, Z1, Z1, Z1")
	w.emit("ADDQ $16, SI")
	w.emit("CMPQ SI, CX")
	w.emit("JLT sixteen")
	w.emit("ADDQ $span__size, BX")
	w.emit("DECQ R8")
	w.emit("JNZ span")
	w.emit("MOVQ CX, ret+8(FP)")
	w.end()
}

// firstLanes sets K1 to as many lanes as a register says, up to 16 or 32, and K2 to the second half of those.
func (w writer) firstLanes(count string, most int) {
	w.emit("MOVL $%d, AX", most)
	w.emit("CMPQ %s, AX", count)
	w.emit("CMOVQLT %s, AX", count)
	w.emit("MOVL $-1, R13")
	w.emit("BZHIL AX, R13, AX")
	w.emit("KMOVD AX, K1")
	w.emit("KSHIFTRD $%d, K1, K2", most/2)
}

// sumByAction takes sixteen actions at a time, and adds each listed tag's worth in the lanes of those that have it.
func (w writer) sumByAction() {
	w.openFrame("sumByAction", "(args *tagArgs)", 128, 8)
	w.load("tagArgs", "actions", "SI", "actionCount", "CX", "byAction", "DX", "keys", "R8", "byTag", "R10", "count", "R12", "order", "AX")
	w.emit("VMOVUPS (AX), Z4")
	w.emit("MOVL $4, AX")
	w.emit("VPBROADCASTB AX, Z5")
	w.emit("VPADDB Z4, Z5, Z5") // for the last four columns
	w.label("sixteen")
	w.firstLanes("CX", 16)
	for half := range 2 {
		w.emit("VMOVDQU64.Z %d(SI), K%d, Z%d", 64*half, 1+half, half)
	}
	for half := range 2 {
		w.emit("VMOVAPS Z%d, Z2", 4+half)
		w.emit("VPERMI2B Z1, Z0, Z2")
		w.emit("VMOVUPS Z2, %d(SP)", 64*half)
	}
	w.zero(0)
	w.zero(1)
	w.emit("MOVQ R12, BX")
	tag := func(fromEnd, sum int) {
		w.emit("MOVBLZX %d(R8)(BX*2), AX", 1-2*fromEnd)
		w.emit("ADDL AX, AX")
		w.emit("VPBROADCASTB %d(R8)(BX*2), X2", -2*fromEnd)
		w.emit("VPCMPEQB (SP)(AX*8), X2, K3")
		w.emit("VADDPS.BCST %d(R10)(BX*4), Z%[2]d, K3, Z%[2]d", -4*fromEnd, sum)
	}
	w.label("tag")
	tag(1, 0)
	w.emit("CMPQ BX, $1")
	w.emit("JEQ summed")
	tag(2, 1)
	w.emit("SUBQ $2, BX")
	w.emit("JNZ tag")
	w.label("summed")
	w.emit("VADDPS Z1, Z0, Z0")
	w.emit("VMOVUPS Z0, K1, (DX)")
	w.emit("ADDQ $64, DX")
	w.emit("ADDQ $128, SI")
	w.emit("SUBQ $16, CX")
	w.emit("JGT sixteen")
	w.end()
}

// sumByTag takes 32 listed tags at a time, and adds each action's figure in the lanes of those that it has.
func (w writer) sumByTag() {
	w.begin("sumByTag", "tagArgs", "actions", "SI", "actionCount", "R8", "byAction", "R9", "keys", "R10", "count", "CX", "byTag", "DX")
	w.emit("MOVL $0x55555555, AX")
	w.emit("KMOVD AX, K5")
	w.emit("KUNPCKDQ K5, K5, K5") // the low byte of each key
	w.label("tags")
	w.emit("VMOVDQU8.Z (R10), K5, Z2")
	w.emit("VPSRLW $8, (R10), Z3")
	w.zero(0)
	w.zero(1)
	w.emit("XORL BX, BX")
	w.label("action")
	w.emit("VPBROADCASTQ (SI)(BX*8), Z4")
	w.emit("VPSHUFB.Z Z3, Z4, K5, Z4") // its tag in each key's column
	w.emit("VPCMPEQW Z2, Z4, K3")
	w.emit("KSHIFTRD $16, K3, K4")
	w.emit("VBROADCASTSS (R9)(BX*4), Z4")
	w.emit("VADDPS Z4, Z0, K3, Z0")
	w.emit("VADDPS Z4, Z1, K4, Z1")
	w.emit("INCQ BX")
	w.emit("CMPQ BX, R8")
	w.emit("JLT action")
	w.firstLanes("CX", 32)
	w.emit("VMOVUPS Z0, K1, (DX)")
	w.emit("VMOVUPS Z1, K2, 64(DX)")
	w.emit("ADDQ $128, DX")
	w.emit("ADDQ $64, R10")
	w.emit("SUBQ $32, CX")
	w.emit("JGT tags")
	w.end()
}
