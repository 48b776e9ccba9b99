//! The mixed strategies with which two sides should play a zero-sum game, by fictitious play.

/// Given what the first side scores with each of its strategies (a row) against each of the second's, how often each should play each.
pub(super) fn equilibrium(scores: &[Vec<f64>]) -> [Vec<f64>; 2] {
    const ROUNDS: usize = 10_000;
    let sizes = [scores.len(), scores.first().map_or(0, Vec::len)];
    let (mut plays, mut earned) = (sizes.map(|size| vec![0.0; size]), sizes.map(|size| vec![0.0; size]));
    for _ in 0..ROUNDS {
        let [row, column] = [0, 1].map(|side| heaviest(&earned[side]));
        (plays[0][row], plays[1][column]) = (plays[0][row] + 1.0, plays[1][column] + 1.0);
        earned[0].iter_mut().zip(scores).for_each(|(earned, scores)| *earned += scores[column]);
        earned[1].iter_mut().zip(&scores[row]).for_each(|(earned, score)| *earned -= score);
    }
    plays.map(|plays| plays.iter().map(|times| times / ROUNDS as f64).collect())
}

/// The place of the first of the greatest.
pub(super) fn heaviest(weights: &[f64]) -> usize {
    (0..weights.len()).rev().max_by(|&a, &b| weights[a].total_cmp(&weights[b])).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_side_mixes_so_that_the_other_gains_nothing_by_choosing() {
        // 0.9p + 0.4(1 - p) = 0.2p + 0.7(1 - p) at p = 0.3, and 0.9q + 0.2(1 - q) = 0.4q + 0.7(1 - q) at q = 0.5.
        let [rows, columns] = equilibrium(&[vec![0.9, 0.2], vec![0.4, 0.7], vec![0.1, 0.1]]);
        assert!((rows[0] - 0.3).abs() < 0.02 && (columns[0] - 0.5).abs() < 0.02 && rows[2] == 0.0);
    }
}
