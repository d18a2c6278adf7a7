pub fn connect() -> anyhow::Result<()> {
    Ok(())
}
pub(crate) fn run(
    _: (),
    _: crate::sim::Simulation,
    _: &dyn crate::record::Report,
    _: &crate::failure::Cancel,
) -> anyhow::Result<()> {
    Ok(())
}
