//! The table of births and deaths, a row for each generation.

use std::{fs::File, io::Write, path::Path};

use anyhow::Context;

use crate::{life::Turnover, store::OutputFile, text};

const BATCH_BYTES: usize = 1 << 16;

pub(crate) struct Stats {
    /// Closed before its draft is deleted, as Windows needs.
    out: File,
    file: OutputFile,
    /// Whole rows that are still to write, and the generation of the last.
    batch: Vec<u8>,
    generation: Option<u64>,
    /// The same for what has been written, in bytes.
    written: (u64, Option<u64>),
}

impl Stats {
    pub fn create(path: &Path) -> anyhow::Result<Self> {
        let file = OutputFile::create(path)?;
        let out = File::create(file.draft_path()).context(file.failure())?;
        Ok(Self {
            out,
            file,
            batch: b"generation,population,births,deaths\n".into(),
            generation: None,
            written: (0, None),
        })
    }

    pub fn add(&mut self, Turnover { generation, population, births, deaths }: Turnover) -> anyhow::Result<()> {
        writeln!(self.batch, "{generation},{population},{births},{deaths}")?;
        self.generation = Some(generation);
        if self.batch.len() < BATCH_BYTES { Ok(()) } else { self.flush() }
    }

    pub fn flush(&mut self) -> anyhow::Result<()> {
        let (batch, generation) = (std::mem::take(&mut self.batch), self.generation.take());
        if generation.is_some() {
            self.out.write_all(&batch).with_context(|| self.file.failure())?;
            self.written = (self.written.0 + batch.len() as u64, generation);
        }
        Ok(())
    }

    /// Call it after [`Self::flush`].
    pub fn commit(self) -> anyhow::Result<()> {
        drop(self.out);
        self.file.commit()
    }

    /// Keeps the whole rows of a run that ended early, and says where; none if there are none.
    pub fn keep(mut self) -> anyhow::Result<Option<String>> {
        // On a full disk, the earlier rows are still good.
        self.flush().ok();
        let (bytes, Some(last)) = self.written else { return Ok(None) };
        if self.file.written() > bytes {
            self.out.set_len(bytes).context(self.file.failure())?;
        }
        drop(self.out);
        Ok(Some(format!("the stats up to generation {last} are in {}", text::path(&self.file.commit_beside()?))))
    }
}
