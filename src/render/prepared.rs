//! What the passes and layers need to know of a frame.

use glam::DVec3;

use super::{
    cascades::{Cascade, cascades},
    globals::Globals,
    shaders::CLOSE_UP_HEIGHT,
    variant::Variant,
};
use crate::{
    prepare::{Aabb, Detail, Frame, Lens, SceneCache, Sight, highest_roof},
    scenery::{Ground, Settlement},
    view::WeatherKind,
};

/// A frame whose solids are ready, so that any region of it can be drawn.
pub(super) struct PreparedFrame {
    pub source: Frame,
    pub lens: Lens,
    pub sight: Sight,
    pub globals: Globals,
    pub variant: Variant,
    pub detail: Detail,
    pub cascades: Vec<Cascade>,
    pub shadow_side: u32,
    /// Where buildings and trees can cast shadows.
    pub shaded: Option<Aabb>,
    /// Whether it is drawn only to build pipelines.
    pub is_warm_up: bool,
}

impl PreparedFrame {
    /// Brings `cache` to this frame. No texture can be wider than `texture_side`.
    pub fn new(frame: &Frame, size: [u32; 2], cache: &mut SceneCache, texture_side: u32) -> Self {
        let (look, detail, land) = (&frame.look, frame.look.detail(), &frame.city().plan.land);
        let (lens, light) = (Lens::new(frame.camera, size, frame.sea_level()), frame.light());
        let (shadow_side, toward_light): (_, DVec3) =
            (detail.shadow_side_for(size).min(texture_side), light.key_direction.into());
        let mut cascades = cascades(&lens, detail, shadow_side, toward_light, land.top(), highest_roof(frame.city()));
        let [mist, rain, snow] =
            [WeatherKind::Mist, WeatherKind::Rain, WeatherKind::Snow].map(|kind| frame.weather.share(kind));
        cascades.retain(|_| look.shadows && rain < 1.0);
        let reflections = look.reflections && (look.ground == Ground::Lagoon || !land.is_flat() || rain > 0.0);

        let sight = Sight {
            views: lens.views(lens.whole(), reflections),
            toward_light: (!cascades.is_empty()).then_some(toward_light),
        };
        cache.select_solids(frame, &lens, &sight);
        let solids = cache.solids().iter().flat_map(|chunk| &chunk.parts).map(|part| part.bounds).reduce(Aabb::union);
        let shaded = solids.map(|bounds| bounds.with_shadow(toward_light));
        cascades.retain(|_| shaded.is_some() || !land.is_flat());

        let plan = &frame.city().plan;
        let sea_bed = look.has_sea_bed(plan);
        let variant = Variant {
            samples: detail.samples,
            cascades: cascades.len() as u32,
            taps: detail.shadow_taps,
            fine_detail: detail.is_fine,
            fields: look.ground == Ground::Fields,
            grid_lines: look.grid_lines,
            terrain: !land.is_flat(),
            lamps: light.lamps > 0.0,
            reflections,
            traffic: look.traffic,
            cut_out: look.background.is_some(),
            // A patch of ground that is specialised leaves out whichever of these it can.
            settled: true,
            imprinted: true,
            sea_bed,
            roofscape: look.settlement(plan) != Settlement::Lots,
            clouds: look.has_horizon()
                && detail.is_fine
                && look.style.scheme.as_ref().is_none_or(|scheme| scheme.has_fair_clouds)
                && frame.weather.overcast() < 1.0,
            close_up: lens.eye.y - land.surface(lens.eye.x, lens.eye.z) < CLOSE_UP_HEIGHT,
            overcast: frame.weather.overcast() > 0.0,
            mist: mist > 0.0,
            rain: rain > 0.0,
            snow: snow > 0.0,
            restyled: look.style.scheme.is_some(),
            smeared: look.style.scheme.as_ref().is_some_and(|scheme| scheme.smear > 0.0),
            rural: look.ground == Ground::Fields || sea_bed,
            plots: true,
            ..Variant::default()
        };
        let globals = Globals::new(frame, &lens, &light, &cascades);
        Self {
            source: frame.clone(),
            lens,
            sight,
            globals,
            variant,
            detail,
            cascades,
            shadow_side,
            shaded,
            is_warm_up: false,
        }
    }
}
