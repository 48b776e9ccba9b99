//! Cloning: a remembered rule that takes an action first gets a function of its own for each action.
//!
//! In each the action is known, so its keys are constants and its formulas can be written out.
//! The rule itself only dispatches to them, as a formula does.

use sabretache_model::{Field, FieldId, FunctionId, KindId, Program, Rule, Storage, Type};

use crate::check::Checked;
use crate::effects::Analysis;
use crate::ir::{Body, Ir, Node};

/// Gives the functions whose results may be kept.
pub(super) fn clone_remembered(checked: &mut Checked, analysis: &mut Analysis) -> Vec<FunctionId> {
    let Checked { program, bodies, .. } = checked;
    let can_be_kept = |rule: &&Rule| {
        rule.is_remembered && rule.params.len() <= 3 && analysis.of_function(rule.function).is_pure()
    };
    let mut remembered = Vec::new();
    for rule in Vec::from_iter(program.rules.iter().filter(can_be_kept).cloned()) {
        let takes_action = rule.params.first().is_some_and(|(_, ty)| *ty == Type::ACTION);
        match takes_action.then(|| clone_for_actions(program, bodies, rule.function)).flatten() {
            Some(clones) => {
                analysis.add_formula(rule.function, clones.len());
                remembered.extend(clones);
            }
            None => remembered.push(rule.function),
        }
    }
    remembered
}

fn clone_for_actions(
    program: &mut Program,
    bodies: &mut Vec<Body>,
    function: FunctionId,
) -> Option<Vec<FunctionId>> {
    const MOST_ACTIONS: usize = 100;
    let actions = program.kind(KindId::ACTION);
    let original = bodies[function.0 as usize].clone();
    if actions.room.is_some() || actions.things.len() > MOST_ACTIONS || original.uses.is_own {
        return None;
    }
    let mut formulas = actions.fields.iter().map(|&field| program.field(field));
    let like = formulas.find(|field| field.storage == Storage::Formula)?;
    let clone = |action: u32| {
        bodies.push(Body { action: Some(action), ..original.clone() });
        FunctionId(bodies.len() as u32 - 1)
    };
    let clones = Vec::from_iter((0..actions.things.len() as u32).map(clone));
    let formula = Field { name: original.name, functions: clones.clone(), ..like.clone() };
    program.fields.push(formula);
    let field = FieldId(program.fields.len() as u32 - 1);
    let args = Ir::locals(original.params as usize).collect();
    bodies[function.0 as usize].set_code(Node::Dispatch { field, args }.unplaced(), &program.sources);
    Some(clones)
}
