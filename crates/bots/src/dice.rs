//! Seeded chance. Each die and each pile has a stream of its own, so that two versions of a game
//! can be compared on the same dice. Every step from seed to outcome is fixed here or by PCG's
//! definition, and so is the same on every platform and in every release.

use std::collections::HashMap;

use rand::RngCore;
use rand_pcg::Pcg32;
use sabretache_engine::{Game, Source};
use sabretache_model::{KindId, Thing};
use sabretache_source::fold;

#[derive(Clone, Debug)]
pub struct Dice {
    seed: u64,
    streams: Vec<(Source, Pcg32)>,
    /// In the muster, each unit, leader and army has its own too, so that editing one re-rolls no other.
    personal: HashMap<String, Pcg32>,
    whims: Pcg32,
}

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice { seed, streams: Vec::new(), personal: HashMap::new(), whims: stream(seed, "whims") }
    }

    /// How the chance that a game has stopped at falls.
    pub fn fall(&mut self, game: &Game) -> usize {
        let Some(chance) = game.chance() else { return 0 };
        let (seed, source) = (self.seed, chance.source);
        if game.is_mustering() {
            let program = game.program();
            let army = game
                .subject()
                .and_then(|thing| program.seat_of(thing))
                .map(|index| Thing { kind: KindId::SEAT, index });
            let names = [army, game.subject()]
                .into_iter()
                .flatten()
                .map(|thing| format!("{} {}/", program.kind(thing.kind).name, program.name(thing)));
            let key = fold(&(names.collect::<String>() + &game.source_name(source)));
            return below(self.personal.entry(key).or_insert_with_key(|key| stream(seed, key)), chance.size);
        }
        let at = self.streams.iter().position(|(other, _)| *other == source).unwrap_or_else(|| {
            self.streams.push((source, stream(seed, &fold(&game.source_name(source)))));
            self.streams.len() - 1
        });
        below(&mut self.streams[at].1, chance.size)
    }

    /// A number below `size`, for a bot that has no better reason.
    pub fn whim(&mut self, size: usize) -> usize {
        below(&mut self.whims, size)
    }
}

/// Hashes the name with FNV-1a, and mixes it and the seed with the finaliser of SplitMix64.
fn stream(seed: u64, name: &str) -> Pcg32 {
    let hash = name.bytes().fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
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
