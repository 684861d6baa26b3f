//! Least squares over a few columns.

use nalgebra::{SMatrix, SVector};

/// The factors of the columns that come closest to each row's value, and the sum of the squared
/// misses. A column of zeros gets a factor of 0.
pub(crate) fn solve<const N: usize>(
    rows: impl Iterator<Item = ([f64; N], f64)> + Clone,
) -> Option<([f64; N], f64)> {
    let (mut spread, mut along) = (SMatrix::<f64, N, N>::zeros(), SVector::<f64, N>::zeros());
    for (row, value) in rows.clone() {
        let row = SVector::from(row);
        spread += row * row.transpose();
        along += row * value;
    }
    for at in 0..N {
        spread[(at, at)] += 1e-12 * spread[(at, at)] + f64::MIN_POSITIVE.sqrt();
    }
    let factors = spread.cholesky()?.solve(&along);
    let miss = |(row, value)| factors.dot(&SVector::from(row)) - value;
    let missed: f64 = rows.map(miss).map(|it: f64| it * it).sum();
    missed.is_finite().then(|| (factors.into(), missed))
}
