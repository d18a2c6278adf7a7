//! The camera's side of a frame: what is in view, and how large it comes out.

use glam::{DMat4, DVec2, DVec3, DVec4};

use crate::{life::Rect, scenery::WATER_LEVEL, view::Camera};

/// Blurs grow with the picture up to this height, which bounds the margins of a poster's tiles.
const MAX_EFFECT_HEIGHT: u32 = 4320;

/// A part of the picture, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Region {
    pub corner: [u32; 2],
    pub size: [u32; 2],
}

/// A box in scene space.
#[derive(Clone, Copy)]
pub(crate) struct Aabb {
    pub low: DVec3,
    pub high: DVec3,
}

impl Aabb {
    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.low.cmple(other.high).all() && other.low.cmple(self.high).all()
    }

    pub fn corners(&self) -> [DVec3; 8] {
        std::array::from_fn(|index| {
            DVec3::select(glam::BVec3::new(index & 1 != 0, index & 2 != 0, index & 4 != 0), self.high, self.low)
        })
    }

    /// The box, extended over all the ground that it can shadow.
    pub fn with_shadow(self, toward_light: DVec3) -> Self {
        let lowest = f64::from(WATER_LEVEL);
        let shift = (toward_light * (lowest - self.high.y) / toward_light.y).with_y(0.0);
        self.union(Self { low: (self.low + shift).with_y(lowest), high: self.high + shift })
    }
}

/// The four sides of a view, as planes that face inward.
#[derive(Clone, Copy)]
pub(crate) struct Frustum([DVec4; 4]);

impl Frustum {
    pub fn new(clip_from_scene: DMat4) -> Self {
        let [x, y, w] = [0, 1, 3].map(|row| clip_from_scene.row(row));
        Self([w + x, w - x, w + y, w - y])
    }

    /// The frustum, widened about its axis by this factor.
    pub fn widened(self, factor: f64) -> Self {
        let slack = (self.0[0] + self.0[1]) / 2.0 * (factor - 1.0);
        Self(self.0.map(|plane| plane + slack))
    }

    pub fn touches(&self, bounds: &Aabb) -> bool {
        self.has_corner(bounds.high, bounds.low)
    }

    pub fn holds(&self, bounds: &Aabb) -> bool {
        self.has_corner(bounds.low, bounds.high)
    }

    /// Whether every plane has inside it the box corner that is `inward` where its normal is positive, else `other`.
    fn has_corner(&self, inward: DVec3, other: DVec3) -> bool {
        self.0.iter().all(|plane| {
            plane.dot(DVec3::select(plane.truncate().cmpgt(DVec3::ZERO), inward, other).extend(1.0)) >= 0.0
        })
    }
}

/// The culling volumes: a thing matters if it is seen, is reflected, or casts a shadow into view.
pub(crate) struct Sight {
    /// The camera's frustum, and the reflection's if there is one.
    pub views: Vec<Frustum>,
    /// None if nothing casts a shadow.
    pub toward_light: Option<DVec3>,
}

impl Sight {
    pub fn takes_in(&self, bounds: &Aabb) -> bool {
        let bounds = self.toward_light.map_or(*bounds, |toward_light| bounds.with_shadow(toward_light));
        self.views.iter().any(|view| view.touches(&bounds))
    }
}

pub(crate) struct Lens {
    pub camera: Camera,
    /// In world space. In scene space the eye's x and z are 0.
    pub eye: DVec3,
    pub size: [u32; 2],
    /// In pixels: the size on screen of one lot, one lot from the eye.
    pub focal_length: f64,
    /// Haze scales with the view, so that what is looked at is always clear.
    pub haze_distance: f64,
    pub sea_level: f64,
}

impl Lens {
    pub fn new(camera: Camera, size: [u32; 2], sea_level: f64) -> Self {
        let focal_length = f64::from(size[1]) / 2.0 / camera.spread();
        Self { camera, eye: camera.eye(), size, focal_length, haze_distance: 200.0 + 2.0 * camera.distance, sea_level }
    }

    /// The height that blurs and ripples are measured against, in pixels.
    pub fn effect_height(&self) -> u32 {
        self.size[1].min(MAX_EFFECT_HEIGHT)
    }

    /// The downsampling factor that leaves a target about `rows` high: a power of two from 2 to 32.
    fn shrink_to(&self, rows: f64) -> u32 {
        (f64::from(self.effect_height()) / rows).log2().round().max(1.0).exp2() as u32
    }

