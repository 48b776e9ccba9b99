use crate::harness::sabre;

#[test]
fn a_misspelt_example_is_suggested() {
    sabre("check metz-1807").fails("missing-file").says("Did you mean metz-1870?");
}

#[test]
fn a_wrong_call_exits_with_two() {
    sabre("check").exits(2);
    sabre("check metz-1870 --format xml").exits(2);
}
