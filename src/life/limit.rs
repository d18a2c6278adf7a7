//! Why a world can go no further.

use crate::text::{bytes, grouped};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum PastLimit {
    #[error(
        "the simulation needs {} at generation {generation}, more than --max-memory {}; raise that limit, or use a smaller, bounded grid",
        bytes(*needed), bytes(*limit)
    )]
    Memory { needed: u64, limit: u64, generation: u64 },
    #[error(
        "the cache of a leap needs more than --max-memory {}; raise that limit, or use --engine auto", bytes(*limit)
    )]
    Cache { limit: u64 },
    #[error(
        "generation {generation} has {} cells, which need more than --max-memory {}; run fewer generations, or raise that limit",
        count(*population), bytes(*limit)
    )]
    TooMany { generation: u64, population: u128, limit: u64 },
    #[error(
        "generation {generation} has {} cells, and some reach the edge of the plane, 2^36 lots from its middle; \
         run fewer generations, or use a bounded grid",
        count(*population)
    )]
    TooFar { generation: u64, population: u128 },
}

fn count(population: u128) -> String {
    u64::try_from(population).map_or_else(|_| population.to_string(), grouped)
}
