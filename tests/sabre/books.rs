use crate::harness::{Folder, folders_in, repository_file};
use crate::print::text_of;

const SUDAN: &str = r#"
    supplement "sudan" { version: "2.1", author: "Our club", text: "The Sudan, *1883* to 1898." }
    weapon "Martini" { ranges: [4", 8", 14", 20"], fire: +2 }
    troop "Regulars" from "Foot" { weapon: "Martini", formations: line, square, points: 70 }
    troop "Camelry" from "Horse" { weapon: "Martini", points: 45 }
    card "Thirst" { text: "Every unit *must* rest." }
    deck "Column" { 3 "Thirst", 2 "Maneuver" }
    characterization "Old Hands" { pack: "Desert", copies: 3, chips: 8, cards { +1 "Maneuver" } }
    stratagem "Mirage" { text: "The enemy sees water.", do { gain_chips(owner, 1) } }
    table "Wells" { gives: whole, roll: d6, 1..4: 0, 5..6: 2 }
    army_list "River Column" {
      deck: "Column", pack: "Desert", points: 900
      limit infantry { share: 50%..100% }
      limit "Camelry" { units: 0..2 }
      require "It has at least two units." { that: count(army.units) >= 2 }
    }
    # A phase is longer in the heat.
    replace rule phase_pool = 24
    variant "Night" { text: "Nobody sees much.", adjustment "Dark" { to: fire, by: -3 } }
"#;
const BATTLE: &str = r#"
    use "sudan"
    scenario "Abu Klea" {
      text: "Reach the wells."
      army "British" { list: "River Column", briefing: "Keep the square.", 3 "Regulars" }
      army "Ansar" { command "Left" { unit "Black Flag" { troop: "Foot", quality: eager, hidden: yes } } }
    }
"#;

fn sudan(more: &str) -> Folder {
    Folder::new()
        .file("sabre.toml", "supplements = [\"lib\"]")
        .file("lib/sudan/supplement.sabre", format!("{SUDAN}\n{more}"))
        .file("abu-klea/scenario.sabre", BATTLE)
}

fn with_chapter(markdown: &str) -> Folder {
    sudan("book \"Sand\" { chapters: \"one.md\" }").file("lib/sudan/one.md", markdown)
}

fn markdown(folder: &Folder, arguments: &str) -> String {
    folder.sabre(&format!("book {arguments} -o out.md")).succeeds();
    folder.read("out.md").replace('\u{a0}', " ")
}

fn chapters(book: &str) -> Vec<&str> {
    book.lines().filter_map(|line| line.strip_prefix("## ")).collect()
}

#[track_caller]
fn assert_has(book: &str, parts: &[&str]) {
    for part in parts {
        assert!(book.contains(part), "{part:?} is not in\n{book}");
    }
}

#[test]
fn a_supplement_that_declares_nothing_is_a_whole_book() {
    let book = markdown(&sudan(""), ".");
    assert_has(
        &book,
        &[
            "# Sudan\n",
            "Our club\\\nVersion 2.1",
            "The Sudan, *1883* to 1898.",
            "| Martini | 4\", 8\", 14\", 20\" | +2 |",
            "| **Infantry**: Regulars 70 | 50% to 100% of units |",
            "| **Camelry**: 45 | Up to 2 units |",
            "- It has at least two units.",
            "| Thirst | 3 |\n| **Total** | **5** |",
            "- **Thirst**: Every unit *must* rest.",
            "| Old Hands | 3 | 8 | The deck gains 1 Maneuver. |",
            "**Mirage.** The enemy sees water.",
            "| 5 to 6 | 2 |",
            "**Phase pool.** A phase is longer in the heat.",
            "Nobody sees much.",
            "| Dark | −3 |",
            "## Abu Klea\n\nReach the wells.",
            "Keep the square.",
            "| 1–3 | 3 × Regulars |",
            "Black Flag (Foot), *hidden, quality Eager*",
        ],
    );
    assert!(!book.contains("| Guns |"), "core's troops are not the supplement's");
}

#[test]
fn a_scenarios_book_has_what_it_uses_and_nothing_that_is_rolled() {
    let folder = sudan("");
    let book = markdown(&folder, "abu-klea");
    assert_eq!(chapters(&book)[..2], ["The Battle", "Troops and Weapons"]);
    assert_has(&book, &["| Regulars | infantry", "| Foot | infantry", "| Martini |"]);
    assert!(!book.contains("| Guns |"));
    assert_eq!(markdown(&folder, "abu-klea --muster 77"), book);
}

