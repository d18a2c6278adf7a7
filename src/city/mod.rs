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
mod snapshot;
mod soup;
#[cfg(test)]
pub(crate) mod tests;
mod town;
mod transition;

pub use building::{Building, Zone};
pub(crate) use building::{Growth, Plan, Zoning};
pub(crate) use course::{Course, Curve};
pub(crate) use forecast::{Forecast, Prospect};
pub(crate) use geography::Geography;
pub(crate) use heightmap::{HeightRange, Heightmap};
pub(crate) use land::{DEFAULT_MAX_SLOPE, DEFAULT_SEA_LEVEL, Land, Relief};
pub(crate) use skyline::{Crowding, SKYLINE_TOP, quarter_of};
pub(crate) use snapshot::{Snapshot, ZoneCount};
pub(crate) use soup::{Soup, choose_founders};
pub(crate) use transition::{Transition, Transitions};
