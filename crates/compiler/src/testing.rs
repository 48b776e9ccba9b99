//! Runs the first phases on a text, for the tests of the next.

use std::borrow::Cow;
use std::io;

use crate::check::{Checked, check};
use crate::declare::declare;
use crate::plan::{Plan, Target, plan};
use crate::report::Reporter;
use crate::{Address, Project, Request, Root, World};

struct Files<'a>(&'a [(&'a str, &'a str)]);

impl World for Files<'_> {
    fn read(&self, address: &Address) -> io::Result<Cow<'_, [u8]>> {
        let files = if address.root == Root::Bundled { self.bundled() } else { self.0.to_vec() };
        let found = files.into_iter().find(|(path, _)| *path == address.path);
        found.map(|(_, text)| text.as_bytes().into()).ok_or(io::ErrorKind::NotFound.into())
    }

    fn name(&self, address: &Address) -> String {
        address.path.clone()
    }

    fn libraries(&self) -> usize {
        0
    }

    fn bundled(&self) -> Vec<(&str, &str)> {
        sabretache_supplements::files()
    }
}

/// Loads the first of some files.
pub fn loaded(files: &[(&str, &str)]) -> Project {
    Project::load(&Files(files), &Request::new(Address::new(Root::Scenario, files[0].0)))
}

/// Plans a game that has only `base`, and goes on with `then`. Gives the codes of all that was reported.
pub fn planned(source: &str, then: impl for<'a> FnOnce(&'a Plan<'a>, &'a Reporter<'a>)) -> Vec<String> {
    let project = loaded(&[("a.sabre", &format!("supplement \"own\" from base\n{source}"))]);
    assert_eq!(project.diagnostics, []);
    let (target, report) = (Target::default(), Reporter::new(&project));
    then(&plan(&project, &target, &report), &report);
    report.finish(Default::default()).diagnostics.iter().map(|it| it.code.to_string()).collect()
}

pub fn checked(source: &str, then: impl FnOnce(&mut Checked, &Reporter)) -> Vec<String> {
    planned(source, |plan, report| {
        let (env, definitions) = declare(plan, report).unwrap();
        then(&mut check(env, &definitions, plan, report).unwrap(), report);
    })
}

impl Checked {
    pub fn rule(&self, name: &str) -> usize {
        self.program.find_rule(name).unwrap().function.0 as usize
    }
}
