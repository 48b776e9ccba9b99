//! Adds, changes and removes entries, keeping the comments and the layout around them.
//!
//! An *entry* is anything that stands in a file or in braces, and a *holder* is one with braces of its own: a
//! declaration, a count or a switch. The edits that one call gives never overlap. New text may have several lines,
//! indented as if it stood at the top of a file.

use sabretache_compiler::Project;
use sabretache_ide::Edit;
use sabretache_source::{FileId, Span, fold};
use sabretache_syntax::ast::{Item, ItemKind, Mode};

/// The longest that a line is let grow by having entries put beside others.
const WIDTH: usize = 110;

/// Keys, each with the source of its value, or with none if it is to be taken out.
pub type Keys<'a> = [(&'a str, Option<String>)];

/// The entry that has this span.
pub fn item_at(project: &Project, span: Span) -> Option<&Item> {
    path_to(project, span).pop().filter(|item| item.span == span)
}

/// The entries that a span is in, from the outermost.
pub fn path_to(project: &Project, span: Span) -> Vec<&Item> {
    let (mut path, mut items) = (Vec::new(), project.tree(span.file).map_or(&[][..], |tree| &tree.items));
    while let Some(item) = items.iter().find(|item| item.span.contains(span)) {
        path.push(item);
        items = body(item);
    }
    path
}

pub fn body(holder: &Item) -> &[Item] {
    match &holder.kind {
        ItemKind::Declaration(declaration) => &declaration.body,
        ItemKind::Count(count) => &count.body,
        ItemKind::Switch { options, .. } => options,
        _ => &[],
    }
}

/// The entry that gives a key.
pub fn key<'a>(holder: &'a Item, name: &str) -> Option<&'a Item> {
    let name = fold(name);
    body(holder).iter().rfind(|item| matches!(&item.kind, ItemKind::Key { key, .. } if key.key == name))
}

/// All that follows a key's colon.
pub fn value_span(entry: &Item) -> Option<Span> {
    let ItemKind::Key { values, .. } = &entry.kind else { return None };
    Some(values.first()?.span.to(entry.span))
}

/// The source of a new holder, on one line if that is short.
pub fn holder(head: &str, body: &[String]) -> String {
    match format!("{head} {{ {} }}", body.join(", ")) {
        _ if body.is_empty() => head.to_owned(),
        line if !line.contains('\n') && line.chars().count() <= WIDTH => line,
        _ => format!("{head} {{\n  {}\n}}", indented(&body.join("\n"), "  ")),
    }
}

/// Sets, adds and takes out keys.
pub fn with_keys(project: &Project, holder: &Item, keys: &Keys) -> Vec<Edit> {
    let (mut edits, mut gone, mut new) = (Vec::new(), Vec::new(), Vec::new());
    for (name, value) in keys {
        match (key(holder, name), value) {
            (Some(entry), Some(value)) => {
                edits.extend(value_span(entry).map(|at| replaced(project, at, value)))
            }
            (Some(entry), None) => gone.push(entry.span),
            (None, Some(value)) => new.push(format!("{name}: {value}")),
            (None, None) => {}
        }
    }
    while let Some((span, entry)) = gone.last().zip(new.last()) {
        edits.push(replaced(project, *span, entry));
        gone.pop();
        new.pop();
    }
    edits.extend(without(project, holder, &gone));
    if !new.is_empty() {
        let last = body(holder).iter().rfind(|item| matches!(item.kind, ItemKind::Key { .. }));
        edits.extend(inserted(project, holder, last, &new, true));
    }
    edits
}

/// Puts an entry in a holder, after the last that is `alike`, or else last of all.
pub fn with_item(project: &Project, holder: &Item, entry: &str, alike: impl Fn(&Item) -> bool) -> Vec<Edit> {
    let other = body(holder).iter().rfind(|item| alike(item)).or(body(holder).last());
    inserted(project, holder, other, &[entry.to_owned()], false)
}

/// Takes some entries out of a holder. Braces that are left empty go too, and so does an `amend` that has no more to say.
pub fn without(project: &Project, holder: &Item, gone: &[Span]) -> Vec<Edit> {
    let is_emptied = is_emptied(project, holder, gone);
    match (&holder.kind, braces(project, holder)) {
        _ if !is_emptied => removed_all(project, gone),
        (ItemKind::Declaration(it), _) if is_emptied && matches!(it.mode, Mode::Amend | Mode::AmendEvery) => {
            vec![removed(project, holder.span)]
        }
        (_, Some(braces)) => {
            let start = text(project, braces.file)[..braces.start as usize].trim_end().len() as u32;
            vec![Edit { span: Span { start, ..braces }, text: String::new() }]
        }
        (_, None) => Vec::new(),
    }
}

