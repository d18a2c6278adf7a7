//! The adapter's own time for each pass.

use super::gpu::Gpu;

/// Times the passes of one frame on the adapter's own clock.
pub(crate) struct PassTimer {
    queries: wgpu::QuerySet,
    labels: Vec<&'static str>,
}

impl PassTimer {
    const MOST_PASSES: u32 = 32;

    /// None if the adapter has no timestamp queries.
    pub fn new(gpu: &Gpu) -> Option<Self> {
        let descriptor = wgpu::QuerySetDescriptor {
            label: Some("passes"),
            ty: wgpu::QueryType::Timestamp,
            count: 2 * Self::MOST_PASSES,
        };
        let has_clock = gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY);
        has_clock.then(|| Self { queries: gpu.device.create_query_set(&descriptor), labels: Vec::new() })
    }

    pub(super) fn time(&mut self, label: &'static str) -> wgpu::RenderPassTimestampWrites<'_> {
        let first = 2 * self.labels.len() as u32;
        self.labels.push(label);
        wgpu::RenderPassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: Some(first),
            end_of_pass_write_index: Some(first + 1),
        }
    }

    /// Waits for the passes since the last call, and gives the seconds that each took.
    pub fn read(&mut self, gpu: &Gpu) -> anyhow::Result<Vec<(&'static str, f64)>> {
        use wgpu::BufferUsages as Usages;
        let (labels, bytes) = (std::mem::take(&mut self.labels), 2 * Self::MOST_PASSES as usize * size_of::<u64>());
        let [resolved, readable] =
            [Usages::QUERY_RESOLVE | Usages::COPY_SRC, Usages::MAP_READ].map(|usage| gpu.buffer("times", bytes, usage));
        gpu.submit(|encoder| {
            encoder.resolve_query_set(&self.queries, 0..2 * labels.len() as u32, &resolved, 0);
            encoder.copy_buffer_to_buffer(&resolved, 0, &readable, 0, None);
        });
        let ticks: Vec<[u64; 2]> = pollster::block_on(gpu.read(&readable, bytemuck::pod_collect_to_vec))?;
        let seconds = |[start, end]: [u64; 2]| {
            end.saturating_sub(start) as f64 * f64::from(gpu.queue.get_timestamp_period()) / 1e9
        };
        Ok(labels.into_iter().zip(ticks.into_iter().map(seconds)).collect())
    }
}
