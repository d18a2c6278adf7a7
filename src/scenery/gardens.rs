//! What fills the islands between the buildings: lawns, hedges, trees and squares.

use glam::Vec2;

use super::{
    Colour, Lod, Material, Shape, Solid, TileNeighbourhood,
    colour::{self, COPING, IVORY, LEAVES, hex},
    dice::{Dice, Purpose},
    fixed_lots::FixedLots,
    land_masks::LandMasks,
    mask::{MARGIN, Mask, SIDE},
    outline::Outline,
    quays::{self, MITRE},
    solid::{Builder, Plot},
    spreading::Spreads,
};

const LAWN: Colour = hex(0x587c46);
const LAWN_LEVEL: f32 = 0.014;

/// From the middle of a garden's outer lots to its edge, which leaves a promenade along the quay.
const LAWN_REACH: f32 = 0.12;

/// Trees grow thickly or thinly in groves about this many lots across.
const GROVE: i64 = 3;

/// Beds are parted by walks this many lots apart.
const WALK_SPACING: i64 = 7;

/// A dense town has only single lots to spare, so it fills them with large trees.
const TOWN_TREE_ODDS: f32 = 0.3;

/// The banks are seen from afar, so their gardens have few trees but great ones.
const BANK_TREE_ODDS: f32 = 0.4;

const GREENS: [Colour; 6] = [hex(0x436f42), hex(0x3b6846), hex(0x507a42), hex(0x305a42), hex(0x5e8444), hex(0x487548)];
const BLOSSOM: Colour = hex(0xb9aec9);
const BARK: Colour = hex(0x4a3c32);

/// Which lots of the islands are put to which use.
pub(super) struct Gardens {
    beds: Mask,
    /// On a bank, the beds that show from afar, and those that a house will spread over.
    woods: Mask,
    reserved: Mask,
    /// The vacant land that is not a bed, and the part of it that has room for an ornament.
    paved: Mask,
    squares: Mask,
    /// The lots that houses have nearly spread over, and those beside them.
    pub built_up: Mask,
    spreads: Spreads,
}

impl Gardens {
    pub fn new(chart: &LandMasks, bridged: &Mask, earlier: Option<&Self>) -> Self {
        let (left, top) = chart.neighbourhood.coordinates((-MARGIN, -MARGIN));
        let columns = (0..SIDE as i64).filter(|column| (left + column).rem_euclid(WALK_SPACING) == 0);
        let columns = columns.fold(0, |bits, column| bits | 1 << column);
        let has_walks = |row: usize| (top + row as i64).rem_euclid(2 * WALK_SPACING) < WALK_SPACING;
        let walks = Mask(std::array::from_fn(|row| if has_walks(row) { columns } else { 0 }));
        let FixedLots { banks, open: spaces, .. } = &*chart.fixed;
        let spreads =
            Spreads::near(&chart.neighbourhood, banks, &chart.mature, earlier.map(|earlier| &earlier.spreads));
        let [reserved, built] = spreads.built_over(&chart.neighbourhood);
        let vacant = chart.land & chart.calm & !built & !spaces.avenues & !spaces.squares;
        let beds = vacant & !chart.mature.widened() & !walks & !*bridged;
        let inland = chart.land.shrunk(1);
        let woods = (beds & banks.bank & !reserved & inland).without_slivers();
        let beds = beds | spaces.parks & chart.town & chart.land;
        let paved = vacant & !beds;
        let open = (paved & !reserved).without_slivers() & inland;
        // A landmark furnishes its own court.
        let between = |one, other| chart.mature.beside(one) | chart.mature.beside(other);
        let courts = between((0, 1), (0, -1)) & between((1, 0), (-1, 0));
        Self {
            beds,
            woods,
            reserved: beds & reserved,
            paved,
            squares: open & !courts & !chart.town,
            built_up: built,
            spreads,
        }
    }