#[test]
fn prices_are_those_of_the_rule_in_force() {
    let doubled = markdown(&sudan("replace rule unit_points(unit) = 2 * previous(unit)"), ".");
    assert_has(&doubled, &["Regulars 140", "**Camelry**: 90"]);
    let by_quality = "replace rule unit_points(unit) = if unit is cavalry and unit.quality == ready then 1 else previous(unit)";
    assert_has(&markdown(&sudan(by_quality), "."), &["Regulars 70", "**Camelry**: varies"]);
}

#[test]
fn an_authors_chapters_take_in_the_sections_that_they_place() {
    let folder = sudan(
        r#"book "Sand" { chapters: "a.md", "2-the-nile.md", appendices: "z.md", leave_out: "Stratagems" }"#,
    )
    .file(
        "lib/sudan/a.md",
        "# Introduction\n\nMine.\n\n## Water\n\nBefore.\n![[wells]]\nAfter, see [[Army Lists]].",
    )
    .file("lib/sudan/2-the-nile.md", "\u{feff}It is long.\r\n\r\n![[Abu Klea/Map]]\r\n")
    .file("lib/sudan/z.md", "# Reading\n\nSee [the river](2-the-nile.md).");
    let book = markdown(&folder, ".");
    let all = chapters(&book);
    assert_eq!(
        (&all[..3], all.last()),
        (&["Introduction", "The Nile", "Troops and Weapons"][..], Some(&"Reading"))
    );
    assert!(!all.contains(&"Stratagems") && !book.contains("*1883*"));
    assert_has(
        &book,
        &[
            "Before.\n\n#### Wells\n\n| d6 |",
            "After, see [Army Lists](#army-lists).",
            "It is long.\n\n![Abu Klea",
            "[the river](#the-nile)",
        ],
    );
    assert_eq!([book.matches("| 5 to 6 |").count(), book.matches("map-1.png").count()], [1, 1]);
    assert!(folder.bytes("out-pictures/map-1.png").starts_with(b"\x89PNG"));
}

#[test]
fn markup_in_an_authors_words_stays_text() {
    let folder = sudan(
        r#"
        book "<i>Sand</i>" { chapters: "one.md" }
        troop "<img src=x> | *Bashi* Bazouks" from "Horse"
    "#,
    );
    folder.write(
        "lib/sudan/one.md",
        "# One\n\n<script>go()</script>\n\n6\" < 8\", d6*2 or d8*3, <b>x</b> * [y](javascript:go())",
    );
    let run =
        folder.sabre("book . -o out.html").succeeds().says("warning[not-in-the-book]").says("one.md:5:");
    let page = folder.read("out.html");
    for live in ["<script", "<b>", "<i>Sand", "<img src=x", "javascript:"] {
        assert!(!page.contains(live), "{live} is in the page\n{run}");
    }
    assert_has(&page, &["d6*2 or d8*3", "go()", "| *Bashi* Bazouks"]);
    assert!(page.split("src=\"").skip(1).all(|rest| rest.starts_with("data:")));
    assert_has(
        &markdown(&folder, "."),
        &[r"\<script\>go()\</script\>", r"d6\*2 or d8\*3", r"| \<img src=x\> \| \*Bashi\* Bazouks |"],
    );
    folder.sabre("book . -o out.pdf").succeeds();
    assert_has(
        &text_of(&folder, "out.pdf"),
        &["<script>go()</script>", "6\" < 8\", d6*2 or d8*3, <b>x</b> * y"],
    );
}

#[test]
fn a_fault_in_a_chapter_is_an_error_at_its_line_and_nothing_is_written() {
    for (chapter, code, words) in [
        ("# One\n\n![[Wels]]", "unknown-section", "Did you mean Wells?"),
        ("# One\n\n![a](lost.png)", "missing-file", "There is no picture called"),
        ("# One\n\n![a](../../../out.png)", "outside-folder", "lies outside"),
        ("# One\n\n![a](https://example.org/a.png)", "outside-folder", "from the web"),
        ("| a |\n|---|\n| 1 | 2 |", "not-in-the-book", "more cells"),
        (&format!("# One\n\n{} deep", ">".repeat(5_000)), "limit", "16 deep"),
        (&format!("# One\n\n{}", "![[Wells]]".repeat(11)), "limit", "10 times"),
    ] {
        let folder = with_chapter(chapter);
        folder.sabre("book . -o out.pdf").fails(code).says(words).says("one.md:3:");
        assert!(!folder.path("out.pdf").exists());
    }
    sudan("book \"Sand\" { chapters: \"lost.md\" }").sabre("check lib/sudan --static").fails("missing-file");
    with_chapter("# One").sabre("book . -o lib/sudan/one.md").exits(2).says("would replace");
}

