package effect

import (
	"image"
	"math"
)

// BlurExtent is the distance, in standard deviations, beyond which a Gaussian blur has no visible effect.
const BlurExtent = 3

// weightBits is the fixed-point precision of filter weights, and sampleBits that of samples. Integer arithmetic gives the same
// pixels on every processor.
const weightBits, sampleBits = 24, 8

// Blur applies a Gaussian blur in place, with standard deviations in pixels. Pixels outside img count as transparent.
// The time per pixel does not depend on sigmaX or sigmaY.
func Blur(img *image.RGBA, sigmaX, sigmaY float64) {
	size := img.Rect.Size()
	blurAxis(img.Pix, size.X, 4, size.Y, img.Stride, sigmaX)
	blurAxis(img.Pix, size.Y, img.Stride, size.X, 4, sigmaY)
}

// blurAxis blurs each channel of lineCount lines of length pixels. The steps are in bytes.
func blurAxis(pixels []byte, length, pixelStep, lineCount, lineStep int, sigma float64) {
	if !(sigma > 0.1) {
		return
	}
	sigma = min(sigma, 100*float64(length)) // a larger sigma also leaves about nothing
	filter, padding := newLineFilter(sigma)
	line, scratch := make([]int64, length+2*padding), make([]int64, length+2*padding)
	for index := range 4 * lineCount {
		samples, union := pixels[index/4*lineStep+index%4:], byte(0)
		clear(line)
		for i := range length {
			union |= samples[i*pixelStep]
			line[padding+i] = int64(samples[i*pixelStep]) << sampleBits
		}
		if union == 0 {
			continue
		}
		for i, value := range filter(line, scratch)[:length] {
			samples[i*pixelStep] = byte(min(255, (value+1<<(sampleBits-1))>>sampleBits))
		}
	}
}

// A lineFilter convolves line, and returns the result without its padding. It overwrites both arguments.
type lineFilter func(line, scratch []int64) []int64

func toWeight(fraction float64) int64 { return int64(math.Round(fraction * (1 << weightBits))) }

func newLineFilter(sigma float64) (filter lineFilter, padding int) {
	const minBoxSigma = 2 // below this, box filters are a poor approximation
	if sigma < minBoxSigma {
		return newKernelFilter(sigma)
	}
	// Three box filters, whose fractional end weights make the variance exact.
	variance := sigma * sigma / 3
	radius := math.Floor((math.Sqrt(12*variance+1) - 1) / 2)
	end := (2*radius + 1) * (variance - radius*(radius+1)/3) / (2 * ((radius+1)*(radius+1) - variance))
	total := 2*radius + 1 + 2*end
	width, innerWeight, endWeight := 2*int(radius)+1, toWeight(1/total), toWeight(end/total)
	return func(line, scratch []int64) []int64 {
		for range 3 {
			sum, output := int64(0), scratch[:len(line)-width-1]
			for _, value := range line[1 : width+1] {
				sum += value
			}
			for i := range output {
				output[i] = (sum*innerWeight + (line[i]+line[i+width+1])*endWeight) >> weightBits
				sum += line[i+width+1] - line[i+1]
			}
			line, scratch = output, line
		}
		return line
	}, 3 * (int(radius) + 1)
}

func newKernelFilter(sigma float64) (filter lineFilter, padding int) {
	padding = int(math.Ceil(BlurExtent * sigma))
	densities, total := make([]float64, 2*padding+1), 0.0
	for i := range densities {
		distance := float64(i-padding) / sigma
		densities[i] = math.Exp(-distance * distance / 2)
		total += densities[i]
	}
	weights := make([]int64, len(densities))
	for i, density := range densities {
		weights[i] = toWeight(density / total)
	}
	return func(line, scratch []int64) []int64 {
		output := scratch[:len(line)-2*padding]
		for i := range output {
			sum := int64(0)
			for j, value := range line[i:][:len(weights)] {
				sum += value * weights[j]
			}
			output[i] = sum >> weightBits
		}
		return output
	}, padding
}
