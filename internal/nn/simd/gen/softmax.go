package main

import "fmt"

// eachRow emits a kernel that visits the rows of a batch. R8 points to a row's figures.
func (w writer) eachRow(name string, body func()) {
	w.begin(name, "softmaxArgs", "z", "SI", "odds", "DX", "out", "R9", "offsets", "R10", "rows", "R8", "count", "R11")
	w.label("row")
	body()
	w.emit("ADDQ $4, R10")
	w.emit("ADDQ $Softmax__size, R8")
	w.emit("DECQ R11")
	w.emit("JNZ row")
	w.end()
}

// eachLogit emits a loop over a row's logits, two vectors at a time, so that few rows need a second round.
// The body gets a vector's mask, and a way to address it in an array.
func (w writer) eachLogit(loop string, body func(mask string, in func(array string) string)) {
	w.emit("MOVL (R10), BX")
	w.emit("MOVL 4(R10), CX")
	w.emit("SUBQ BX, CX")
	w.emit("SUBQ $const_Tail, CX")
	w.label(loop)
	w.firstLanes("CX", 32)
	for half := range 2 {
		body(fmt.Sprint("K", 1+half), func(array string) string { return fmt.Sprintf("%d(%s)(BX*4)", 64*half, array) })
	}
	w.emit("ADDQ $32, BX")
	w.emit("SUBQ $32, CX")
	w.emit("JGT %s", loop)
}

// acrossLanes leaves in every lane of a register the result of an operation over them all.
func (w writer) acrossLanes(operation string, register int) {
	const spare = "Z15"
	for _, swap := range []string{"VSHUFF32X4 $0x4e, %[1]s, %[1]s", "VSHUFF32X4 $0xb1, %[1]s, %[1]s", "VPERMILPS $0x4e, %s", "VPERMILPS $0xb1, %s"} {
		w.emit("%s, %s", fmt.Sprintf(swap, w.v(register)), spare)
		w.emit("%s %s, %[3]s, %[3]s", operation, spare, w.v(register))
	}
}

func (w writer) gaps() {
	w.eachRow("gaps", func() {
		w.emit("MOVL (R10), BX")
		w.emit("VBROADCASTSS (SI)(BX*4), Z0")
		w.eachLogit("top", func(mask string, in func(string) string) { w.emit("VMAXPS %s, Z0, %s, Z0", in("SI"), mask) })
		w.acrossLanes("VMAXPS", 0)
		w.emit("VMOVSS X0, Softmax_Top(R8)")
		w.eachLogit("gap", func(mask string, in func(string) string) {
			w.emit("VMOVUPS.Z %s, %s, Z1", in("SI"), mask)
			w.emit("VSUBPS Z0, Z1, Z1")
			w.emit("VMOVUPS Z1, %s, %s", mask, in("DX"))
		})
	})
}

// oddsAndGaps loads a vector's odds into Z3, and its gaps from the top in Z0 into Z4.
func (w writer) oddsAndGaps(mask string, in func(string) string) {
	w.emit("VMOVUPS.Z %s, %s, Z3", in("DX"), mask)
	w.emit("VMOVUPS.Z %s, %s, Z4", in("SI"), mask)
	w.emit("VSUBPS Z0, Z4, Z4")
}

func (w writer) sumOdds() {
	w.eachRow("sumOdds", func() {
		w.emit("VBROADCASTSS Softmax_Top(R8), Z0")
		w.zero(1)
		w.zero(2)
		w.eachLogit("logits", func(mask string, in func(string) string) {
			w.oddsAndGaps(mask, in)
			w.emit("VADDPS Z3, Z1, Z1")
			w.emit("VFMADD231PS Z3, Z4, Z2")
		})
		for i, field := range []string{"Total", "Weighted"} {
			w.acrossLanes("VADDPS", 1+i)
			w.emit("VMOVSS X%d, Softmax_%s(R8)", 1+i, field)
		}
	})
}

func (w writer) weigh() {
	w.eachRow("weigh", func() {
		w.emit("VBROADCASTSS Softmax_Top(R8), Z0")
		for i, field := range []string{"Centre", "Slope", "Level", "Scale"} {
			w.emit("VBROADCASTSS Softmax_%s(R8), Z%d", field, 5+i)
		}
		w.eachLogit("logits", func(mask string, in func(string) string) {
			w.oddsAndGaps(mask, in)
			w.emit("VADDPS Z5, Z4, Z4")
			w.emit("VFMADD213PS Z7, Z6, Z4")
			w.emit("VMULPS Z8, Z4, Z4")
			w.emit("VMULPS Z3, Z4, Z4")
			w.emit("VMOVUPS Z4, %s, %s", mask, in("R9"))
		})
	})
}