/// Whether a holder would have nothing in its braces, not even a comment, without some entries.
pub fn is_emptied(project: &Project, holder: &Item, gone: &[Span]) -> bool {
    let comments = project.tree(holder.span.file).map_or(&[][..], |tree| &tree.comments);
    let comments = comments.iter().copied().filter(|&comment| holder.span.contains(comment));
    let mut all = body(holder).iter().map(|item| item.span).chain(comments);
    !gone.is_empty() && all.all(|span| gone.iter().any(|gone| gone.contains(span)))
}

/// Puts text straight after a span.
pub fn inserted_after(span: Span, text: String) -> Edit {
    insertion(span.file, span.end as usize, text)
}

/// Puts text in the place of a span, indented to suit.
pub fn replaced(project: &Project, span: Span, new: &str) -> Edit {
    Edit { span, text: indented(new, indent(around(project, span).0)) }
}

/// Puts an entry after another: on the next line if that one has its line to itself, and otherwise beside it.
pub fn after(project: &Project, other: Span, entry: &str) -> Edit {
    let (before, rest) = around(project, other);
    let entry = indented(entry, indent(before));
    if before.trim().is_empty() && is_blank(rest) {
        let gap = if entry.contains('\n') { "\n" } else { "" };
        insertion(other.file, other.end as usize + rest.len(), format!("{gap}\n{before}{entry}"))
    } else {
        insertion(other.file, other.end as usize, format!(", {entry}"))
    }
}

/// Puts an entry at the end of a file, set off from what is there unless that is a line which starts in the same way.
pub fn appended(project: &Project, file: FileId, entry: &str) -> Edit {
    let text = text(project, file);
    let last = text.lines().next_back().unwrap_or_default();
    let ending = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
    let is_alike = !entry.contains('\n') && last.split(' ').next() == entry.split(' ').next();
    let gap = if last.is_empty() || is_alike { "" } else { "\n" };
    insertion(file, text.len(), format!("{ending}{gap}{entry}\n"))
}

/// Takes out an entry with its comma, or with its line if it has that to itself.
pub fn removed(project: &Project, entry: Span) -> Edit {
    let (before, rest) = around(project, entry);
    let after_comma = rest.trim_start().strip_prefix(',').map(str::trim_start);
    let (back, on) = match (after_comma, before.trim_end().strip_suffix(',')) {
        _ if before.trim().is_empty() && after_comma.unwrap_or(rest).trim().is_empty() => {
            return removed_lines(project, entry, before.len(), rest.len());
        }
        (Some(next), _) => (0, rest.len() - next.len()),
        (None, Some(previous)) => (before.len() - previous.len(), 0),
        (None, None) => (0, indent(rest).len()),
    };
    Edit {
        span: Span { start: entry.start - back as u32, end: entry.end + on as u32, ..entry },
        text: String::new(),
    }
}

/// Takes out entries, which may be neighbours, or inside each other, or in different files.
pub fn removed_all(project: &Project, entries: &[Span]) -> Vec<Edit> {
    let (mut entries, mut runs) = (entries.to_vec(), Vec::<Span>::new());
    entries.sort_by_key(|span| (span.file, span.start, std::cmp::Reverse(span.end)));
    for span in entries {
        let touches = |run: &&mut Span| {
            let gap = text(project, run.file).get(run.end as usize..span.start as usize).unwrap_or_default();
            let has_lines =
                || around(project, **run).0.trim().is_empty() && is_blank(around(project, span).1);
            run.file == span.file
                && gap.chars().all(|c| c == ',' || c.is_whitespace())
                && (!gap.contains('\n') || has_lines())
        };
        match runs.last_mut().filter(touches) {
            Some(run) => run.end = run.end.max(span.end),
            None => runs.push(span),
        }
    }
    let mut edits: Vec<Edit> = runs.into_iter().map(|run| removed(project, run)).collect();
    for at in 1..edits.len() {
        let (earlier, span) = (edits[at - 1].span, &mut edits[at].span);
        if earlier.file == span.file {
            span.start = span.start.max(earlier.end);
        }
    }
    edits
}

/// A blank line goes too, if it would be left beside another, a brace or an end of the file.
fn removed_lines(project: &Project, entry: Span, before: usize, rest: usize) -> Edit {
    let text = text(project, entry.file);
    let (mut start, mut end) = (entry.start as usize - before, text.len().min(entry.end as usize + rest + 1));
    let (above, below) = (&text[..start], &text[end..]);
    if above.ends_with("\n\n") && (below.trim_start_matches(' ').starts_with(['\n', '}']) || below.is_empty())
    {
        start -= 1;
    } else if below.starts_with('\n') && (above.is_empty() || above.ends_with("{\n")) {
        end += 1;
    }
    Edit { span: Span { start: start as u32, end: end as u32, ..entry }, text: String::new() }
}