    pub fn ssao_shrink(&self) -> u32 {
        self.shrink_to(700.0)
    }

    pub fn bloom_shrink(&self) -> u32 {
        self.shrink_to(180.0)
    }

    pub fn whole(&self) -> Region {
        Region { corner: [0, 0], size: self.size }
    }

    /// Nothing shows through the haze from further than this.
    pub fn reach(&self) -> f64 {
        self.camera.distance + self.haze_distance * 10.0
    }

    /// Right, up and forward, such that forward + x × right + y × up is the ray through the point
    /// (x, y) of the region, which runs from -1 to 1.
    pub fn rays(&self, region: Region) -> [DVec3; 3] {
        let [right, up, forward] = self.camera.axes();
        let [corner, size, picture] = [region.corner, region.size, self.size]
            .map(|pixels| DVec2::from(pixels.map(f64::from)) / self.focal_length);
        let middle = corner + (size - picture) / 2.0;
        [right * size.x / 2.0, up * size.y / 2.0, forward + right * middle.x - up * middle.y]
    }

    /// Depth is reversed and has no far plane, which keeps it precise at every scale.
    pub fn clip_from_scene(&self, region: Region) -> DMat4 {
        let [right, up, forward] = self.rays(region);
        let scene_from_view = DMat4::from_cols(
            right.extend(0.0),
            up.extend(0.0),
            forward.extend(0.0),
            DVec4::new(0.0, self.eye.y, 0.0, 1.0),
        );
        let near = 0.05 + self.camera.distance * 0.002;
        DMat4::from_cols(DVec4::X, DVec4::Y, DVec4::W, DVec4::Z * near) * scene_from_view.inverse()
    }

    /// The view-projection for the reflection in the sea. It also flips x, so that faces keep their winding.
    pub fn clip_from_reflected(&self, region: Region) -> DMat4 {
        let image =
            DMat4::from_translation(DVec3::Y * 2.0 * self.sea_level) * DMat4::from_scale(DVec3::new(1.0, -1.0, 1.0));
        DMat4::from_scale(DVec3::new(-1.0, 1.0, 1.0)) * self.clip_from_scene(region) * image
    }

    /// The eye's view of a region, and the reflection's if there is one.
    pub fn views(&self, region: Region, is_reflected: bool) -> Vec<Frustum> {
        let reflected = is_reflected.then(|| self.clip_from_reflected(region));
        [self.clip_from_scene(region)].into_iter().chain(reflected).map(Frustum::new).collect()
    }

    /// The box over `lots`, from the sea up to `top`.
    pub fn bounds(&self, lots: Rect, top: f64) -> Aabb {
        let corner = |x: i64, height: f64, y: i64| DVec3::new(x as f64 - self.eye.x, height, y as f64 - self.eye.z);
        Aabb { low: corner(lots.x, self.sea_level, lots.y), high: corner(lots.right(), top, lots.bottom()) }
    }

    /// From the eye to the nearest point.
    pub fn distance_to(&self, bounds: &Aabb) -> f64 {
        let eye = DVec3::new(0.0, self.eye.y, 0.0);
        eye.distance(eye.clamp(bounds.low, bounds.high))
    }

    /// From the eye to the furthest point.
    pub fn distance_across(&self, bounds: &Aabb) -> f64 {
        bounds.corners().map(|corner| corner.distance(DVec3::new(0.0, self.eye.y, 0.0))).into_iter().fold(0.0, f64::max)
    }

    /// How many of a region's rows, from the top, can see past the end of the ground.
    pub fn sky_rows(&self, region: Region) -> u32 {
        let [right, up, forward] = self.rays(region);

        let sees_sky = |row: &u32| {
            let ray = forward + up * (1.0 - 2.0 * f64::from(*row) / f64::from(region.size[1]));
            ray.y / (ray - right).length().max((ray + right).length())
                > -1.2 * (self.eye.y - self.sea_level) / self.reach()
        };
        (0..region.size[1]).take_while(sees_sky).count() as u32
    }

    /// The lots within `reach` of the one under the eye.
    pub fn surroundings(&self, reach: f64) -> Rect {
        Rect::new(self.eye.x.floor() as i64, self.eye.z.floor() as i64, 1, 1).grown(reach.ceil() as i64)
    }
}
