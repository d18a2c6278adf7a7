//! Record on the page, with plain frames in place of the graphics, and the browser's encoder played by hand.

use super::*;
use crate::{app::Footage, render::Image, web::filming::Encoded};

impl Tab {
    /// Hands over frames for as long as they are wanted, up to so many. Returns how many were.
    fn draw_frames(&mut self, most: usize) -> usize {
        let mut draw = || {
            let (order, number) = self.host.filming.as_ref()?.wanted()?;
            let (width, height) = order.still.settings.picture_size();
            let rgb = vec![(number * 9) as u8; (width * height * 3) as usize];
            self.host.add_frame(Ok(Image { width, height, rgb, alpha: None }), 0.0, false);
            Some(())
        };
        (0..most).map_while(|_| draw()).count()
    }
}

#[test]
fn a_browser_with_no_encoder_or_a_failing_one_gets_a_whole_gif_and_the_city_runs_on() {
    for has_an_encoder in [false, true] {
        let mut tab = Tab::open("size=20&seed=1");
        tab.perform([Action::SetRecordSize((31, 17)), Action::Record(Footage::Clip)]);
        assert!(tab.host.requests.contains(&BrowserRequest::StartEncoder { size: (32, 18), fps: 30.0 }));
        assert!(!tab.session().status().is_running() && tab.draw_frames(1) == 0);
        if has_an_encoder {
            tab.host.hear_of_encoder(Encoded::Ready);
            assert_eq!(tab.draw_frames(300), 24, "it waits for the encoder");
        }
        tab.host.hear_of_encoder(Encoded::Failed);
        assert_eq!(tab.draw_frames(1000), 150);
        let (name, bytes) = tab.downloads(Action::MovePointer(None)).pop().unwrap();
        let decoder = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap();
        let delays: Vec<u16> = decoder.into_iter().map(|frame| frame.unwrap().delay).collect();
        assert!(name.ends_with(".gif") && delays.len() == 150 && delays.iter().sum::<u16>() == 1000);
        assert!(tab.session().status().is_running());
    }
}

#[test]
fn stop_keeps_the_frames_so_far_and_cancel_keeps_none() {
    for (action, files) in [(Action::StopRecording, 1), (Action::CancelRecording, 0)] {
        let mut tab = Tab::open("size=20&seed=1&paused");
        tab.perform([Action::SetRecordSize((16, 16)), Action::Record(Footage::Shot)]);
        tab.host.hear_of_encoder(Encoded::Failed);
        tab.draw_frames(5);
        tab.perform([action]);
        assert_eq!(tab.draw_frames(1000), files);
        assert_eq!(tab.downloads(Action::MovePointer(None)).len(), files);
        assert!(tab.host.filming.is_none() && !tab.session().status().is_running());
    }
}

#[test]
fn a_picture_too_large_for_a_tab_is_refused_by_its_control_and_another_can_be_made() {
    let mut tab = Tab::open("size=20&seed=1&paused");
    tab.perform([Action::SetRecordSize((16_000, 9000)), Action::Record(Footage::Picture)]);
    assert!(tab.session().last_error().contains("smaller Size"));
    tab.perform([Action::SetRecordSize((33, 21)), Action::Record(Footage::Picture)]);
    assert_eq!(tab.draw_frames(9), 1);
    let picture = image::load_from_memory(&tab.download(Action::MovePointer(None))).unwrap();
    assert_eq!((picture.width(), picture.height()), (33, 21));
}
