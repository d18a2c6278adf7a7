//! How a ride starts.

use super::{Camera, Chase, Ride, RideContext};

pub(crate) enum Boarding {
    Boat(Box<Ride>),
    /// Follows a convoy, with the camera behind it.
    Convoy(Box<Chase>, Camera),
}

impl Boarding {
    /// Rides with what is chased, if that moves. A free ride starts at the very eye of a camera that `is_placed`.
    pub fn new(chase: Option<Chase>, camera: Camera, is_placed: bool, context: RideContext) -> Self {
        match chase.and_then(|chase| Some((chase.astern(camera)?, chase))) {
            Some((astern, chase)) => Self::Convoy(chase.into(), astern),
            None => Self::Boat(Ride::new(camera, is_placed, context).into()),
        }
    }
}
