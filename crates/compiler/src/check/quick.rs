//! The lines of the quick reference: what each is `about`, and whether its words are still true of that.

use foldhash::{HashMap, HashSet};
use sabretache_model::{Change, FunctionId, Gist, KindId, Origin, QuickKind, QuickLine, Subject, Thing};
use sabretache_source::{Code, Span, fold};
use sabretache_syntax::ast::{Expr, ExprKind, Item, ItemKind};

use super::Context;
use crate::declare::Piece;
use crate::export::{Reach, gists, reach};
use crate::ir::Node;
use crate::items::{as_name, flattened, key_values, span_of, text_of};
use crate::plan::Plan;

/// The keys of a line that put something on the sheet.
const CONTENT: [&str; 5] = ["says", "rows", "prices", "table", "modifiers"];
/// The keys of a thing that no line's words depend on. Prices are printed as they stand.
const HARMLESS: [&str; 9] =
    ["text", "source", "aliases", "arises", "image", "symbol", "worth", "cost", "chips"];

/// Some source, and the layer that it is in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Writing {
    layer: usize,
    span: Span,
}

impl From<&Piece<'_>> for Writing {
    fn from(piece: &Piece) -> Writing {
        Writing { layer: piece.layer, span: piece.span }
    }
}

pub(super) fn check(cx: &mut Context) {
    for (kind, key) in [(KindId::UNIT, "makes units"), (KindId::TERRAIN, "makes terrain")] {
        cx.env.fill(Thing::GAME, key, cx.plan.kinds_made.contains(&kind));
    }
    let Some(kind) = cx.env.program.quick_kind(QuickKind::Line) else { return };
    let lines = Vec::from_iter(cx.env.program.things(kind).map(|line| (line, about(cx, line))));
    if cx.report.has_errors() || cx.plan.target.bots.is_some() || cx.plan.project.probe.is_some() {
        return;
    }
    let (program, bodies) = (&cx.env.program, &cx.bodies);
    let rules = program.rules.iter().enumerate().map(|(at, rule)| (rule.function, at)).collect();
    let audit = Audit { cx, rules, gists: gists(program, bodies), reach: reach(program, bodies) };
    let audited =
        |(line, about): (Thing, Vec<Subject>)| QuickLine { changes: audit.changes(line, &about), about };
    cx.env.program.quick_lines = lines.into_iter().map(audited).collect();
}

fn about(cx: &Context, line: Thing) -> Vec<Subject> {
    let entity = &cx.source.things[line];
    if let Some((values, _)) = entity.key("text").next() {
        let (message, help) =
            ("A quick_line's `text` would never be printed.", "Write `says` in place of `text`.");
        cx.report.error(Code::UnknownKey, span_of(values), message, help);
    }
    let named =
        entity.key("about").flat_map(|(values, layer)| flattened(values).iter().map(move |it| (it, layer)));
    let named = named.take_while(|(name, _)| cx.report.budget.afford_steps(1, name.span));
    named.flat_map(|(name, layer)| subjects(cx, name, layer)).collect()
}

/// A bare name is a rule's, an event's or both. A thing is given with its kind, since many share their names with rules.
fn subjects(cx: &Context, written: &Expr, layer: usize) -> Vec<Subject> {
    const HELP: &str = "Name a rule or an event, or give a thing with its kind, as in action(\"Fire\").";
    let env = &cx.env;
    match &written.kind {
        ExprKind::Name(name) => {
            let event = env.resolve(&env.events, layer, name);
            let rule = if event.is_some() {
                env.resolve(&env.rules, layer, name)
            } else {
                env.expect_rule(layer, name)
            };
            rule.map(Subject::Rule).into_iter().chain(event.map(Subject::Event)).collect()
        }
        ExprKind::Call { on: None, name: kind, args }
            if let (Some(kind), [only]) = (env.kind_meant(kind), &args[..])
                && let Some(name) = as_name(&only.value) =>
        {
            Vec::from_iter(env.expect_thing(&[kind], name).map(Subject::Thing))
        }
        _ => {
            cx.report.error(Code::WrongType, written.span, "A line cannot be about this.", HELP);
            Vec::new()
        }
    }
}

struct Audit<'c, 'a> {
    cx: &'c Context<'a>,
    /// The rule that each function is the last version of.
    rules: HashMap<FunctionId, usize>,
    gists: Vec<Gist>,
    reach: Vec<Reach>,
}

/// What is filled into a line's words.
#[derive(Default)]
struct Quoted {
    /// The rules that are not constants, and so may give something else in play than they give now.
    varying: Vec<Subject>,
    /// The keys that are constants, and so are right whatever they are amended to.
    fixed: HashSet<(Thing, String)>,
}

impl Audit<'_, '_> {
    fn changes(&self, line: Thing, about: &[Subject]) -> Vec<Change> {
        let (plan, writers) = (self.cx.plan, self.writers(line));
        let Some(&first) = writers.first() else { return Vec::new() };
        let quoted = self.quoted(line);
        let mut all =
            Vec::from_iter(about.iter().chain(&quoted.varying).flat_map(|&it| self.history(it, &quoted)));
        all.sort();
        all.dedup();
        let is_known =
            |change| builds_on(plan, first, change) || writers.iter().any(|&it| is_own(plan, it, change));
        if all.iter().all(|&(change, _)| is_known(change)) {
            return Vec::new();
        }
        // A variant's words are lost with the line, so it has to be told of too.
        all.retain(|&(change, _)| !is_known(change) || plan.layers[change.layer].variant.is_some());
        all.into_iter().map(|(it, text)| Change { version: plan.version(it.span, it.layer), text }).collect()
    }

