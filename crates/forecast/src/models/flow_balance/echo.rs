//! An error in unrolling a five-minute sum comes back every `lag` steps, in input and output
//! alike. Such an echo is taken to be whatever leaves the two sides simplest.

/// The square root prefers a few large changes to many small ones. Nothing moves backwards.
fn roughness(values: impl Iterator<Item = f64>) -> f64 {
    let costs = values.scan(None, |last: &mut Option<f64>, value| {
        let change = last.replace(value).map_or(0.0, |last| value - last);
        Some(libm::sqrt(change.abs()) + 4.0 * libm::sqrt((-value).max(0.0)))
    });
    costs.sum()
}

/// Removes the echo of a first sum that did not build up evenly.
pub(super) fn remove(inputs: &mut [f64], rises: &[f64], lag: usize) {
    let outputs: Vec<f64> = (inputs.iter().zip(rises))
        .map(|(input, rise)| input - rise)
        .collect();
    let flooring = |side: &[f64]| -> Vec<f64> {
        let lowest = |phase| {
            side.iter()
                .skip(phase)
                .step_by(lag)
                .copied()
                .reduce(f64::min)
        };
        (0..lag).map(|phase| lowest(phase).unwrap_or(0.0)).collect()
    };
    let mut echoes = [vec![0.0; lag], flooring(inputs), flooring(&outputs)];
    for echo in &mut echoes {
        let middle = echo.iter().sum::<f64>() / lag as f64;
        echo.iter_mut().for_each(|value| *value -= middle);
    }
    let cost = |echo: &[f64]| {
        let side =
            |side: &[f64]| roughness(side.iter().zip(echo.iter().cycle()).map(|(a, b)| a - b));
        side(inputs) + side(&outputs)
    };
    let costs = echoes.iter().map(|echo| (echo, cost(echo)));
    if let Some((echo, _)) = costs.min_by(|a, b| a.1.total_cmp(&b.1)) {
        inputs
            .iter_mut()
            .zip(echo.iter().cycle())
            .for_each(|(input, echo)| *input -= echo);
    }
}
