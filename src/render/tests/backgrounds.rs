//! A city cut out of its setting, and a clock that comes round.

use super::{built, draw, draw_in_tiles, frame, picture};
use crate::{prepare::Frame, sim::tests::simulate};

#[test]
#[ignore = "needs a graphics adapter"]
fn a_background_is_exact_and_none_gives_the_alpha_that_it_was_mixed_by() {
    const COLOUR: [u8; 3] = [16, 200, 255];
    let (town, island) = (
        built("", &[(0, 0, 900), (1, 0, 900), (6, 3, 0)]),
        simulate("seed=1 size=60 terrain=island skip=30").snapshot(),
    );
    for (city, options) in [
        (&town, "view=20,12,22"),
        (&town, "view=20,30,22 ground=fields time=21:00"),
        (&town, "view=20,30,22 hide=ground-history quality=low"),
        (&island, "view=20,30,130"),
    ] {
        let [coloured, clear] =
            ["#10c8ff", "none"].map(|kind| picture(city, &format!("{options} background={kind}")).image);
        let alpha = clear.alpha.as_ref().unwrap();
        let share = |level: u8| alpha.iter().filter(|alpha| **alpha == level).count() as f64 / alpha.len() as f64;
        assert!(coloured.alpha.is_none() && share(0) > 0.6 && share(255) > 0.002, "{options}: {}", share(0));
        assert!(options.contains("low") || share(0) + share(255) < 0.999, "{options}: its edges are smooth");
        for ((mixed, own), alpha) in coloured.rgb.chunks(3).zip(clear.rgb.chunks(3)).zip(alpha) {
            let over = |channel: usize| {
                f64::from(own[channel]) * f64::from(*alpha) + f64::from(COLOUR[channel]) * f64::from(255 - alpha)
            };
            assert!((0..3).all(|channel| (over(channel) / 255.0 - f64::from(mixed[channel])).abs() < 2.0), "{options}");
        }
        assert!([0, coloured.rgb.len() - 3].iter().all(|corner| coloured.rgb[*corner..][..3] == COLOUR));
    }
    let cut_out = || frame(&town, "view=20,12,22 background=none");
    let [whole, tiled] = [2048, 64].map(|side| draw_in_tiles(cut_out(), (320, 180), side).image.alpha.unwrap());
    // Each tile has its own projection, so rounding may move one of a pixel's four samples over an edge.
    let moved: Vec<u8> = whole.iter().zip(tiled).map(|(one, other)| one.abs_diff(other)).filter(|by| *by > 0).collect();
    assert!(moved.len() < whole.len() / 1000 && moved.iter().all(|by| *by <= 64), "{moved:?}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn water_boats_cars_and_clouds_end_a_loop_of_any_length_as_they_began() {
    let (lagoon, town) = (
        simulate("seed=2 size=60 skip=2000").snapshot(),
        simulate("seed=1 size=60 terrain=island sprawl=30 skip=90").snapshot(),
    );
    for (city, options) in [(&lagoon, "view=30,14,20"), (&town, "view=30,50,9 time=21:00"), (&town, "view=30,14,60")] {
        for length in [1.0, 7.0, 50.0] {
            let at = |seconds| draw(Frame { seconds, loop_seconds: Some(length), ..frame(city, options) });
            let [seam, step] = [length - 1e-4, 0.2].map(|seconds| at(0.0).difference(&at(seconds).image.rgb));
            assert!(step > 0.005 && seam < step / 20.0, "{options}, {length}: {seam} against {step}");
        }
    }
}
