//go:build !amd64 || noasm

package simd

const notAMD64 = "simd: this build has no kernels for amd64"

func hasBF16() bool { return false }

func packAVX2(*float32, *float32, int, int)           { panic(notAMD64) }
func transposeAVX2(*float32, *float32, int, int, int) { panic(notAMD64) }
func pairBF16(*pairArgs)                              { panic(notAMD64) }
func listBF16(*listArgs) int                          { panic(notAMD64) }
