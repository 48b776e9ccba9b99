//! A map as plain data.

use strum::{EnumIter, EnumString, IntoStaticStr};

use crate::{Colour, Image};

/// East and north of the table's south-west corner, in the map's measure.
pub type Point = [f64; 2];

/// The table from above. Later things lie on top of earlier ones.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Map {
    /// West to east, and south to north.
    pub size: [f64; 2],
    pub measure: Measure,
    /// Stretched over the whole table, under everything else.
    pub image: Option<Image>,
    /// Whether terrain is only named, since the picture shows it.
    pub omits_terrain: bool,
    pub terrain: Vec<Terrain>,
    pub objectives: Vec<Area>,
    pub zones: Vec<Area>,
    pub units: Vec<Piece>,
    /// Drawn as flags, so their sizes, facings, numbers and symbols do not matter.
    pub leaders: Vec<Piece>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Measure {
    #[default]
    Inches,
    Centimetres,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Polygon(Vec<Point>),
    Path { points: Vec<Point>, width: f64 },
}

/// No shape: the thing is in the key but not on the map, as when a player places it.
impl Default for Shape {
    fn default() -> Shape {
        Shape::Polygon(Vec::new())
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Terrain {
    pub name: String,
    /// The game's own word for it, for the key.
    pub kind: String,
    /// Such as `III`.
    pub class: String,
    pub look: Look,
    pub shape: Shape,
    pub label: Label,
}

/// How a kind of terrain is drawn. What is left out follows from its `ground`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    pub ground: Ground,
    pub colour: Option<Colour>,
    pub is_smooth: Option<bool>,
}

/// A pattern for terrain. Parsed from a kind's `look`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Ground {
    Hill,
    Woods,
    Orchard,
    Scrub,
    Hedge,
    Water,
    Marsh,
    Buildings,
    Road,
    Bridge,
    Railway,
    Wall,
    Fence,
    Earthwork,
    Ditch,
    Fields,
    Sand,
    Rough,
    #[default]
    Plain,
}

/// An objective or a zone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Area {
    pub name: String,
    /// For the key, such as what it is worth and who holds it.
    pub note: String,
    pub shape: Shape,
    pub label: Label,
}

/// A unit or leader on the map.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Piece {
    /// A unit with no name of its own has its troop's. A leader with none has none.
    pub name: String,
    /// As on its roster. Each army counts from 1.
    pub number: Option<u32>,
    /// The one that it is in, or that he leads. A commander-in-chief has none.
    pub command: String,
    pub symbol: TroopSymbol,
    /// A unit's words stand in the place of its number.
    pub label: Label,
    /// Gives it its colour. Other seats see it too, unless it is `hidden`.
    pub owner: Option<String>,
    pub hidden: bool,
    /// The middle of its front edge.
    pub at: Point,
    /// Degrees clockwise from north.
    pub facing: f64,
    /// Frontage and depth.
    pub size: [f64; 2],
}

/// What a unit is drawn as. Parsed from a `map_symbol`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum TroopSymbol {
    Foot,
    LightFoot,
    Pikes,
    Bows,
    Horse,
    LightHorse,
    Chariots,
    Elephants,
    Guns,
    MachineGuns,
    Mortars,
    #[strum(serialize = "anti-tank")]
    AntiTank,
    Armour,
    Engineers,
    Transport,
    Aircraft,
    Ship,
    /// An empty box.
    #[default]
    Other,
}

/// What an author has said of something's name on the map.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    /// In place of the name. Empty words hide it.
    pub words: Option<String>,
    /// Its middle.
    pub at: Option<Point>,
}

/// `1–3, 7`
pub fn number_ranges(numbers: &[u32]) -> String {
    let range = |run: &[u32]| match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run[0].to_string(),
    };
    numbers.chunk_by(|a, b| a.checked_add(1) == Some(*b)).map(range).collect::<Vec<_>>().join(", ")
}
