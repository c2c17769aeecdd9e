package jpegcodec

// The transforms use the Arai-Agui-Nakajima factorization, whose scale factors are folded into the quantization tables.

// zigzag maps a coefficient's position in the file to its row-major index.
var zigzag = func() (indices [64]uint8) {
	position := 0
	for diagonal := range 15 {
		for i := range diagonal + 1 {
			x, y := i, diagonal-i
			if diagonal%2 == 1 {
				x, y = y, x
			}
			if x < 8 && y < 8 {
				indices[position] = uint8(8*y + x)
				position++
			}
		}
	}
	return indices
}()

// scaleFactors[k] is √2·cos(kπ/16), or 1 for k = 0, with scaleBits of fraction.
var scaleFactors = [8]int64{16384, 22725, 21407, 19266, 16384, 12873, 8867, 4520}

const (
	scaleBits = 14
	// sampleBits is the fraction of dequantized coefficients. It includes the transform's division by 8.
	sampleBits = 15
	// sampleBias undoes the level shift, and rounds.
	sampleBias = 128<<sampleBits + 1<<(sampleBits-1)

	// Multipliers, with 16 bits of fraction.
	sqrt2       = 92682
	cos2        = 60547 // cos(2π/16)
	cos6        = 25080
	cos2Plus6   = cos2 + cos6
	cos2Minus6  = cos2 - cos6
	factorShift = 16
)

// A block holds coefficients in zigzag order. Its spare elements let readBlock store any position without a bounds check.
type block [256]int16

func (b *block) dequantize(multipliers *[64]int64, position uint8) int64 {
	return int64(b[position]) * multipliers[position&63]
}

// positions is the inverse of zigzag.
var positions = func() (result [64]uint8) {
	for position, index := range zigzag {
		result[index] = uint8(position)
	}
	return result
}()

// scaleQuantization returns the multipliers for an inverse transform to size × size samples. Both are in zigzag order.
func scaleQuantization(table *[64]uint16, size int) (multipliers [64]int64) {
	for position, step := range table {
		index := int(zigzag[position])
		if x, y := index%8, index/8; x < size && y < size {
			multipliers[position] = int64(step) * scaleFactors[x*8/size] * scaleFactors[y*8/size] >> (2*scaleBits + 3 - sampleBits)
		}
	}
	return multipliers
}

// clampedSamples saturates values from -384 to 639. Others, which no valid file produces, wrap around.
var clampedSamples = func() (samples [1024]uint8) {
	for i := range 128 + 512 {
		samples[i] = uint8(min(i, 255))
	}
	return samples
}()

func clampSample(v int64) uint8 { return clampedSamples[v>>sampleBits&1023] }

// invertBlock writes size × size samples to out. Omitting the higher frequencies is a low-pass filter.
func invertBlock(out []uint8, stride, size int, b *block, q *[64]int64) {
	switch size {
	case 1:
		out[0] = clampSample(b.dequantize(q, 0) + sampleBias)
	case 2:
		dc, horizontal, vertical, diagonal := b.dequantize(q, 0)+sampleBias, b.dequantize(q, 1), b.dequantize(q, 2), b.dequantize(q, 4)
		out[0], out[1] = clampSample(dc+vertical+horizontal+diagonal), clampSample(dc+vertical-horizontal-diagonal)
		out[stride], out[stride+1] = clampSample(dc-vertical+horizontal-diagonal), clampSample(dc-vertical-horizontal+diagonal)
	case 4:
		invertBlock4(out, stride, b, q)
	default:
		invertBlock8(out, stride, b, q)
	}
}

// invert4 is the 4-point transform, which is also the even half of the 8-point one.
func invert4(a, b, c, d int64) (int64, int64, int64, int64) {
	outer := b + d
	inner := (b-d)*sqrt2>>factorShift - outer
	return a + c + outer, a - c + inner, a - c - inner, a + c - outer
}

// invertOdd is the odd half of the 8-point transform.
func invertOdd(c1, c3, c5, c7 int64) (o0, o1, o2, o3 int64) {
	shared := (c5 - c3 + c1 - c7) * cos2
	o0 = c1 + c7 + c5 + c3
	o1 = (shared-(c5-c3)*cos2Plus6)>>(factorShift-1) - o0
	o2 = (c1+c7-c5-c3)*sqrt2>>factorShift - o1
	return o0, o1, o2, (shared-(c1-c7)*cos2Minus6)>>(factorShift-1) - o2
}

