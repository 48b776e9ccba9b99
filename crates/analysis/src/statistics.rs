//! Intervals, and a test of whether a difference is more than noise.

/// How many standard errors make half of a 95% interval.
pub(crate) const Z: f64 = 1.959_963_984_540_054;

/// Wilson's 95% interval for a share.
pub(crate) fn interval(count: u64, among: u64) -> [f64; 2] {
    if among == 0 {
        return [0.0, 1.0];
    }
    let (count, among) = (count as f64, among as f64);
    let middle = (count + Z * Z / 2.0) / (among + Z * Z);
    let half = Z / (among + Z * Z) * (count * (among - count) / among + Z * Z / 4.0).sqrt();
    [if count == 0.0 { 0.0 } else { middle - half }, if count == among { 1.0 } else { middle + half }]
}

/// The chance that tosses of a fair coin split at least this unevenly: McNemar's exact test, when
/// the two counts are the pairs that changed each way.
pub(crate) fn sign_test(one_way: u64, other_way: u64) -> f64 {
    let (tosses, fewer) = ((one_way + other_way) as f64, one_way.min(other_way));
    let mut log_chance = -tosses * std::f64::consts::LN_2;
    let mut tail = 0.0;
    for heads in (0..=fewer).map(|heads| heads as f64) {
        tail += libm::exp(log_chance);
        log_chance += libm::log((tosses - heads) / (heads + 1.0));
    }
    (2.0 * tail).min(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_end_of_an_interval_is_z_standard_errors_from_what_was_seen() {
        for end in interval(81, 263) {
            let errors = (81.0 / 263.0 - end) / (end * (1.0 - end) / 263.0).sqrt();
            assert!((errors.abs() - Z).abs() < 1e-9);
        }
        assert_eq!((interval(0, 20)[0], interval(20, 20)[1]), (0.0, 1.0));
    }

    #[test]
    fn the_sign_test_counts_both_tails() {
        assert!((sign_test(8, 2) - 2.0 * (1.0 + 10.0 + 45.0) / 1024.0).abs() < 1e-12);
        assert_eq!((sign_test(0, 0), sign_test(5, 5)), (1.0, 1.0));
        assert!((sign_test(50_310, 49_690) - 0.05).abs() < 0.001);
    }
}
