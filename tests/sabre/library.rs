//! The Rust library gives what the command does.

use sabretache::{Scenario, Severity};

use crate::check::ARMIES;
use crate::harness::Folder;

#[test]
fn it_builds_and_plays_as_the_command_does_whatever_becomes_of_the_files() {
    let folder = Folder::new().file("dawn.sabre", format!("{ARMIES}card \"Rain\""));
    let scenario = Scenario::open(folder.path("dawn.sabre")).unwrap();
    folder.sabre("build dawn").succeeds();
    let end = folder.sabre("run dawn --seed 4 --format json").json_lines().pop().unwrap();
    folder.write("dawn.sabre", "crad");

    let (ending, bundle) = std::thread::scope(|scope| {
        let playing = scope.spawn(|| scenario.play(4).unwrap());
        (playing.join().unwrap(), scenario.bundle().unwrap())
    });
    assert_eq!(
        (ending.winner.as_deref(), Some(ending.turns.into())),
        (end["winner"].as_str(), end["turns"].as_u64())
    );
    assert!(bundle == folder.read("build/dawn.bundle.json"));
    assert!(scenario.pdf().unwrap() == folder.bytes("build/dawn.pdf"));
    assert_eq!(scenario.odds("count(\"Red\".units)").unwrap()[0].value, "2");

    let [warning] = scenario.diagnostics() else { panic!("{:?}", scenario.diagnostics()) };
    let place = warning.place.as_ref().unwrap();
    assert_eq!((warning.severity, &*warning.code, place.line), (Severity::Warning, "unused-card", 3));
}

#[test]
fn every_failure_has_a_code() {
    let code = |error: sabretache::Error| error.diagnostics()[0].code.clone();
    let cards = Scenario::from_source("card \"Rain\"").unwrap();
    assert_eq!(code(cards.play(1).unwrap_err()), "nothing-to-play");
    assert_eq!(code(cards.odds("1 / 0").unwrap_err()), "division-by-nought");
    assert_eq!(code(Scenario::from_bundle("{").unwrap_err()), "damaged-bundle");
    assert_eq!(
        code(Scenario::from_source("use \"tests/frozen/every-form.sabre\"").unwrap_err()),
        "missing-file"
    );
}

#[test]
fn the_deepest_source_needs_no_large_stack() {
    let source = format!("rule deep = {}1{}{}", "(".repeat(120), " + 1".repeat(990), ")".repeat(120));
    let deep = move || Scenario::from_source(&source).unwrap().odds("deep").unwrap().remove(0).value;
    assert_eq!(std::thread::Builder::new().stack_size(512 << 10).spawn(deep).unwrap().join().unwrap(), "991");
}
