//! The layers, in the order in which each phase draws them.

use super::{
    ground::GroundLayer, horizon::HorizonLayer, marks::MarkLayer, precipitation::PrecipitationLayer, sky::SkyLayer,
    solids::SolidLayer,
};
use crate::render::{
    gpu::Gpu,
    layer::{Layer, SceneResources},
};

pub(in crate::render) fn all_layers(gpu: &Gpu, scene: &SceneResources) -> Vec<Box<dyn Layer>> {
    vec![
        Box::new(SolidLayer),
        Box::new(HorizonLayer::default()),
        Box::new(GroundLayer::new(gpu, scene)),
        Box::new(SkyLayer),
        Box::new(MarkLayer),
        Box::new(PrecipitationLayer),
    ]
}
