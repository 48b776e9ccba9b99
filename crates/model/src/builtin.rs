//! The leaves of the language: all that rule code can ask of Rust. None of them calls rule code.

use std::ops::BitOr;

/// What running some code may do, besides giving a value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effects(u8);

impl Effects {
    /// Its value depends on its arguments alone, so it can be worked out before play.
    pub const NONE: Effects = Effects(0);
    pub const READS: Effects = Effects(1);
    /// It reads what some seat may not know.
    pub const READS_SECRET: Effects = Effects(2);
    pub const ROLLS: Effects = Effects(4);
    pub const ASKS: Effects = Effects(8);
    pub const CHANGES: Effects = Effects(16);
    /// What a `when`, `where`, `prefer` or cost may not do.
    pub const IMPURE: Effects = Effects(4 | 8 | 16);

    pub fn without(self, other: Effects) -> Effects {
        Effects(self.0 & !other.0)
    }

    pub fn any_of(self, other: Effects) -> bool {
        self.0 & other.0 != 0
    }

    pub fn is_pure(self) -> bool {
        !self.any_of(Effects::IMPURE)
    }
}

impl BitOr for Effects {
    type Output = Effects;

    fn bitor(self, other: Effects) -> Effects {
        Effects(self.0 | other.0)
    }
}

/// How authors call a built-in. `params` is empty where the compiler types the call by hand.
#[derive(Clone, Copy, Debug)]
pub struct Signature {
    pub builtin: Builtin,
    pub name: &'static str,
    pub params: &'static [(&'static str, &'static str)],
    pub gives: &'static str,
    pub text: &'static str,
}

