//go:build !amd64 || noasm

package simd

const notAMD64 = "simd: this build has no kernels for amd64"

func hasBF16() bool { return false }

func packAVX2(*float32, *float32, int, int)                    { panic(notAMD64) }
func transposeAVX2(*float32, *float32, int, int, int)          { panic(notAMD64) }
func nonzerosAVX2(*int32, *float32, *float32, *uint8, int) int { panic(notAMD64) }
func pairBF16(*pairArgs)                                       { panic(notAMD64) }
func listTagsBF16(*tagArgs) int                                { panic(notAMD64) }
func sumByActionBF16(*tagArgs)                                 { panic(notAMD64) }
func productsBF16(*rowArgs)                                    { panic(notAMD64) }
func gapsBF16(*softmaxArgs)                                    { panic(notAMD64) }
func sumOddsBF16(*softmaxArgs)                                 { panic(notAMD64) }
func weighBF16(*softmaxArgs)                                   { panic(notAMD64) }
func sumByTagBF16(*tagArgs)                                    { panic(notAMD64) }
