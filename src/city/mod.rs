//! What a cell is: a building with a zone and a size, on a piece of land.

mod building;
mod course;
mod districts;
mod forecast;
mod geography;
mod heightmap;
mod hills;
mod land;
pub(crate) mod noise;
mod skyline;
mod slope;
mod snapshot;
mod soup;
#[cfg(test)]
pub(crate) mod tests;
mod town;
mod transition;
mod zone;

pub use building::Building;
pub(crate) use building::{Growth, Plan, Zoning};
pub(crate) use course::{Course, GrowthCurve};
pub(crate) use forecast::{Forecast, Prospect};
pub(crate) use geography::Geography;
pub(crate) use heightmap::{HeightRange, Heightmap};
pub(crate) use land::{Land, Relief};
pub(crate) use skyline::{Crowding, SKYLINE_TOP, quarter_of};
pub(crate) use slope::{DEFAULT_MAX_SLOPE, DEFAULT_SEA_LEVEL};
pub(crate) use snapshot::{Snapshot, ZoneCount};
pub(crate) use soup::{Soup, choose_founders};
pub(crate) use transition::{Transition, Transitions};
pub use zone::Zone;