macro_rules! builtins {
    (
        inner { $($(#[doc = $doc:literal])* $inner:ident $inner_effects:ident,)* }
        named { $($id:ident $effects:ident $name:literal ($($param:literal: $ty:literal),*) $gives:literal $text:literal,)* }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Builtin {
            $($(#[doc = $doc])* $inner,)*
            $(#[doc = $text] $id,)*
        }

        /// Calls a macro with the name of every built-in, in order.
        #[macro_export]
        macro_rules! each_builtin {
            ($then:ident) => { $then!($($inner,)* $($id),*) };
        }

        impl Builtin {
            /// Those that authors call by name.
            pub const NAMED: &[Signature] = &[$(Signature {
                builtin: Builtin::$id,
                name: $name,
                params: &[$(($param, $ty)),*],
                gives: $gives,
                text: $text,
            },)*];

            #[inline(always)]
            pub fn effects(self) -> Effects {
                const ALL: &[Effects] = &[$(Effects::$inner_effects,)* $(Effects::$effects,)*];
                ALL[self as usize]
            }
        }
    };
}

builtins! {
    inner {
        MakeList NONE,
        MakeRange NONE,
        /// Two lengths.
        MakePoint NONE,
        /// The record's number, then its parts.
        MakeRecord NONE,
        /// A card and the thing that it takes.
        MakeCard NONE,
        /// A range's whole numbers.
        Spread NONE,
        /// A list of two numbers or lengths, and the length of one measure.
        ListToPoint NONE,
        /// A list and a place in it.
        Item NONE,
        /// A list and a value.
        InList NONE,
        /// A range and a value.
        Contains NONE,
        /// A value and the number of a kind.
        IsKind NONE,
        /// A value, and the numbers of the kinds that it must be one of.
        Narrow NONE,
        /// A value and a range.
        Clamp NONE,
        /// A card, and the number of its parameter's kind.
        Argument NONE,
        /// Any code, which is not run. The compiler puts a list in its place.
        Mentions READS,
        NoRow READS,
        /// Any values, shown one after another.
        Join READS,
        /// A thing, and one that it may be or be declared `from`.
        Descends READS,
        PileCards READS_SECRET,
        PileCount READS,
        /// A pile and a place in it, which is drawn if it lies in the shuffled part.
        PileItem ROLLS,
        /// How many (none for all), of which name (none for any), from which pile, to which (none for out of the game).
        MoveFrom CHANGES,
        /// A card or a list of them, and a pile or none.
        MoveCards CHANGES,
        /// How many, the card, the pile, and why.
        AddCards CHANGES,
        Shuffle CHANGES,
        /// How many, the pile, the seat.
        Peek CHANGES,
        /// A card or a list of them, and a seat or none for all.
        RevealCards CHANGES,
        /// The number of a field, whose it is, and a seat or none for all.
        Reveal CHANGES,
        /// The number of a field, whose it is, and a seat.
        Knows READS,
        /// A card and a seat.
        KnowsCard READS,
        /// The number of a field, whose it is, and a seat, which learns the value as it is now.
        Tell CHANGES,
        /// The number of a field, whose it is, and a seat or none for all.
        Forget CHANGES,
        /// A thing whose `hidden` has been set, and what to.
        Hide CHANGES,
        /// The number of a bag's field, and whose it is.
        DrawFromBag ROLLS,
        /// What is in force: a list of records of what, its owner, its unit and how long it lasts.
        Live READS,
        /// A period, whether a test is opening it by hand, and the arguments for closing it.
        Open CHANGES,
        Close CHANGES,
        End CHANGES,
        /// The number of an arm, a value, a label and a preference.
        Offer ASKS,
        /// The number of an arm, a list of orders, and whether each is preferred as its score says.
        OfferEach ASKS,
        /// A seat, a question, and whether to ask even with one choice. It gives the value chosen.
        Ask ASKS,
        /// The arm of the choice last made.
        ChosenArm ASKS,
        /// A text, and a seat or none.
        Say CHANGES,
        /// An event's name, then pairs of a field's name and its value.
        Report CHANGES,
        /// A severity's number, a code, a message, help, and the thing and field number at fault.
        Complain CHANGES,
        /// A bag's field number, whose it is, and the draws to queue.
        QueueDraws CHANGES,
        /// What was expected, then pairs of a side's source and its value.
        Fail CHANGES,
        /// The number of a kind that rules make. It gives all that there are now.
        Every READS,
        /// The number of a kind, the army or command that the thing joins, its name or none, and its troop or kind.
        Make CHANGES,
        /// A unit, which is no longer among all that there are.
        LeaveOut CHANGES,
        /// An area, whose shape is worked out from its keys.
        Survey CHANGES,
    }
    named {
        Floor NONE "floor" ("number": "number") "whole" "Rounds down.",
        Ceil NONE "ceil" ("number": "number") "whole" "Rounds up.",
        Round NONE "round" ("number": "number") "whole" "Rounds to the nearest whole number, with halves going up.",
        Abs NONE "abs" () "" "A number or a length without its sign.",
        Min NONE "min" () "" "The least of some values, or of a list. Of an empty list it is none.",
        Max NONE "max" () "" "The greatest of some values, or of a list. Of an empty list it is none.",
        Sum NONE "sum" () "" "The total of a list.",
        Count NONE "count" () "" "How many items a list has, or cards a pile.",
        Any NONE "any" ("list": "list of yes or no") "yes or no" "Whether any item of a list is yes.",
        All NONE "all" ("list": "list of yes or no") "yes or no" "Whether every item of a list is yes.",
        Sorted NONE "sorted" () "" "A list from least to greatest, or in the order of a second list of keys.",
        Distinct NONE "distinct" () "" "A list without its repeats.",
        First NONE "first" () "" "A list's first item, or none if it is empty.",
        Position NONE "position" () "" "Where a value first stands in a list, or 0: position(list, value).",
        Low NONE "low" () "" "A range's low end.",
        High NONE "high" () "" "A range's high end.",
        Inches NONE "whole_inches" ("length": "length") "whole" "How many whole inches fit in a length.",
        MakeDie NONE "make_die" ("sides": "whole", "count": "whole") "die" "A die of so many sides, rolled so many times and added up.",
        Sides NONE "sides" ("die": "die") "whole" "A die's sides.",
        Bonus NONE "bonus" ("die": "die") "whole" "What is added to a die: 1 for d12+1.",
        X NONE "x" ("point": "point") "length" "How far east a point lies.",
        Y NONE "y" ("point": "point") "length" "How far north a point lies.",
        Towards NONE "towards" ("point": "point", "heading": "direction", "length": "length") "point" "The point that lies so far off in a direction.",
        TurnBetween NONE "turn_between" ("from": "direction", "to": "direction") "whole" "The shortest turn from one direction to another, in degrees, positive to the right.",
        Sketch NONE "sketch" ("order": "action") "action" "An order of which only the `army`, the `unit` and the `leader` can be read. To read more is a fault, for `attempt` to catch.",

        Roll ROLLS "roll" () "" "Rolls a die, or on a table: roll(table, modifier: 1, column: sky).",
        Whim ROLLS "whim" ("most": "whole") "whole" "A number from 1 up that a seat which chooses blindly picks for itself. It is no die, and is not kept in a saved game.",
        Pick ROLLS "pick" () "" "One item of a list at random, or none if it is empty.",

        Top READS "top" ("pile": "pile") "card" "The card known to be on top of a pile, or none. It draws nothing.",
        Owner READS "owner" ("card": "card") "army" "Whose pile a card was last in.",
        PileOf READS "pile_of" ("card": "card") "pile" "The pile that a card is in now, or none.",
        CopyOf CHANGES "copy_of" ("card": "card", "pile": "pile") "card" "A physical card: this one if it is one, else one of that name in the pile (which may be none), else a new one.",
        NewCopy CHANGES "new_copy" ("card": "card") "card" "Another physical card like this one, in no pile.",
        Stack CHANGES "stack" ("pile": "pile", "cards": "list of card") "" "Puts cards on top of a pile, the first uppermost. Those that the pile holds are taken from it.",

        Start CHANGES "put_in_force" ("what": "holder", "owner": "army", "unit": "unit", "lasts": "period") "" "Makes the effects of a card, condition, characterization or stratagem hold.",
        Stop CHANGES "take_out_of_force" ("what": "holder", "unit": "unit") "" "Ends those effects, on one unit or, with none, everywhere.",
        Expire CHANGES "expire" ("period": "period", "owner": "army") "" "Ends all that lasts for a period: one army's or, with none, everybody's.",
        InForce READS "in_force" ("what": "holder", "unit": "unit") "yes or no" "Whether a card's or a condition's effects hold for a unit or, with none, for anybody.",
        Running READS "running" ("period": "period") "yes or no" "Whether a period of play has begun, and nothing has ended it.",
        TurnNumber READS "turn_number" () "whole" "The turn being played, from 1. It is 0 during set-up.",
        Idle READS "idle" ("seat": "army") "yes or no" "Whether a seat will take no action, so that none need be listed for it.",
        Browses READS "browses" ("seat": "army") "yes or no" "Whether a person may be choosing for a seat, who can give a move his own distance and angle.",
        TakesBest READS "takes_best" ("seat": "army") "yes or no" "Whether a seat will take the choice that it prefers most, so that a worthless one need not be listed for it.",
        Weighs READS "weighs" ("seat": "army") "yes or no" "Whether anybody will look at a seat's `prefer` and `worth`.",
        Listening READS "listening" () "yes or no" "Whether anybody is reading what the rules say. Nothing in play may depend on it.",
        Halt CHANGES "fault" ("message": "text", "help": "text") "" "Stops the game, or fails the test, with a message.",
        Note READS "note" ("what": "anything", "amount": "anything") "" "Counts something as having come into play, for `simulate` and `explain`.",

        PositionsKnown READS "positions_known" () "yes or no" "No in a game with miniatures, where the players are asked what the table looks like.",
        Observe READS "observe" () "" "Asks the players at a real table which of a list is so: observe(\"question\", [yes, no]). The answer is kept until something moves.",
        Moved CHANGES "something_moved" () "" "Forgets what the players at a real table have measured.",
        SetContact CHANGES "set_contact" ("unit": "unit", "enemy": "unit") "" "Records that two units touch at a real table or, with none, that a unit touches nobody.",
        Sees READS "sees" ("seat": "army", "what": "anything") "yes or no" "No for a unit, leader or command that is hidden from a seat, and for an order by one or at one.",
        AnythingHidden READS "anything_hidden" () "yes or no" "Whether any unit or leader may be hidden, so that a short cut can be taken if not.",
        Distance READS "distance" ("a": "place", "b": "place") "length" "Between the nearest points of two things. What is not on the table is a very long way off.",
        Within READS "within" ("a": "place", "b": "place", "length": "length") "yes or no" "Whether two things are no more than a length apart.",
        AnyWithin READS "any_within" ("a": "place", "list": "list of place", "length": "length") "yes or no" "Whether anything in a list is within a length of a.",
        Overlapping READS "overlapping" ("a": "footprint", "b": "footprint") "yes or no" "Whether two footprints cover some of the same ground.",
        Nearest READS "nearest" () "" "Which of a list is nearest, or none: nearest(unit, list).",
        Near READS "near" () "" "Those of a list that are within a length: near(unit, list, 6\").",
        InArc READS "in_arc" ("a": "footprint", "b": "place", "degrees": "whole") "yes or no" "Whether some of b lies within so many degrees to either side of straight ahead of a.",
        Aspect READS "aspect" ("unit": "footprint", "target": "footprint") "aspect" "Whether a unit is to the target's front, flank or rear, going by its centre. Only old bundles reach this, since `base` has a rule of the same name.",
        FrontAspect READS "aspect_of_front" ("unit": "footprint", "target": "footprint") "aspect" "Whether the middle of a unit's front edge is to the target's front, flank or rear.",
        Bearing READS "bearing" ("from": "place", "to": "place") "direction" "The direction from the middle of one thing to the middle of another.",
        Centre READS "centre" ("of": "place") "point" "The middle of a thing, or none if it is not on the table.",
        Inside READS "inside" ("unit": "place", "area": "area") "yes or no" "Whether any of a unit, or a point, is in some terrain, zone or objective.",
        Crosses READS "screened" ("a": "place", "b": "place", "by": "list of area") "yes or no" "Whether any of some areas, which neither a nor b is in, lies across the line from a (a unit's front) to b.",
        Between READS "units_between" ("a": "place", "b": "place") "list of unit" "The other units that stand on the line from a (a unit's front) to b.",
        Touching READS "touching" ("unit": "unit") "list of unit" "The enemies that a unit touches.",
        FrontTouches READS "front_touches" ("unit": "footprint", "target": "footprint") "yes or no" "Whether a unit's front edge touches another.",
        Frontage READS "frontage_touching" ("unit": "footprint", "target": "footprint") "length" "How much of a unit's front edge is against another.",
        Standing READS "standing" ("unit": "unit", "at": "point", "facing": "direction") "footprint" "The ground that a unit would cover at another place.",
        Shifted READS "shifted" ("unit": "footprint", "heading": "direction", "length": "length") "footprint" "The ground that a unit would cover after sliding so far.",
        Wheeled READS "wheeled" ("unit": "footprint", "degrees": "whole") "footprint" "The ground that a unit would cover after a wheel on a front corner, positive to the right.",
        Pivoted READS "pivoted" ("unit": "footprint", "degrees": "whole") "footprint" "The ground that a unit would cover after turning on its centre.",
        Resized READS "resized" ("unit": "footprint", "width": "length", "depth": "length") "footprint" "The ground that a unit would cover with another width and depth.",
        Front READS "front_of" ("unit": "footprint") "point" "The middle of a footprint's front edge.",
        Fits READS "fits" ("footprint": "footprint") "yes or no" "Whether a footprint is on the table and overlaps no other unit.",
        RoomNear READS "room_near" ("footprint": "footprint", "avoiding": "list of terrain") "footprint" "The nearest place where a footprint fits, or none.",
        ClearRun READS "clear_run" ("unit": "footprint", "heading": "direction", "length": "length") "length" "How much of a length a unit can slide: it stops at an enemy or the table's edge, and never on top of a friend.",
        RunToEdge READS "run_to_edge" ("unit": "footprint", "heading": "direction") "length" "How far a unit can slide and stay on the table.",
        RunTo READS "run_to" ("unit": "footprint", "heading": "direction", "length": "length", "area": "area") "length" "How far a unit slides before it meets an area, or none if it does not within the length.",
        TerrainMet READS "terrain_met" ("unit": "footprint", "heading": "direction", "length": "length") "list of terrain" "The terrain that a unit is in, or would meet in sliding so far, from the lowest to the topmost.",
        Passed READS "friends_passed" ("unit": "footprint", "heading": "direction", "length": "length") "list of unit" "The friends that a unit would slide through.",
        Put CHANGES "put" ("footprint": "footprint") "" "Stands a unit on a footprint. It raises no event.",
        Lift CHANGES "lift" ("unit": "unit") "" "Takes a unit off the table. It raises no event.",
        TakeAway CHANGES "take_away" ("terrain": "terrain") "" "Takes terrain off the table for good. It raises no event.",
        PlaceArea CHANGES "place_area" ("area": "area", "at": "point") "" "Moves a zone, an objective or some terrain so that its middle is at a point.",

        QueueDice CHANGES "dice" ("results": "list of whole") "" "In a test, queues the results of the next dice.",
        QueueAnswers CHANGES "answers" () "" "In a test, queues the next choices, each by its name or by words of its label.",
    }
}
