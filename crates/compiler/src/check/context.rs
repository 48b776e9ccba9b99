//! What the checking of all functions shares.

use foldhash::HashMap;
use sabretache_model::{FieldId, FunctionId, KindId, Role, Table, Thing, Type, Value};
use sabretache_source::{Code, Span};
use sabretache_syntax::ast::Expr;

use super::actions::ActionTarget;
use super::fields::FieldSource;
use super::partial::{Deferred, is_undisturbed};
use super::rules::RuleState;
use super::tables::TableSignature;
use super::typer::{Scope, Typer};
use crate::declare::Definitions;
use crate::env::{Environment, Parameter};
use crate::ir::{Body, Ir, Node};
use crate::plan::Plan;
use crate::report::Reporter;

pub(super) struct Context<'a> {
    pub plan: &'a Plan<'a>,
    pub source: &'a Definitions<'a>,
    pub report: &'a Reporter<'a>,
    pub env: Environment<'a>,
    /// For each function. The events' come first, in their order.
    pub bodies: Vec<Body>,
    // What code must know in order to use a field, a rule, a table or an action.
    pub fields: Vec<FieldSource<'a>>,
    pub rules: Vec<RuleState>,
    pub tables: Vec<TableSignature>,
    pub targets: Vec<ActionTarget<'a>>,
    /// For each kind that rules make, the function that starts a new thing off.
    pub starts: HashMap<KindId, FunctionId>,
    /// How deep checking is, in expressions and blocks, and in rules that wait on each other's types.
    pub depth: usize,
    /// Whether a rule or a handler has an `expect`, which any test might come to.
    pub expects_elsewhere: bool,
    pub is_partial: bool,
    /// The functions that a partial program has yet to want.
    pub deferred: HashMap<FunctionId, Deferred<'a>>,
}

impl<'a> Context<'a> {
    /// Numbers the functions that code can call by name, so that it can be checked in any order.
    pub fn new(
        env: Environment<'a>,
        source: &'a Definitions<'a>,
        plan: &'a Plan<'a>,
        report: &'a Reporter<'a>,
    ) -> Self {
        let bodies = env.program.events.iter().map(|it| Body::new(&it.name, Role::Uninterrupted)).collect();
        let (fields, rules, tables, targets, starts, depth, expects_elsewhere) = Default::default();
        let mut cx = Context {
            plan,
            source,
            report,
            env,
            bodies,
            fields,
            rules,
            tables,
            targets,
            starts,
            depth,
            expects_elsewhere,
            // An author's thing that takes the place of a bundled one has brought a warning by now.
            is_partial: plan.may_be_partial && report.count() == 0 && is_undisturbed(plan),
            deferred: HashMap::default(),
        };
        cx.rules = (0..source.rules.len()).map(|rule| RuleState::new(&mut cx, rule)).collect();
        cx.tables =
            cx.env.program.things(KindId::TABLE).map(|_| TableSignature::new(cx.reserve("table"))).collect();
        cx.starts = plan.kinds_made.iter().map(|&kind| (kind, cx.reserve("make"))).collect();
        cx.env.program.tables = vec![Table::default(); cx.tables.len()];
        cx
    }

    pub fn field(&self, field: FieldId) -> &FieldSource<'a> {
        &self.fields[field.0 as usize]
    }

    /// Makes a function's number before its body is known.
    pub fn reserve(&mut self, name: &str) -> FunctionId {
        self.bodies.push(Body::new(name, Role::Plain));
        FunctionId(self.bodies.len() as u32 - 1)
    }

    pub fn with_role(&mut self, function: FunctionId, role: Role) -> FunctionId {
        self.bodies[function.0 as usize].role = role;
        function
    }

    /// Checks a function's body, as code of some layer. Once the budget is spent, nothing more is looked at.
    pub fn define(
        &mut self,
        function: FunctionId,
        layer: usize,
        body: impl FnOnce(&mut Typer<'_, 'a>) -> Ir,
    ) {
        if !self.report.budget.has_given_up() {
            let (ir, scope) = Typer::run(self, layer, body);
            self.finish(function, ir, &scope);
        }
    }

    pub fn function(
        &mut self,
        name: &str,
        layer: usize,
        body: impl FnOnce(&mut Typer<'_, 'a>) -> Ir,
    ) -> FunctionId {
        let function = self.reserve(name);
        self.define(function, layer, body);
        function
    }

    /// The same, but not until it is wanted.
    pub fn lazy_function(
        &mut self,
        name: &str,
        layer: usize,
        body: impl FnOnce(&mut Typer<'_, 'a>) -> Ir + 'a,
    ) -> FunctionId {
        let function = self.reserve(name);
        self.on_demand(function, layer, move |cx| cx.define(function, layer, body));
        function
    }

    fn finish(&mut self, function: FunctionId, ir: Ir, scope: &Scope) {
        let body = &mut self.bodies[function.0 as usize];
        (body.params, body.locals) = (scope.params, scope.registers);
        body.set_code(ir, &self.env.program.sources);
    }

    /// Checks a value that can be used in any function: a constant, or a call that works it out.
    pub fn standalone(&mut self, layer: usize, value: impl FnOnce(&mut Typer<'_, 'a>) -> Ir) -> Ir {
        if self.report.budget.has_given_up() {
            return Ir::ERROR;
        }
        let (ir, scope) = Typer::run(self, layer, value);
        if scope.registers == 0 {
            return ir;
        }
        let function = self.reserve("key");
        self.finish(function, ir, &scope);
        Ir::call(function, [], Span::default())
    }

    pub fn default_argument(&mut self, param: &Parameter, layer: usize) -> Option<Ir> {
        param.default.map(|default| self.standalone(layer, |typer| typer.expect(default, &param.ty)))
    }

    /// A value that must be known before the game starts.
    pub fn constant(&mut self, layer: usize, expr: &Expr, ty: &Type, what: &str) -> Option<Value> {
        let errors = self.report.count();
        let ir = self.standalone(layer, |typer| typer.expect(expr, ty));
        if !matches!(ir.node, Node::Const(_) | Node::Error) && self.report.count() == errors {
            let message = format!("{what} must be known before the game starts, and this is not.");
            let help = "Give it outright. What depends on the game belongs in a rule, or in on setup { … }.";
            self.report.error(Code::NotConstant, expr.span, message, help);
        }
        ir.value().cloned()
    }

    /// A call, or the value itself if that is all that the function is.
    pub fn call_or_constant(&self, function: FunctionId, args: Vec<Ir>, span: Span) -> Ir {
        let body = &self.bodies[function.0 as usize].ir;
        let is_constant = body.value().is_some() && args.iter().all(Ir::is_atom);
        if is_constant { body.clone() } else { Ir::call(function, args, span) }
    }

    /// Gives one of `base`'s built-in formulas its function for a thing.
    pub fn install(&mut self, thing: Thing, formula: &str, function: FunctionId) {
        if let Some(field) = self.env.base_field(thing.kind, formula) {
            self.env.field_mut(field).functions[thing.index as usize] = function;
        }
    }

    /// Whether a thing, or what it is declared `from`, has been dropped.
    pub fn is_dropped(&self, thing: Thing) -> bool {
        self.env.ancestry(thing).any(|thing| self.source.things[thing].dropped.is_some())
    }
}
