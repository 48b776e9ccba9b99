//! What a game can come to, going by the graph of calls: the author's blocks, and variants that are bypassed.

use foldhash::HashSet;
use sabretache_model::{Block, Builtin, Gist, KindId, Origin, Program, Rule, Switch, Thing, Version};
use sabretache_source::{Code, Diagnostic, Span};

use crate::effects::calls::callers;
use crate::ir::{Body, Ir, Node};

/// How a game stands to a function.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reach {
    Reached,
    /// Only by way of a rule as it was before this version, which never calls `previous`.
    CutOff {
        rule: usize,
        version: usize,
    },
    Never,
}

/// Lists the program's blocks, says which variants have code, and warns of those that are bypassed.
pub(crate) fn survey(program: &mut Program, bodies: &[Body]) -> Vec<Diagnostic> {
    let reach = reach(program, bodies);
    program.blocks = blocks(program, bodies, &reach);
    let mut code: Vec<Vec<usize>> = vec![Vec::new(); program.kind(KindId::VARIANT).things.len()];
    for (function, body) in bodies.iter().enumerate().filter(|(_, body)| body.uses.any_of(&[Builtin::Note])) {
        body.ir.walk(&mut |ir| {
            noted_variant(ir).into_iter().for_each(|it| code[it.index as usize].push(function))
        });
    }
    program
        .switches
        .iter_mut()
        .for_each(|switch| switch.is_noted = !code[switch.variant.index as usize].is_empty());
    let warning =
        |switch: &Switch| bypassed(program, switch, &code[switch.variant.index as usize], bodies, &reach);
    program.switches.iter().filter_map(warning).collect()
}

/// A variant's replacements, handlers and other effects each begin by noting it.
fn noted_variant(ir: &Ir) -> Option<Thing> {
    let Node::Builtin { builtin: Builtin::Note, args } = &ir.node else { return None };
    args.first()?.value()?.thing().ok().filter(|thing| thing.kind == KindId::VARIANT)
}

pub(crate) fn reach(program: &Program, bodies: &[Body]) -> Vec<Reach> {
    let callers = callers(program, bodies);
    let mut callees = vec![Vec::new(); callers.len()];
    for (callee, callers) in callers.iter().enumerate() {
        callers.iter().for_each(|&caller| callees[caller].push(callee));
    }
    let spread = |reach: &mut [Reach], mut found: Vec<usize>, how: Reach| {
        while let Some(function) = found.pop() {
            if reach[function] == Reach::Never {
                reach[function] = how;
                found.extend(&callees[function]);
            }
        }
    };
    let mut reach = vec![Reach::Never; callees.len()];
    spread(&mut reach, program.entries.all().map(|entry| entry.0 as usize).to_vec(), Reach::Reached);
    for (rule, Rule { functions, .. }) in program.rules.iter().enumerate() {
        if let Some(version) =
            functions.iter().position(|function| reach[function.0 as usize] == Reach::Reached)
        {
            let older = functions[..version].iter().map(|function| function.0 as usize);
            spread(&mut reach, older.collect(), Reach::CutOff { rule, version });
        }
    }
    reach
}

fn blocks(program: &Program, bodies: &[Body], reach: &[Reach]) -> Vec<Block> {
    let is_own = |span: Span| span.end > 0 && !program.sources.is_bundled(span);
    let outsiders: HashSet<_> = program.tests.iter().map(|test| test.function.0).collect();
    let (mut blocks, mut has_steps) = (Vec::new(), vec![false; bodies.len()]);
    for (function, body) in
        bodies.iter().enumerate().filter(|&(id, body)| body.uses.is_own && !outsiders.contains(&(id as u32)))
    {
        body.ir.walk(&mut |ir| {
            if matches!(ir.node, Node::Seq(_) | Node::Pure { .. }) && is_own(ir.span) {
                has_steps[function] |= matches!(ir.node, Node::Seq(_));
                blocks.push(Block { span: ir.span, is_reachable: reach[function] == Reach::Reached });
            }
        });
    }
    // A rule that is a formula has no braces, and is a block all the same, unless it is one of a supplement's numbers.
    for (version, function) in program.rules.iter().flat_map(|rule| rule.versions.iter().zip(&rule.functions))
    {
        let is_number = matches!(version.origin, Origin::Supplement(_))
            && matches!(program.gists.get(function.0 as usize), Some(Gist::Constant(_)));
        if is_own(version.span) && !has_steps[function.0 as usize] && !is_number {
            blocks.push(Block {
                span: version.span,
                is_reachable: reach[function.0 as usize] == Reach::Reached,
            });
        }
    }
    // Some are compiled once for each thing that they bear on.
    blocks.sort_by_key(|block| (block.span, !block.is_reachable));
    blocks.dedup_by_key(|block| block.span);
    blocks
}

fn bypassed(
    program: &Program,
    switch: &Switch,
    code: &[usize],
    bodies: &[Body],
    reach: &[Reach],
) -> Option<Diagnostic> {
    // A variant may undo itself, and one that it `needs`, which is switched on in the same place.
    let is_entitled = |origin: &Origin| {
        let mut together = program.switches.iter().filter(|other| other.span == switch.span);
        together.any(|other| origin.is_variant(program.name(other.variant)))
    };
    let (lost, rule, by): (&str, &Rule, &Version) = code.iter().find_map(|&function| {
        let Reach::CutOff { rule, version } = reach[function] else { return None };
        let (rule, by) = (&program.rules[rule], &program.rules[rule].versions[version]);
        // To replace the very rule that a variant has replaced is a clash, which is an error already.
        let is_clash = rule.functions.iter().any(|own| own.0 as usize == function);
        (!is_entitled(&by.origin) && !is_clash).then_some((&*bodies[function].name, rule, by))
    })?;
    let name = program.name(switch.variant);
    let is_whole = code.iter().all(|&function| reach[function] != Reach::Reached)
        && program.changed_by(name).all(|thing| thing.kind == KindId::VARIANT)
        && !program.every_deck.iter().any(|version| version.origin.is_variant(name));
    let message = match is_whole {
        true => format!("\"{name}\" can never apply, because {} replaces `{}`.", by.origin, rule.name),
        false => {
            format!("Part of \"{name}\" can never apply, because {} replaces `{}`.", by.origin, rule.name)
        }
    };
    let heading = program.sources.text(by.span).lines().next().unwrap_or_default().trim_end().len() as u32;
    let warning = Diagnostic::warning(Code::Bypassed, message)
        .label(switch.span, format!("this works through `{lost}`"))
        .label(Span { end: by.span.start + heading, ..by.span }, format!("and with this, nothing comes to `{lost}`"))
        .help("Switch one of them off, or have the replacement call previous(…) or the rules that it leaves out.");
    Some(warning)
}
