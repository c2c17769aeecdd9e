package report

import (
	"math"
	"slices"
)

// A regression is an ordinary least-squares solution.
type regression struct {
	columnIndexes []int     // the input columns that are not linear combinations of earlier ones
	coefficients  []float64 // for each of columnIndexes
	variances     []float64 // of each coefficient, for a residual variance of 1
	residuals     []float64
	leverages     []float64 // each row's weight in its own prediction
}

// solveLeastSquares factors columns as QR by Gram-Schmidt, which unlike a library's pivoted QR drops dependent columns in input order.
func solveLeastSquares(columns [][]float64, target []float64) regression {
	const dependenceTolerance = 1e-9
	solution := regression{residuals: slices.Clone(target), leverages: make([]float64, len(target))}
	var basis, triangle [][]float64 // the columns of Q and of R
	for index, column := range columns {
		remainder := slices.Clone(column)
		projections := subtractProjections(remainder, basis)
		norm := math.Sqrt(computeDotProduct(remainder, remainder))
		if norm <= dependenceTolerance*math.Sqrt(computeDotProduct(column, column)) {
			continue
		}
		for row := range remainder {
			remainder[row] /= norm
			solution.leverages[row] += float64(remainder[row] * remainder[row])
		}
		basis, triangle = append(basis, remainder), append(triangle, append(projections, norm))
		solution.columnIndexes = append(solution.columnIndexes, index)
	}
	solution.coefficients = substituteBackward(triangle, subtractProjections(solution.residuals, basis))
	solution.variances = make([]float64, len(basis))
	for index := range basis {
		unit := make([]float64, len(basis))
		unit[index] = 1
		for row, entry := range substituteBackward(triangle, unit) {
			solution.variances[row] += float64(entry * entry)
		}
	}
	return solution
}

// subtractProjections makes vector orthogonal to basis, and returns its coordinates there. The second pass removes rounding error.
func subtractProjections(vector []float64, basis [][]float64) []float64 {
	projections := make([]float64, len(basis))
	for range 2 {
		for index, axis := range basis {
			projection := computeDotProduct(vector, axis)
			projections[index] += projection
			for row := range vector {
				vector[row] -= float64(projection * axis[row])
			}
		}
	}
	return projections
}

// substituteBackward solves Rx = values in place, where triangle holds the columns of R.
func substituteBackward(triangle [][]float64, values []float64) []float64 {
	for column := len(values) - 1; column >= 0; column-- {
		values[column] /= triangle[column][column]
		for row := range column {
			values[row] -= float64(triangle[column][row] * values[column])
		}
	}
	return values
}

// The conversions to float64 in this file prevent fused multiply-add, so that every processor gives the same result.
func computeDotProduct(a, b []float64) (sum float64) {
	for index := range a {
		sum += float64(a[index] * b[index])
	}
	return sum
}
