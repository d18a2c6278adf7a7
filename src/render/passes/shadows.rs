//! Depth from the sun, a layer for each cascade. All the regions of a picture share them.

use super::{Stage, stage::View};
use crate::render::lens::Frustum;

pub(super) fn draw(stage: &mut Stage) {
    let (shot, maps) = (stage.shot, stage.shadow_maps());
    for (layer, cascade) in (0..).zip(&shot.cascades) {
        let depth = &maps.texture().create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(wgpu::TextureViewDimension::D2),
            base_array_layer: layer,
            array_layer_count: Some(1),
            ..Default::default()
        });
        let (globals, variant) = (shot.globals.for_cascade(cascade), shot.variant.for_shadows());
        let view = View { label: "shadows", globals, variant, colour: None, depth, reflection: "" };
        stage.view(view, &Frustum::new(cascade.clip_from_scene), |_, _| {});
    }
}