    /// Where a line's words were last written afresh, and each place since that has added to them.
    fn writers(&self, line: Thing) -> Vec<Writing> {
        let content = |piece: &Piece| {
            let given = CONTENT.iter().flat_map(|key| key_values(piece.items, key));
            Vec::from_iter(given.map(|values| self.cx.plan.source(span_of(values))))
        };
        let pieces =
            Vec::from_iter(self.cx.source.things[line].pieces.iter().filter(|it| !content(it).is_empty()));
        let afresh =
            pieces.iter().rposition(|piece| !content(piece).iter().any(|it| it.contains("previous")));
        pieces[afresh.unwrap_or(0)..].iter().map(|&piece| piece.into()).collect()
    }

    fn quoted(&self, line: Thing) -> Quoted {
        let (program, mut quoted) = (&self.cx.env.program, Quoted::default());
        let is_constant = |function: FunctionId| matches!(self.gists[function.0 as usize], Gist::Constant(_));
        let formulas = CONTENT.iter().filter_map(|key| program.find_field(line.kind, key));
        let mut pending = Vec::from_iter(
            formulas.filter_map(|it| program.field(it).functions.get(line.index as usize).copied()),
        );
        let mut seen = HashSet::default();
        while let Some(function) = pending.pop() {
            self.cx.bodies[function.0 as usize].ir.walk(&mut |ir| match &ir.node {
                &Node::Call { function, .. } if !is_constant(function) && seen.insert(function) => {
                    quoted.varying.extend(self.rules.get(&function).map(|&rule| Subject::Rule(rule)));
                    pending.push(function);
                }
                Node::Dispatch { field, args }
                    if let Some(Ok(thing)) = args[0].value().map(|it| it.thing()) =>
                {
                    let field = program.field(*field);
                    if field.functions.get(thing.index as usize).is_some_and(|&it| is_constant(it)) {
                        quoted.fixed.insert((thing, fold(&field.name)));
                    } else {
                        quoted.varying.push(Subject::Thing(thing));
                    }
                }
                _ => {}
            });
        }
        quoted
    }

    /// All that has been done to something since it was declared, each with its `text`.
    fn history(&self, subject: Subject, quoted: &Quoted) -> Vec<(Writing, String)> {
        let (program, source) = (&self.cx.env.program, self.cx.source);
        match subject {
            // A handler adds to the game, and replaces nothing.
            Subject::Event(_) => Vec::new(),
            Subject::Rule(rule) => {
                let replaced = (1..source.rules[rule].versions.len()).map(|version| (rule, version));
                let bypassed = match self.reach[program.rules[rule].function.0 as usize] {
                    Reach::CutOff { rule, version } => Some((rule, version)),
                    _ => None,
                };
                let written = |(rule, version): (usize, usize)| {
                    let (it, span) =
                        (&source.rules[rule].versions[version], program.rules[rule].versions[version].span);
                    (
                        Writing { layer: it.layer, span },
                        it.rule.map(|it| text_of(&it.about)).unwrap_or_default(),
                    )
                };
                replaced.chain(bypassed).map(written).collect()
            }
            Subject::Thing(thing) => {
                let is_harmless = |item: &Item| {
                    matches!(&item.kind, ItemKind::Key { key, .. }
                        if HARMLESS.contains(&&*key.key) || quoted.fixed.contains(&(thing, key.key.clone())))
                };
                let entity = &source.things[thing];
                let amended =
                    entity.pieces.iter().skip(1).filter(|piece| !piece.items.iter().all(is_harmless));
                let replaced = entity.pieces.get(entity.inherited).filter(|_| !entity.replaced.is_empty());
                let dropped = self.cx.env.ancestry(thing).filter_map(|it| source.things[it].dropped.as_ref());
                amended
                    .chain(replaced)
                    .chain(dropped)
                    .map(|piece| (piece.into(), text_of(piece.items)))
                    .collect()
            }
        }
    }
}

/// Whether some words and a change are by one hand: in one supplement or variant, or in one file of a scenario.
fn is_own(plan: &Plan, words: Writing, change: Writing) -> bool {
    let (origin, sources) = (&plan.layers[words.layer].origin, &plan.project.sources);
    *origin == plan.layers[change.layer].origin
        && sources.is_bundled(words.span) == sources.is_bundled(change.span)
        && (*origin != Origin::Scenario || words.span.file == change.span.file)
}

/// Whether a change was there for the writer of some words to see. A scenario's author has all that comes before
/// it. Anybody else has only the supplements, and the variants that he `needs`.
fn builds_on(plan: &Plan, words: Writing, change: Writing) -> bool {
    let (own, its, sources) = (&plan.layers[words.layer], &plan.layers[change.layer], &plan.project.sources);
    change.layer < words.layer
        && (sources.is_bundled(change.span) || !sources.is_bundled(words.span))
        && (own.origin == Origin::Scenario || matches!(its.origin, Origin::Supplement(_)) || own.needs(its))
}
