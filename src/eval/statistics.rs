//! Sums up measurements.

/// `None` without values.
pub(super) fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    Some((values.get(values.len().checked_sub(1)? / 2)? + values.get(values.len() / 2)?) / 2.0)
}

/// The `k` for which `y = c * x^k` fits best, by least squares on the logarithms.
pub(super) fn exponent(points: impl IntoIterator<Item = (f64, f64)>) -> Option<f64> {
    let logs: Vec<(f64, f64)> = points.into_iter().map(|(x, y)| (x.ln(), y.ln())).collect();
    let middle = logs.iter().map(|(x, _)| x).sum::<f64>() / logs.len() as f64;
    let spread: f64 = logs.iter().map(|(x, _)| (x - middle).powi(2)).sum();
    let slope = logs.iter().map(|(x, y)| (x - middle) * y).sum::<f64>() / spread;
    (spread > 1e-9 && slope.is_finite()).then_some(slope)
}

#[cfg(test)]
mod tests {
    use super::{exponent, median};

    #[test]
    fn the_median_ignores_an_outlier() {
        assert_eq!(median([9.0, 1.0, 2.0]), Some(2.0));
        assert_eq!(median([4.0, 1.0, 2.0, 90.0]), Some(3.0));
        assert_eq!(median([]), None);
    }

    #[test]
    fn the_exponent_tells_linear_from_quadratic_growth() {
        let of = |time: fn(f64) -> f64| exponent([25.0, 50.0, 100.0].map(|x| (x, time(x))));
        assert!((of(|x| 3.0 * x).unwrap() - 1.0).abs() < 1e-9);
        assert!((of(|x| x * x / 7.0).unwrap() - 2.0).abs() < 1e-9);
        assert_eq!(exponent([(5.0, 1.0), (5.0, 2.0)]), None);
    }
}
