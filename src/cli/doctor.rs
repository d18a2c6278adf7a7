//! `lifecity doctor`.

use std::env::{self, consts};

use anyhow::ensure;
use clap::ArgMatches;
use wgpu::Backend;

use super::terminal;
use crate::{
    doctor::{Diagnosis, DoctorReport, allowed_backends},
    render::Gpu,
    text,
};

pub(super) fn run(matches: &ArgMatches) -> anyhow::Result<()> {
    let is_json = matches.get_flag("json");
    // Each part is printed as it is known, so that a driver that crashes is the one after the last.
    let say = |words: String| if is_json { Ok(()) } else { terminal::print(&words) };
    let only = env::var("WGPU_BACKEND").map(|names| format!(", with WGPU_BACKEND={}", text::printable(&names)));
    let mut report = DoctorReport::new(format!("{} {}{}", consts::OS, consts::ARCH, only.unwrap_or_default()));
    say(report.heading())?;
    let backends = [Backend::Vulkan, Backend::Metal, Backend::Dx12, Backend::Gl];
    for backend in backends.into_iter().filter(|backend| allowed_backends().contains((*backend).into())) {
        let adapter = pollster::block_on(Gpu::find_adapter(&Gpu::instance(backend.into(), None), None));
        say(report.add(backend, adapter.ok().map(|adapter| pollster::block_on(Diagnosis::of(adapter)))))?;
    }
    terminal::print(&if is_json { serde_json::to_string(&report)? + "\n" } else { report.advice() })?;
    ensure!(report.is_ok(), "no graphics backend draws rightly");
    Ok(())
}
