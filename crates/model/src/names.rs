//! Every name of `base` and `core` that Rust looks up outside the compiler.
//!
//! A program that lacks one is refused, so a look-up finds nothing only in a game that is built on `base` alone,
//! or for a kind that is not listed beside the key. Bundles carry their own supplements: list only what the first
//! release declares, or what `supplements/core-1.sabre` adds to it.

use crate::{Field, FieldId, FunctionId, KindId, Program, Rule, Storage};

macro_rules! names {
    ($(#[$doc:meta])* $sort:ident { $($id:ident $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $sort { $($id,)* }

        impl $sort {
            const ALL: &[$sort] = &[$($sort::$id,)*];

            pub fn name(self) -> &'static str {
                match self { $($sort::$id => $name,)* }
            }
        }
    };
}

macro_rules! keys {
    ($($id:ident $name:literal $(base($($base:literal),*))? $(core($($core:literal),*))?;)*) => {
        names! {
            /// A key or a track.
            Key { $($id $name,)* }
        }

        impl Key {
            /// The kinds that `base` gives it to, and those that `core` does.
            fn kinds(self) -> [&'static [&'static str]; 2] {
                match self { $(Key::$id => [&[$($($base),*)?], &[$($($core),*)?]],)* }
            }
        }
    };
}

keys! {
    // The compiler gives these to every kind.
    Text "text";
    Source "source";
    // A game or an author may declare these, and need not.
    Hidden "hidden";
    Concealed "concealed";
    // The first release's supplements lack these.
    Appendices "appendices";
    Arises "arises";
    CardsOnly "cards_only";
    CarriedOver "carried_over";
    Chapters "chapters";
    Fled "fled";
    Language "language";
    LeaveOut "leave_out";
    MapColour "map_colour";
    MapLabel "map_label";
    MapLabelAt "map_label_at";
    MapSmooth "map_smooth";
    MapSymbol "map_symbol";
    MapTerrain "map_terrain";
    Mutual "mutual";
    PointsShare "points_share";
    Subtitle "subtitle";
    WorkedOut "worked_out";
    // And the kinds of the quick reference, whose keys these are.
    After "after";
    Columns "columns";
    Gathers "gathers";
    Label "label";
    Lists "lists";
    Modifiers "modifiers";
    Prices "prices";
    Rows "rows";
    Says "says";
    Table "table";
    Under "under";

    Active "active" base("game");
    Against "against" core("check");
    AllowedActions "allowed_actions" base("card");
    Army "army" core("victory");
    Arrives "arrives" core("command");
    At "at" base("unit", "leader", "terrain", "zone", "objective") core("command");
    Author "author" base("supplement", "variant", "scenario");
    Briefing "briefing" base("army");
    Characterization "characterization" core("army");
    Chips "chips" base("action") core("army", "objective");
    ChipsEachTurn "chips_each_turn" core("objective");
    Class "class" core("terrain");
    Colour "colour" base("army");
    Command "command" base("unit");
    Commands "commands" base("army", "command");
    Copies "copies" core("characterization");
    Cost "cost" base("action") core("card");
    Deck "deck" base("army");
    Destroyed "destroyed" core("unit");
    Die "die" core("check", "battle_quality");
    Do "do" base("card", "characterization", "stratagem");
    Drawn "drawn" core("army");
    Dropped "dropped" base("card");
    Edge "edge" core("army");
    Facing "facing" base("unit");
    Figures "figures" core("unit");
    Fire "fire" core("unit", "weapon");
    FireDie "fire_die" core("unit");
    Forbidden "forbidden" base("action");
    Frontage "frontage" core("unit");
    FullOpportunity "full_opportunity" core("army");
    FullStands "full_stands" core("unit");
    HeldBy "held_by" core("objective");
    Image "image" base("card");
    Kind "kind" core("terrain");
    Leader "leader" base("army", "command");
    Leaders "leaders" base("army");
    Limits "limits" base("army list");
    List "list" base("army");
    Look "look" core("terrain_kind");
    Measured "measured" base("check");
    Melee "melee" core("unit");
    MeleeDie "melee_die" core("unit");
    Morale "morale" core("unit", "battle_quality");
    MoraleDie "morale_die" core("unit");
    Move "move" core("unit");
    Of "of" base("limit");
    Once "once" base("card");
    Opportunity "opportunity" core("army");
    Pack "pack" core("characterization");
    Parent "parent" base("command");
    PlacedBy "placed_by" core("terrain", "zone", "objective");
    Plans "plans" core("army");
    Player "player" base("army", "command");
    Points "points" core("unit", "army list", "objective", "victory");
    Quality "quality" core("unit", "leader");
    Ranges "ranges" core("weapon");
    Seed "seed" base("scenario");
    Share "share" base("limit");
    Side "side" base("army");
    Size "size" base("scenario");
    Spares "spares" base("supplement", "variant", "scenario", "stratagem") core("army");
    StandDepth "stand_depth" core("unit");
    Stands "stands" core("unit");
    Stratagems "stratagems" core("army");
    SubCommanders "sub_commanders" core("army list");
    Sudden "sudden" core("victory");
    Symbol "symbol" base("card");
    Tags "tags" base("troop");
    To "to" base("adjustment");
    Troop "troop" base("unit");
    Turns "turns" base("scenario");
    Undrawn "undrawn" core("army");
    Units "units" base("army", "command", "limit");
    Unlisted "unlisted" core("action");
    Version "version" base("supplement");
    Weapon "weapon" core("unit");
    When "when" core("victory");
    WrittenBy "written_by" base("adjustment");
    WrittenTimes "written_times" base("adjustment");
    WrittenWhen "written_when" base("adjustment");
}