    pub fn differences(&self, other: &Self) -> Mask {
        let (mut lots, uses) =
            (Mask::EMPTY, [self, other].map(|all| [&all.beds, &all.woods, &all.reserved, &all.paved, &all.squares]));
        uses[0].into_iter().zip(uses[1]).for_each(|(own, others)| lots.add_differences(own, others));
        lots
    }

    pub fn lay_lawns(&self, chart: &LandMasks, wanted: &Mask, finest: Lod, solids: &mut Vec<Solid>) {
        let (neighbourhood, bank) = (&chart.neighbourhood, chart.fixed.banks.bank);
        let outline = Outline::new(&(self.beds & !bank | self.woods), LAWN_REACH, wanted);
        outline.fill(Material::Lawn, LAWN, LAWN_LEVEL, solids);
        if finest < Lod::Detail {
            return;
        }

        // From afar, strips of lawn would speckle a town.
        if !bank.is_empty() {
            let first = solids.len();
            Outline::new(&(self.beds & bank), LAWN_REACH, wanted).fill(Material::Lawn, LAWN, 0.6 * LAWN_LEVEL, solids);
            solids[first..].iter_mut().for_each(|lawn| lawn.lod = Lod::Detail);
        }
        if finest == Lod::Trim {
            for edge in outline.straights().iter().filter(|edge| edge.from.distance(edge.to) > 1.4) {
                if neighbourhood.dice(Purpose::Garden, edge.place).chance(0.5) {
                    Builder::new(solids, edge.place)
                        .block(Material::Foliage, LEAVES, edge.strip(0.04 * MITRE, 0.04), 0.0..0.09)
                        .turned(edge.along().to_angle())
                        .trim();
                }
            }
        }
    }

    pub fn plant(&self, chart: &LandMasks, wanted: &Mask, finest: Lod, has_trees: bool, solids: &mut Vec<Solid>) {
        let neighbourhood = &chart.neighbourhood;
        for place in (self.woods & *wanted).places(0).take_while(|_| has_trees) {
            let mut dice = neighbourhood.dice(Purpose::Garden, place);
            if dice.chance(BANK_TREE_ODDS) {
                let size = dice.between(1.4..2.2);
                let (at, is_cypress) = (Vec2::new(dice.between(-0.3..0.3), dice.between(-0.3..0.3)), dice.chance(0.12));
                great_tree(&mut Builder::new(solids, place), &mut dice, at, size, is_cypress);
            }
        }
        if finest < Lod::Detail {
            return;
        }

        if has_trees {
            self.plant_groves(
                neighbourhood,
                &(*wanted & !self.reserved & !self.woods.shrunk(1) & !chart.fixed.open.parks),
                solids,
            );
        }
        for place in (self.paved & *wanted).places(0).take_while(|_| finest == Lod::Trim) {
            strollers(&mut Builder::new(solids, place), &mut neighbourhood.dice(Purpose::Strollers, place));
        }
        for place in (self.paved & chart.town & *wanted).places(0).take_while(|_| has_trees) {
            let mut dice = neighbourhood.dice(Purpose::Garden, place);
            if dice.chance(TOWN_TREE_ODDS) {
                tree(&mut Builder::new(solids, place), &mut dice, Vec2::ZERO, 1.45, false);
            }
        }
        for place in (self.squares & *wanted).places(0) {
            adorn(&mut Builder::new(solids, place), &mut neighbourhood.dice(Purpose::Square, place), has_trees);
        }
    }

    fn plant_groves(&self, neighbourhood: &TileNeighbourhood, wanted: &Mask, solids: &mut Vec<Solid>) {
        let inland = self.beds.shrunk(1);
        for place in (self.beds & *wanted).places(0) {
            let (x, y) = neighbourhood.coordinates(place);
            let mut grove =
                Dice::new(neighbourhood.plan.seed, Purpose::Grove, (x.div_euclid(GROVE), y.div_euclid(GROVE)));
            let (thickness, is_cypress) = (grove.pick(&[0.05, 0.2, 0.75, 0.9]), grove.chance(0.22));
            let (mut dice, mut build) = (neighbourhood.dice(Purpose::Garden, place), Builder::new(solids, place));
            let stray = if inland.has(place) { 0.4 } else { 0.12 };
            for size in [1.0, 0.7] {
                let at = Vec2::new(dice.between(-stray..stray), dice.between(-stray..stray)) / size;
                let mut own = dice;
                if dice.chance(thickness * size) {
                    tree(&mut build, &mut own, at, size, is_cypress);
                }
            }
        }
    }
}

