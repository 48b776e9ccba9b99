use sabretache_syntax::format;

use crate::{FILE, SAMPLES, codes, shape};

#[test]
fn the_samples_are_tidy_already() {
    for sample in SAMPLES {
        let (tidy, sample) = (format(sample, FILE).unwrap(), sample.replace("4x \"", "4 \""));
        tidy.lines().zip(sample.lines()).for_each(|(tidy, line)| assert_eq!(tidy, line));
        assert_eq!(tidy.len(), sample.len());
    }
}

#[test]
fn untidy_files_are_tidied() {
    for (typed, tidy) in [
        ("", ""),
        ("\n\na{b:1,c :[ 1,2 ]}  \n\n\n\nd{}", "a { b: 1, c: [1, 2] }\n\nd { }\n"),
        (
            "a {\n\n\tb {\n#one \n\t\t3× “F–”   # two\n# three\n\n}\n}",
            "a {\n  b {\n    #one\n    3 \"F–\"   # two\n    # three\n  }\n}\n",
        ),
        (
            "x: a≥–1 AND b<>2×c, 1…3, 6”, 15cm, D12+1, .5",
            "x: a >= -1 and b != 2 * c, 1..3, 6\", 15 cm, d12+1, 0.5\n",
        ),
        ("x: 1/2, 1 /2, a/2, 6\"/2", "x: 1/2, 1 / 2, a / 2, 6\" / 2\n"),
        ("t { 1-3:a, 11 + : b, ..0: c }", "t { 1-3: a, 11+: b, ..0: c }\n"),
        (
            "do { return -1, x=y-1, remove(x), remove (x) }",
            "do { return -1, x = y - 1, remove(x), remove (x) }\n",
        ),
        ("x: “a \"b\"”", "x: “a \"b\"”\n"),
        ("a:    1\nlonger:   2", "a: 1\nlonger: 2\n"),
        ("t {\n    a:       1,  5\n    longer: 20, 10\n}", "t {\n  a:       1,  5\n  longer: 20, 10\n}\n"),
        ("x: [\n1,\n        f(\n2)\n    ]", "x: [\n  1,\n  f(\n    2)\n]\n"),
        ("a {\n    path: [[1, 2],\n           [3, 4]]\n}", "a {\n  path: [[1, 2],\n         [3, 4]]\n}\n"),
        ("tags: a,\nb,\nc: 1", "tags: a,\n  b,\nc: 1\n"),
        (
            "do {\nif a\nand b {\nc()\n}\nelse {\nd()\n}\n}",
            "do {\n  if a\n    and b {\n    c()\n  }\n  else {\n    d()\n  }\n}\n",
        ),
        (
            "a {\ntext: \"\"\"\n\tone  –\n\n\t two\n\"\"\"\n}",
            "a {\n  text: \"\"\"\n    one  –\n\n     two\n    \"\"\"\n}\n",
        ),
        ("rule r(a,\nb):\n whole = 1", "rule r(a,\n  b):\n    whole = 1\n"),
    ] {
        assert_eq!(format(typed, FILE).unwrap(), tidy);
        assert_eq!(format(tidy, FILE).unwrap(), tidy);
        assert_eq!(shape(typed), shape(tidy));
    }
}

#[test]
fn a_file_with_a_fault_is_refused() {
    assert_eq!(codes(&format("army \"Red\" { chips 20 }", FILE).unwrap_err()), ["missing-colon"]);
}
