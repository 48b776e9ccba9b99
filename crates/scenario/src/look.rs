//! The fonts and colours of printed pages, which travel in a bundle.

use std::collections::BTreeMap;

use sabretache_print::{Colour, FontFile, Options};

use crate::{Report, Scenario};

pub(crate) const COLOURS: [&str; 3] = ["ink", "accent", "card"];
pub(crate) const FONTS: [&str; 4] = ["title", "text", "bold", "italic"];
pub(crate) const FALLBACK: &str = "fallback";

/// Only what somebody has asked for, so that one can be laid over another.
#[derive(Clone, Debug, Default)]
pub(crate) struct Look {
    /// By one of [`COLOURS`].
    pub colours: BTreeMap<String, Colour>,
    /// Each with one of [`FONTS`], or [`FALLBACK`].
    pub fonts: Vec<(String, FontFile)>,
}

impl Look {
    /// Takes from another what this one leaves unsaid. Bold and italic go with their text, so families are not mixed.
    fn over(mut self, below: Look) -> Look {
        let is_overruled = |(role, file): &(String, FontFile)| {
            self.fonts.iter().any(|(own, own_file)| match &**role {
                FALLBACK => own == role && own_file.bytes == file.bytes,
                "bold" | "italic" => own == role || own == "text",
                _ => own == role,
            })
        };
        let kept = Vec::from_iter(below.fonts.into_iter().filter(|font| !is_overruled(font)));
        self.fonts.extend(kept);
        Look { colours: below.colours.into_iter().chain(self.colours).collect(), ..self }
    }

    fn apply(self, Options { palette, fonts, .. }: &mut Options) {
        for (role, colour) in self.colours {
            match &*role {
                "ink" => palette.ink = colour,
                "accent" => palette.accent = colour,
                "card" => palette.card = colour,
                _ => {}
            }
        }
        for (role, file) in self.fonts {
            match &*role {
                "title" => fonts.title = Some(file),
                "text" => fonts.text = Some(file),
                "bold" => fonts.bold = Some(file),
                "italic" => fonts.italic = Some(file),
                _ => fonts.fallback.push(file),
            }
        }
    }
}

impl Scenario {
    /// What `sabre.toml` says, over the bundle's own look, over that of each package from the last to the first.
    pub(crate) fn look(&self) -> Result<Look, Report> {
        let own = self.settings.print.look(self.input.files.fs).map_err(|fault| self.fault(*fault))?;
        let mut look = own.over(self.input.look.clone());
        for package in self.project.packages.iter().rev() {
            let used_at = crate::packages::used_at(&self.project, package);
            let mut its = self.input.files.look_of(package).map_err(|fault| self.fault(*fault))?;
            its.fonts.iter_mut().for_each(|(_, file)| file.span = used_at);
            look = look.over(its);
        }
        Ok(look)
    }

    /// The defaults for printing, with their fonts read.
    pub fn print_options(&self) -> Result<Options, Report> {
        let mut options = self.settings.print.options.clone();
        self.look()?.apply(&mut options);
        Ok(options)
    }
}
