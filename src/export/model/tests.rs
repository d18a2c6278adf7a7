//! Models as other programs would read them.

mod printing;
mod viewing;

use super::{Model, ModelFormat, ModelLimits};
use crate::{city::Snapshot, failure::Cancel, settings::Settings, sim::tests::simulate};

/// From words like `size=30`.
fn city(options: &str) -> (Snapshot, Settings) {
    let mut city = simulate(&format!("seed=1 {options}"));
    (city.snapshot(), city.setup.settings.clone())
}

fn made(format: ModelFormat, (city, settings): &(Snapshot, Settings), room: ModelLimits) -> anyhow::Result<Model> {
    Model::new(format, city, settings, room, &Cancel::default())
}

fn bytes_of(format: ModelFormat, city: &(Snapshot, Settings)) -> Vec<u8> {
    let mut bytes = Vec::new();
    made(format, city, ModelLimits::COMMAND).unwrap().write(&mut bytes).unwrap();
    bytes
}

/// The same city, with what follows `flag` in a message.
fn as_advised((city, settings): &(Snapshot, Settings), message: &str, flag: &str) -> (Snapshot, Settings) {
    let (mut settings, (_, rest)) = (settings.clone(), message.split_once(&format!("--{flag} ")).expect(message));
    settings.set(flag, rest.split(' ').next().unwrap()).unwrap();
    (city.clone(), settings)
}

#[test]
fn too_much_is_refused_with_a_region_that_will_do() {
    let room = ModelLimits { buildings: 300, dry_side: 50, has_flags: true };
    for (options, format, cause) in [
        ("size=100", ModelFormat::Glb, "buildings, and the limit is 300"),
        ("size=100 print-size=100", ModelFormat::Stl, "buildings, and the limit is 300"),
        ("size=90x70 skip=900 terrain=island", ModelFormat::Glb, "span 90x70 lots"),
        ("glider region=-9999999,-99999999999,99999999,999999999999", ModelFormat::Glb, "16384 a side"),
        ("size=200 skip=900 print-size=60", ModelFormat::Stl, "0.28 mm across"),
    ] {
        let city = city(options);
        let message = made(format, &city, room).err().expect(options).to_string();
        assert!(message.contains(cause), "{message}");
        assert_eq!(made(format, &as_advised(&city, &message, "region"), room).unwrap().warning, None, "{message}");
        let in_the_window = made(format, &city, ModelLimits { has_flags: false, ..room }).err().unwrap().to_string();
        assert!(in_the_window.contains("select about") && !in_the_window.contains("--"), "{in_the_window}");
    }
}

#[test]
fn small_lots_get_a_warning_whose_region_or_print_size_ends_it() {
    let (small, tall) = (
        city("size=40 skip=100 print-size=40"),
        city("size=2 density=1 growth=linear skip=99 print-size=20 region=-5,-5,9,9"),
    );
    let warning = made(ModelFormat::Stl, &small, ModelLimits::COMMAND).unwrap().warning.unwrap();
    for flag in ["region", "print-size"] {
        assert_eq!(
            made(ModelFormat::Stl, &as_advised(&small, &warning, flag), ModelLimits::COMMAND).unwrap().warning,
            None
        );
    }
    assert!(made(ModelFormat::Stl, &tall, ModelLimits::COMMAND).unwrap().warning.unwrap().contains("mm high"));
}

#[test]
fn no_cells_is_an_error_that_says_where_they_are_and_work_can_be_stopped() {
    let refusal = |options| made(ModelFormat::Glb, &city(options), ModelLimits::COMMAND).err().unwrap().to_string();
    assert_eq!(refusal("glider region=3,0,5,5"), "nothing is alive in --region 3,0,5,5; the cells lie in 0,0,3,3");
    assert!(refusal("density=0").contains("nothing is alive in generation 0"));
    let ((city, settings), cancel) = (city("glider"), Cancel::default());
    cancel.request();
    for format in [ModelFormat::Glb, ModelFormat::Stl] {
        let error = Model::new(format, &city, &settings, ModelLimits::COMMAND, &cancel).err().unwrap();
        assert!(error.is::<crate::failure::Interrupted>());
    }
}

#[test]
fn the_automatic_region_is_where_most_has_settled_or_all_of_a_city_that_fits() {
    let lots = |city: &(Snapshot, Settings)| made(ModelFormat::Glb, city, ModelLimits::COMMAND).unwrap().lots;
    let soup = city("size=200 skip=600 region=auto");
    let density =
        |lots| soup.0.buildings_in(lots).filter(|one| one.age > 100).count() as f64 / (lots.width * lots.height) as f64;
    let best = lots(&soup);
    assert!((35..=50).contains(&best.width) && density(best) > 1.7 * density(soup.0.plan.grid.area()), "{best}");
    assert_eq!(lots(&city("pulsar region=auto")), lots(&city("pulsar")));
}
