//! The hills and mountains round a bounded grid.

use std::sync::{Arc, Weak};

use glam::{DVec3, Vec3};
use rayon::prelude::*;

use crate::{
    city::Plan,
    prepare::{Aabb, Viewer},
    render::{
        gpu::Gpu,
        layer::{Layer, LayerView, Phase, SceneResources},
        meshes::{MeshVertex, Meshes},
        pipelines::{Blend, Program},
        prepared::PreparedFrame,
    },
    scenery::{Horizon, SECTOR_COLUMNS, SECTORS},
};

const HORIZON: Program = Program {
    vertex: "horizon_vertex",
    fragment: "horizon_fragment",
    caster: None,
    buffers: &[Some(MeshVertex::LAYOUT)],
    culls_back_faces: true,
    blend: Blend::Opaque,
};

#[derive(Default)]
pub(super) struct HorizonLayer {
    plan: Weak<Plan>,
    /// The sectors' meshes, and the bounding box of each relative to the grid's middle.
    ring: Option<(Meshes, Vec<[Vec3; 2]>)>,
}

impl Layer for HorizonLayer {
    fn programs(&self) -> &'static [&'static Program] {
        &[&HORIZON]
    }

    fn commit(&mut self, gpu: &Gpu, frame: &PreparedFrame, _: &SceneResources) {
        let plan = &frame.source.city().plan;
        if !frame.source.look.has_horizon() || self.plan.as_ptr() == Arc::as_ptr(plan) {
            return;
        }
        self.plan = Arc::downgrade(plan);
        self.ring = Horizon::of(plan).map(|horizon| {
            let sectors: Vec<_> = (0..SECTORS).into_par_iter().map(|sector| horizon.sector(sector)).collect();
            let extent = |points: &Vec<(Vec3, Vec3)>| {
                points
                    .iter()
                    .fold([Vec3::MAX, Vec3::MIN], |[low, high], (point, _)| [low.min(*point), high.max(*point)])
            };
            (Meshes::height_fields(gpu, &sectors, SECTOR_COLUMNS as u16 + 1), sectors.iter().map(extent).collect())
        });
    }

    fn draw(&self, pass: &mut wgpu::RenderPass, view: &LayerView, phase: Phase) {
        let (frame, is_seen) = (&view.frame.source, phase == Phase::Opaque && view.variant.viewer == Viewer::Eye);
        let Some((meshes, extents)) = self.ring.as_ref().filter(|_| is_seen && frame.look.has_horizon()) else {
            return;
        };
        let ((x, z), eye) = (frame.city().plan.grid.area().middle(), view.frame.lens.eye);
        let middle = DVec3::new(x - eye.x, 0.0, z - eye.z);
        let is_seen = |sector: &usize| {
            let [low, high] = extents[*sector].map(|corner| middle + corner.as_dvec3());
            high.y > 0.0 && view.frustum.touches(&Aabb { low, high })
        };
        let sectors: Vec<usize> = (0..SECTORS).filter(is_seen).collect();
        if !sectors.is_empty() {
            pass.set_pipeline(&view.gpu.pipelines().scene(&HORIZON, view.variant));
            meshes.bind(pass);
            sectors.iter().for_each(|sector| meshes.draw(pass, *sector, 0..1));
            view.gpu.counters().add_draws(sectors.len() as u64);
        }
    }
}