/// `size` is 1 for a full-grown tree, which is still clearly lower than a house.
pub(super) fn tree(build: &mut Builder, dice: &mut Dice, place: Vec2, size: f32, is_cypress: bool) {
    dice.roll();
    let (size, turn) = (size * dice.between(0.8..1.2), dice.between(0.0..6.0));
    let green = if dice.chance(0.015) { BLOSSOM } else { colour::shade(dice.pick(&GREENS), dice.between(0.9..1.1)) };
    if is_cypress {
        let (plot, green) = (Plot::square(place, 0.2 * size), colour::shade(GREENS[3], dice.between(0.8..1.05)));
        build
            .add(Shape::Crown, Material::Foliage, green, plot, 0.0..0.92 * size)
            .tapered([0.25; 2])
            .turned(turn)
            .detail();
    } else {
        let plot = Plot::square(place, 0.28 * size);
        build.add(Shape::Crown, Material::Foliage, green, plot, 0.1 * size..0.6 * size).turned(turn).detail();
        build.post(BARK, place, 0.025 * size, 0.0..0.2 * size).trim();
    }
}

/// A tree that is drawn from as far off as a quay is.
pub(super) fn great_tree(build: &mut Builder, dice: &mut Dice, place: Vec2, size: f32, is_cypress: bool) {
    let crown = build.solids.len();
    tree(build, dice, place, size, is_cypress);
    build.solids[crown].footing();
}

/// A few people, who give the buildings their scale.
fn strollers(build: &mut Builder, dice: &mut Dice) {
    const CLOTHES: [Colour; 5] = [IVORY, hex(0x27405e), hex(0x3f7fa8), hex(0x30363a), hex(0x7d5a86)];
    const SKIN: Colour = hex(0xb99478);
    let meeting = Vec2::new(dice.between(-0.3..0.3), dice.between(-0.3..0.3));
    for _ in 0..dice.pick(&[0, 0, 0, 0, 1, 2, 3]) {
        let (place, height) =
            (meeting + Vec2::new(dice.between(-0.1..0.1), dice.between(-0.1..0.1)), dice.between(0.085..0.11));
        build.post(dice.pick(&CLOTHES), place, 0.02, 0.0..height).tapered([0.7; 2]).trim();
        build.post(SKIN, place, 0.012, height..height + 0.028).trim();
    }
}

/// Now and then a fountain, a column, a lamp or a tree.
fn adorn(build: &mut Builder, dice: &mut Dice, has_trees: bool) {
    const FOUNTAIN_WATER: Colour = hex(0x4fb0ae);
    let round = |radius| Plot::square(Vec2::ZERO, radius);
    match dice.roll() {
        ..0.04 => {
            build.drum(Material::Plain, COPING, round(0.3), 0.0..0.06).detail();
            build.drum(Material::Plain, FOUNTAIN_WATER, round(0.25), 0.0..0.066).detail();
            build.drum(Material::Plain, IVORY, round(0.05), 0.0..0.24).tapered([0.4; 2]).trim();
        }
        ..0.07 => {
            build.block(Material::Plain, COPING, round(0.12), 0.0..0.1).trim();
            build.post(IVORY, Vec2::ZERO, 0.045, 0.1..0.6).tapered([0.5; 2]).detail();
        }
        ..0.13 => quays::lamp(build, Vec2::ZERO),
        ..0.3 if has_trees => tree(build, dice, Vec2::ZERO, 0.8, false),
        _ => {}
    }
}
