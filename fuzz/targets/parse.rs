//! Any bytes decode, scan and parse, and each fault has a place and some help.

#![no_main]

use sabretache_source::FileId;
use sabretache_syntax::ast::ItemKind;
use sabretache_syntax::{decode, parse, parse_expression, tokens};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (text, _) = decode(bytes, FileId(0));
    let (file, mut faults) = parse(&text, FileId(0));
    let is_broken = file.items.iter().any(|item| matches!(item.kind, ItemKind::Broken { .. }));
    assert!(!is_broken || !faults.is_empty(), "an item is broken, and nothing says why");

    if let Err(more) = parse_expression(text.lines().next().unwrap_or_default(), FileId(0)) {
        assert!(!more.is_empty(), "an expression is refused, and nothing says why");
        faults.extend(more);
    }
    for fault in &faults {
        assert!(!fault.help.is_empty() && !fault.labels.is_empty(), "{fault:?}");
        assert!(fault.labels.iter().all(|label| text.get(label.span.range()).is_some()), "{fault:?}");
    }

    let tokens = tokens(&text);
    assert!(tokens.is_sorted_by(|a, b| a.range.end <= b.range.start));
    assert!(tokens.iter().all(|token| text.get(token.range.clone()).is_some()));
});