#[test]
fn check_finds_a_heading_that_the_book_lacks_and_a_chapter_that_is_empty() {
    with_chapter("# One\n\n![[Wels]]").sabre("check lib/sudan").fails("unknown-section").says("one.md:3:");
    with_chapter("# One\n\nSee [[Army Lits]].").sabre("check lib/sudan").succeeds().says("[[Army Lists]]?");
    with_chapter("\r\n").sabre("check lib/sudan --static").succeeds().says("one.md is empty");
}

#[test]
fn a_chapter_may_be_pasted_with_no_break_spaces() {
    let chapter = "# Deep Water\n\n- See [[Army Lists]].\n\n1. Drink.\n\n![[River Column]]";
    let pasted = chapter.replace(' ', "\u{a0}");
    assert_eq!(markdown(&with_chapter(&pasted), "."), markdown(&with_chapter(chapter), "."));
}

#[test]
fn a_variant_that_needs_armies_still_has_its_cards_and_tables() {
    let variant = r#"variant "Mutiny" {
        # The army that is unpaid.
        option unpaid: army
        option other: army = armies[2]
        table "Grievance" { gives: whole, roll: d6, 1..5: 0, 6: 17 }
        characterization "Sullen" { pack: "Desert", chips: 1 }
        on setup { gain_chips(unpaid, roll("Grievance")) }
    }"#;
    let book = markdown(&sudan(variant), ".");
    assert_has(&book, &["**Unpaid.** The army that is unpaid.", "| 6 | 17 |", "| Sullen | 1 | 1 |"]);
    assert!(!book.contains("Other Army"), "{book}");
}

#[test]
fn a_scenario_with_an_error_is_left_out_with_a_warning() {
    let folder = sudan("").file("tamai/scenario.sabre", "use \"sudan\"\narmy \"A\" { 1 \"Regulers\" }");
    folder.sabre("book . -o out.md").succeeds().says("tamai/scenario.sabre has errors");
    assert!(chapters(&folder.read("out.md")).contains(&"Abu Klea"));
}

#[test]
fn a_bundle_keeps_its_chapters_and_their_pictures() {
    let folder = Folder::of(
        "book \"B\" { chapters: \"one.md\" }\narmy \"A\" { 1 \"Foot\" }\narmy \"B\" { 1 \"Foot\" }",
    )
    .file("one.md", "# One\n\n![View](a%20view.jpg)")
    .file("a view.jpg", repository_file("crates/print/tests/print/sideways.jpg"));
    folder.sabre("build a.sabre").succeeds();
    let elsewhere = Folder::new().file("a.bundle.json", folder.bytes("build/a.bundle.json"));
    assert_eq!(markdown(&elsewhere, "a.bundle.json"), markdown(&folder, "a.sabre"));
    assert_has(&elsewhere.read("out.md"), &["![View](out-pictures/picture-1.jpg)"]);
}

#[test]
fn an_author_may_have_a_book_of_another_sort() {
    let folder = Folder::of("kind book\nproperty pages: whole per book\nbook \"Ledger\" { pages: 3 }");
    assert_has(&markdown(&folder, "a.sabre"), &["| Ledger | 3 |"]);
}

#[test]
fn emphasis_is_set_on_cards_and_in_briefings() {
    let folder = Folder::of(
        r#"card "Up" { text: "Remove *all* pins, d6*2 or d8*3." }
           army "A" { briefing: "Hold **at any cost**.", deck { 9 "Up" }, 1 "Foot" }
           army "B" { 1 "Foot" }"#,
    );
    let pack = crate::print::printed(&folder, "a.sabre --sheets cards,briefings --army A");
    assert_has(&pack, &["Remove all pins, d6*2 or d8*3.", "Hold at any cost."]);
}

#[test]
fn every_bundled_supplement_makes_a_book_without_a_warning() {
    let folder = Folder::new();
    for supplement in folders_in("supplements") {
        let run = folder.sabre(&format!("book {supplement} -o out.html")).succeeds();
        assert_eq!(run.stderr, "Wrote out.html\n", "{supplement}");
        assert!(!folder.read("out.html").contains("<pre>"), "{supplement} shows its source");
    }
}
