//! Seeded chance. Each die and each pile has a stream of its own, so that two versions of a game
//! can be compared on the same dice. Every step from seed to outcome is fixed here or by PCG's
//! definition, and so is the same on every platform and in every release.

use rand::RngCore;
use rand_pcg::Pcg32;
use rustc_hash::FxHashMap;
use sabretache_engine::{Game, Source};
use sabretache_model::{KindId, Thing};
use sabretache_source::fold;

#[derive(Clone, Debug)]
pub struct Dice {
    seed: u64,
    /// Each with the hash of its name.
    streams: Vec<(Source, u64, Pcg32)>,
    /// In the muster, each unit, leader and army has its own too, so that editing one re-rolls no other.
    personal: FxHashMap<u64, Pcg32>,
    personal_names: FxHashMap<(Option<Thing>, Source), u64>,
    whims: Pcg32,
}

impl Dice {
    pub fn new(seed: u64) -> Dice {
        let (personal, personal_names) = Default::default();
        Dice { seed, streams: Vec::new(), personal, personal_names, whims: stream(seed, hashed("whims")) }
    }

    /// Starts afresh, for another game of the same program.
    pub fn reseed(&mut self, seed: u64) {
        self.streams.iter_mut().for_each(|(_, name, generator)| *generator = stream(seed, *name));
        self.personal.clear();
        (self.seed, self.whims) = (seed, stream(seed, hashed("whims")));
    }

    /// How the chance that a game has stopped at falls.
    #[inline]
    pub fn fall(&mut self, game: &Game) -> usize {
        let Some(chance) = game.chance() else { return 0 };
        let generator = match self.streams.iter_mut().find(|(other, ..)| *other == chance.source) {
            Some((.., generator)) if !game.is_mustering() => generator,
            _ => self.find_stream(game, chance.source),
        };
        below(generator, chance.size)
    }

    #[cold]
    fn find_stream(&mut self, game: &Game, source: Source) -> &mut Pcg32 {
        if game.is_mustering() {
            let subject = game.subject();
            let name = self.personal_names.entry((subject, source));
            let name = *name.or_insert_with(|| hashed(&(owners(game, subject) + &game.source_name(source))));
            return self.personal.entry(name).or_insert_with(|| stream(self.seed, name));
        }
        let name = hashed(&game.source_name(source));
        &mut self.streams.push_mut((source, name, stream(self.seed, name))).2
    }

    /// What the whims that rules take for such a bot start from.
    pub fn first_whim(&self) -> u64 {
        stream(self.seed, hashed("samples")).next_u64()
    }

    /// A number below `size`, for a bot that has no better reason.
    pub fn whim(&mut self, size: usize) -> usize {
        below(&mut self.whims, size)
    }
}

/// `army Red/unit Foot 1/`
fn owners(game: &Game, subject: Option<Thing>) -> String {
    let program = game.program();
    let army =
        subject.and_then(|thing| program.seat_of(thing)).map(|index| Thing { kind: KindId::SEAT, index });
    let name = |thing: Thing| format!("{} {}/", program.kind(thing.kind).name, program.name(thing));
    army.into_iter().chain(subject).map(name).collect()
}

/// FNV-1a of the folded name.
fn hashed(name: &str) -> u64 {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    fold(name).bytes().fold(0xcbf2_9ce4_8422_2325, step)
}

/// Mixes a name's hash and the seed with the finaliser of SplitMix64.
fn stream(seed: u64, hash: u64) -> Pcg32 {
    let mix = |mut z: u64| {
        z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    };
    Pcg32::new(mix(mix(seed.wrapping_add(0x9e37_79b9_7f4a_7c15)) ^ hash), hash)
}

/// Lemire's method, which has no bias.
fn below(generator: &mut Pcg32, size: usize) -> usize {
    let size = size.max(1) as u32;
    loop {
        let product = u64::from(generator.next_u32()) * u64::from(size);
        if product as u32 >= size || product as u32 >= size.wrapping_neg() % size {
            return (product >> 32) as usize;
        }
    }
}