/// Puts entries after `other`, or else first. With `beside`, they may join a line that has several already.
fn inserted(
    project: &Project,
    holder: &Item,
    other: Option<&Item>,
    new: &[String],
    beside: bool,
) -> Vec<Edit> {
    let (file, (head, tail)) = (holder.span.file, around(project, holder.span));
    let (outer, joined) = (indent(head), new.join(", "));
    let lines =
        |margin: &str| new.iter().fold(String::new(), |all, it| all + "\n" + margin + &indented(it, margin));
    let fits =
        |line: &str| !joined.contains('\n') && line.chars().count() + joined.chars().count() + 4 <= WIDTH;
    let (inner, whole) = (format!("{outer}  "), project.sources.text(holder.span));
    let stays_a_line = !whole.contains('\n') && fits(&format!("{head}{whole}{tail}"));
    let block =
        || if stays_a_line { format!("{{ {joined} }}") } else { format!("{{{}\n{outer}}}", lines(&inner)) };

    let Some(braces) = braces(project, holder) else {
        return vec![insertion(file, holder.span.end as usize, format!(" {}", block()))];
    };
    let (open, items) = (Span { end: braces.start + 1, ..braces }, body(holder));
    if items.is_empty() && last_comment(project, braces).is_none() {
        return vec![Edit { span: braces, text: block() }];
    }
    if !project.sources.text(braces).contains('\n') && !stays_a_line {
        // Each entry gets a line, but for keys that stood together.
        let is_key = |item: &Item| matches!(item.kind, ItemKind::Key { .. });
        let gap = |at: usize| {
            let (last, next) = (at.checked_sub(1).map(|at| &items[at]), items.get(at));
            let is_here = last.map(|item| item.span) == other.map(|item| item.span);
            let start = last.map_or(open.end, |item| item.span.end);
            let span = Span { file, start, end: next.map_or(braces.end - 1, |item| item.span.start) };
            let (new, margin) =
                (if is_here { lines(&inner) } else { String::new() }, next.map_or(outer, |_| &inner));
            (is_here || !last.is_some_and(is_key) || !next.is_some_and(is_key))
                .then(|| Edit { span, text: format!("{new}\n{margin}") })
        };
        return (0..=items.len()).filter_map(gap).collect();
    }
    let comment = last_comment(project, braces).filter(|_| items.is_empty());
    let anchor = other.map(|other| other.span).or(comment).unwrap_or(open);
    let (before, rest) = around(project, anchor);
    let shares = other.is_some() && !before.trim().is_empty() && beside && fits(before);
    let is_first_line = !text(project, file)[open.start as usize..anchor.start as usize].contains('\n');
    vec![match other {
        _ if is_blank(rest) && !shares => {
            let margin = if is_first_line { &inner } else { indent(before) };
            insertion(file, anchor.end as usize + rest.len(), lines(margin))
        }
        Some(_) => insertion(file, anchor.end as usize, format!(", {}", indented(&joined, indent(before)))),
        None => insertion(file, open.end as usize, format!(" {},", indented(&joined, &inner))),
    }]
}

/// From a holder's `{` to its `}`.
fn braces(project: &Project, holder: &Item) -> Option<Span> {
    let source = project.sources.text(holder.span);
    let is_open = |token: &sabretache_syntax::Token| source.get(token.range.clone()) == Some("{");
    let head = &source
        [..body(holder).first().map_or(source.len(), |it| (it.span.start - holder.span.start) as usize)];
    let open =
        sabretache_syntax::tokens(head).into_iter().rfind(is_open).filter(|_| source.ends_with('}'))?;
    Some(Span { start: holder.span.start + open.range.start as u32, ..holder.span })
}

fn last_comment(project: &Project, within: Span) -> Option<Span> {
    project.tree(within.file)?.comments.iter().copied().rfind(|&comment| within.contains(comment))
}

fn text(project: &Project, file: FileId) -> &str {
    project.sources.get(file).map_or("", |file| &file.text)
}

/// What stands before a span in its first line, and after it in its last.
pub(super) fn around(project: &Project, span: Span) -> (&str, &str) {
    let text = text(project, span.file);
    let (before, after) = (&text[..span.start as usize], &text[span.end as usize..]);
    (before.rsplit('\n').next().unwrap_or_default(), after.split('\n').next().unwrap_or_default())
}

/// Whether the rest of a line has no more entries.
pub(super) fn is_blank(rest: &str) -> bool {
    let rest = rest.trim_start_matches([' ', '\t', ',']);
    rest.is_empty() || rest.starts_with('#')
}

pub(super) fn indent(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

fn indented(text: &str, margin: &str) -> String {
    let line = |(at, line): (usize, &str)| {
        if at == 0 || line.is_empty() { line.to_owned() } else { format!("{margin}{line}") }
    };
    text.split('\n').enumerate().map(line).collect::<Vec<_>>().join("\n")
}

fn insertion(file: FileId, at: usize, text: String) -> Edit {
    Edit { span: Span { file, start: at as u32, end: at as u32 }, text }
}
