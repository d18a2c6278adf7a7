//! Depth from the sun, a layer for each cascade. All the regions of a picture share them.

use super::context::{LayerPass, PassContext};
use crate::{prepare::Frustum, render::layer::Phase};

pub(super) fn draw(context: &mut PassContext) {
    let (frame, maps) = (context.frame, context.shadow_maps());
    for (layer, cascade) in (0u32..).zip(&frame.cascades) {
        let depth = maps.texture().create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(wgpu::TextureViewDimension::D2),
            base_array_layer: layer,
            array_layer_count: Some(1),
            ..Default::default()
        });
        context.draw_layers(LayerPass {
            label: "shadows",
            globals: frame.globals.for_cascade(cascade),
            variant: frame.variant.for_shadows(),
            frustum: Frustum::new(cascade.clip_from_scene),
            hidden: layer.checked_sub(1).map(|finer| frame.cascades[finer as usize].hides(cascade)),
            phases: &[Phase::Opaque],
            colour: None,
            depth: &depth,
            reflection: None,
        });
    }
}