func invertBlock4(out []uint8, stride int, b *block, q *[64]int64) {
	t00, t10, t20, t30 := invert4(b.dequantize(q, 0)+sampleBias, b.dequantize(q, 2), b.dequantize(q, 3), b.dequantize(q, 9))
	t01, t11, t21, t31 := invert4(b.dequantize(q, 1), b.dequantize(q, 4), b.dequantize(q, 8), b.dequantize(q, 11))
	t02, t12, t22, t32 := invert4(b.dequantize(q, 5), b.dequantize(q, 7), b.dequantize(q, 12), b.dequantize(q, 18))
	t03, t13, t23, t33 := invert4(b.dequantize(q, 6), b.dequantize(q, 13), b.dequantize(q, 17), b.dequantize(q, 24))
	s0, s1, s2, s3 := invert4(t00, t01, t02, t03)
	storeRow(out, s0, s1, s2, s3)
	s0, s1, s2, s3 = invert4(t10, t11, t12, t13)
	storeRow(out[stride:], s0, s1, s2, s3)
	s0, s1, s2, s3 = invert4(t20, t21, t22, t23)
	storeRow(out[2*stride:], s0, s1, s2, s3)
	s0, s1, s2, s3 = invert4(t30, t31, t32, t33)
	storeRow(out[3*stride:], s0, s1, s2, s3)
}

func storeRow(row []uint8, s0, s1, s2, s3 int64) {
	*(*[4]uint8)(row) = [4]uint8{clampSample(s0), clampSample(s1), clampSample(s2), clampSample(s3)}
}

func invertBlock8(out []uint8, stride int, b *block, q *[64]int64) {
	var t [8][8]int64
	for x := range 8 {
		e0, e1, e2, e3 := invert4(b.dequantize(q, positions[x]), b.dequantize(q, positions[16+x]), b.dequantize(q, positions[32+x]), b.dequantize(q, positions[48+x]))
		o0, o1, o2, o3 := invertOdd(b.dequantize(q, positions[8+x]), b.dequantize(q, positions[24+x]), b.dequantize(q, positions[40+x]), b.dequantize(q, positions[56+x]))
		t[0][x], t[1][x], t[2][x], t[3][x], t[4][x], t[5][x], t[6][x], t[7][x] = e0+o0, e1+o1, e2+o2, e3+o3, e3-o3, e2-o2, e1-o1, e0-o0
	}
	for y := range t {
		c, row := &t[y], out[y*stride:][:8]
		e0, e1, e2, e3 := invert4(c[0]+sampleBias, c[2], c[4], c[6])
		o0, o1, o2, o3 := invertOdd(c[1], c[3], c[5], c[7])
		row[0], row[7] = clampSample(e0+o0), clampSample(e0-o0)
		row[1], row[6] = clampSample(e1+o1), clampSample(e1-o1)
		row[2], row[5] = clampSample(e2+o2), clampSample(e2-o2)
		row[3], row[4] = clampSample(e3+o3), clampSample(e3-o3)
	}
}

// transformRows applies the forward transform to each row of in, and writes the results as the columns of out.
func transformRows(out, in *[64]int64) {
	for y := range 8 {
		s := (*[8]int64)(in[8*y:])
		outer, inner := s[0]+s[7]+s[3]+s[4], s[1]+s[6]+s[2]+s[5]
		out[y], out[32+y] = outer+inner, outer-inner
		outer, inner = s[0]+s[7]-s[3]-s[4], s[1]+s[6]-s[2]-s[5]
		rotated := (outer + inner) * sqrt2 >> (factorShift + 1)
		out[16+y], out[48+y] = outer+rotated, outer-rotated

		d0, d1, d2, d3 := s[0]-s[7], s[1]-s[6], s[2]-s[5], s[3]-s[4]
		shared, middle := (d3+d2-d1-d0)*cos6, (d2+d1)*sqrt2>>(factorShift+1)
		low, high := ((d3+d2)*cos2Minus6+shared)>>factorShift, ((d1+d0)*cos2Plus6+shared)>>factorShift
		out[8+y], out[56+y], out[40+y], out[24+y] = d0+middle+high, d0+middle-high, d0-middle+low, d0-middle-low
	}
}