names! {
    /// A kind that `core` declares.
    CoreKind {
        BattleQuality "battle_quality",
        Formation "formation",
        LeaderQuality "leader_quality",
        Victory "victory",
    }
}

names! {
    /// A rule that `core` declares.
    CoreRule {
        ArmyPoints "army_points",
        DieFor "die_for",
        MusterUnit "muster_unit",
        TreatAsAlike "treat_as_alike",
        UnitPoints "unit_points",
    }
}

/// A kind that `base` declares for the quick reference. That of the first release has neither.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuickKind {
    Block,
    Line,
}

impl QuickKind {
    /// The one that has this folded name.
    pub fn named(key: &str) -> Option<QuickKind> {
        match key {
            "quick block" => Some(QuickKind::Block),
            "quick line" => Some(QuickKind::Line),
            _ => None,
        }
    }
}

impl AsRef<str> for Key {
    fn as_ref(&self) -> &str {
        self.name()
    }
}

impl Program {
    pub fn core_kind(&self, kind: CoreKind) -> Option<KindId> {
        self.find_kind(kind.name())
    }

    pub fn quick_kind(&self, wanted: QuickKind) -> Option<KindId> {
        self.kind_ids()
            .find(|&it| self.kind(it).for_print && QuickKind::named(&self.kind(it).name) == Some(wanted))
    }

    /// The rule that chooses the blocks of the quick reference.
    pub fn quick_blocks(&self) -> Option<FunctionId> {
        self.bundled_rule("quick_blocks")
    }

    pub fn core_rule(&self, rule: CoreRule) -> Option<&Rule> {
        self.rules.iter().find(|it| it.name == rule.name())
    }

    /// A rule of the bundled supplements', which an older bundle or another game may well lack.
    pub fn bundled_rule(&self, name: &str) -> Option<FunctionId> {
        self.find_rule(name).filter(|rule| self.sources.is_bundled(rule.span)).map(|rule| rule.function)
    }

    /// A track's `changed` rule. An author's rule hides a bundled one from his own tracks alone.
    pub fn changed_rule(&self, track: &Field) -> Option<FunctionId> {
        let key = track.changed.as_deref()?;
        let named = self.rules.iter().filter(|rule| sabretache_source::fold(&rule.name) == key);
        let is_bundled = |span| self.sources.is_bundled(span);
        named.min_by_key(|rule| is_bundled(rule.span) != is_bundled(track.span)).map(|rule| rule.function)
    }

    /// What a track holds when it is full: its namesake with `full_` in front, as [`Key::FullStands`] is.
    pub fn ceiling(&self, track: &Field) -> Option<FieldId> {
        let ceiling = self.find_field(track.kind, format!("full_{}", track.name));
        ceiling.filter(|&it| self.field(it).storage != Storage::Formula)
    }

    /// The first of these names that the game's supplements should declare and do not: which one, and what.
    pub fn missing_name(&self) -> Option<(&'static str, String)> {
        let is_bundled = |span| self.sources.is_bundled(span);
        let lacks_key = |supplement: usize| {
            let mut wanted =
                Key::ALL.iter().flat_map(|key| key.kinds()[supplement].iter().map(move |it| (key, it)));
            let (key, kind) = wanted.find(|&(key, kind)| {
                let built_in = KindId::BUILT_IN.iter().position(|it| it == kind).map(|at| KindId(at as u16));
                let field = built_in.or_else(|| self.find_kind(kind)).and_then(|it| self.find_field(it, key));
                !field.is_some_and(|it| is_bundled(self.field(it).span))
            })?;
            Some(format!("`{}` per {kind}", key.name()))
        };
        let core_lacks = || {
            self.find(KindId::SUPPLEMENT, "core").filter(|&core| is_bundled(self.declared(core).span))?;
            let kind = CoreKind::ALL.iter().find(|&&it| self.core_kind(it).is_none());
            let rule =
                CoreRule::ALL.iter().find(|&&it| !self.core_rule(it).is_some_and(|it| is_bundled(it.span)));
            let kind = kind.map(|it| format!("the kind `{}`", it.name()));
            kind.or(rule.map(|it| format!("the rule `{}`", it.name()))).or_else(|| lacks_key(1))
        };
        lacks_key(0).map(|what| ("base", what)).or_else(|| Some(("core", core_lacks()?)))
    }

    /// Whether `base` declares it. The first release's does not, and its saved games must replay as they were played.
    pub fn moves_within_piles(&self) -> bool {
        self.find_field(KindId::GAME, "moves_within_piles").is_some()
    }
}
