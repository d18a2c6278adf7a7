//! From what a user asked for to all that is needed to start the city.

use std::{
    path::{Component, Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, anyhow, bail, ensure};

use super::{checkpoints::Checkpoint, placement};
use crate::{
    failure::bad_option,
    heights::HeightmapFile,
    journal::{Journal, Stroke},
    lettering::Weight,
    life::{Border, Engine, Rule},
    pattern::Pattern,
    settings::{Keyframes, OptionGroup, Scene, Settings, Terrain},
    store::{Content, LoadedScene, Opened, Origin, SavedCity, Source, Story, read_font, read_limited, still_holds},
    text,
};

/// The layers of a request, lowest first.
#[derive(Clone, Default)]
pub(crate) struct Request {
    pub scene: LoadedScene,
    pub source: Option<Source>,
    pub flags: Settings,
}

/// The same setup always gives the same city.
#[derive(Clone)]
pub(crate) struct Setup {
    /// With every option of the city stated, and any heightmap and font read.
    pub settings: Settings,
    /// What the user asked for, apart from any scene or file.
    pub flags: Settings,
    /// The name of the built-in scene, if it is one.
    pub scene: Option<&'static str>,
    pub keyframes: Keyframes,
    /// None for a soup.
    pub source: Option<Source>,
    /// How far a pattern's cells are moved.
    pub offset: (i64, i64),
    pub heightmap_path: Option<PathBuf>,
    pub seed_was_drawn: bool,
    /// The edits that it comes with.
    pub journal: Journal,
    /// Where a rescue copy (an autosave) left off.
    pub left_at: Option<Checkpoint>,
    /// The strokes that could be undone there.
    pub strokes: Vec<Stroke>,
    /// The rescue copy that it was opened from.
    pub rescued_from: Option<PathBuf>,
}

impl Request {
    /// With what was given for a pattern. A recipe stands in place of the scene's cells, and over its settings.
    pub fn opening(self, pattern: Opened) -> Self {
        match pattern {
            Opened::Cells(source) => Self { source: Some(source), ..self },
            Opened::Scene(recipe) => {
                let settings = Settings { text: None, ..self.scene.settings }.under(&recipe.settings);
                let scene = LoadedScene { settings, source: recipe.source, journal: Journal::default(), ..self.scene };
                Self { scene, ..self }
            }
        }
    }

    pub fn resolve(self) -> anyhow::Result<Setup> {
        let Self { mut scene, source, flags } = self;
        let is_scenes_own = source.is_none();
        if !is_scenes_own && flags.text.is_some() {
            bad_option!("a pattern and --text both say what to sow; leave one out");
        }
        // A drawing belongs to the cells that it was made on.
        let journal =
            Some(scene.journal).filter(|journal| !journal.is_empty() && is_scenes_own && flags.text.is_none());
        // Words and a pattern each take the other's place.
        let mut source = source.or(scene.source.filter(|_| flags.text.is_none()));
        scene.settings.text.take_if(|_| source.is_some());
        // A scene that names its pattern was written knowing what that file says.
        let layered =
            |file: &Settings| if is_scenes_own { file.under(&scene.settings) } else { scene.settings.under(file) };
        let mut settings = match source.as_ref().map(|source| (&source.name, &source.content)) {
            None => scene.settings.under(&flags),
            Some((name, Content::Pattern(pattern))) => {
                let above = if is_scenes_own { scene.settings.under(&flags) } else { flags.clone() };
                pattern.check_support(above.rule.is_some(), above.border.is_some()).context(name.clone())?;
                if scene.settings.rule.or(flags.rule).is_none() {
                    pattern.check_period(pattern.rule.unwrap_or(Rule::LIFE)).context(name.clone())?;
                }
                layered(&stated_by(pattern)).under(&flags)
            }
            Some((name, Content::City(city))) => {
                if let Some((option, _)) = flags.stated().find(|(option, _)| option.group == OptionGroup::Start) {
                    bad_option!(
                        "--{} defines a starting grid, but {name} is a saved city, which resumes as it was; leave the flag out",
                        option.name
                    );
                }
                let start = city.settings.without(|option| option.group != OptionGroup::Start);
                let skip = scene.settings.skip.filter(|_| is_scenes_own);
                Settings { skip, ..layered(&city.settings) }.under(&start).under(&flags)
            }
        };
        read_font(&mut settings)?;
        if settings.text.is_some() || matches!(source, Some(Source { content: Content::Pattern(_), .. })) {
            settings.border.get_or_insert(if settings.size.is_some() { Border::Dead } else { Border::Infinite });
        }
        let heightmap_path = read_heightmap(&mut settings)?;
        match &mut source {
            Some(Source { name, content: Content::Pattern(pattern), .. }) => {
                fit_picture(pattern, &mut settings).context(name.clone())?
            }
            Some(_) => {}
            None => source = spelled(&settings)?,
        }
        let seed_was_drawn = settings.seed.is_none();
        settings.seed.get_or_insert_with(|| rand::random::<u32>().into());
        settings.state_city_defaults();
        check_engine(&settings)?;
        if let (Border::Sphere, (width, height)) = (settings.border(), settings.size())
            && width != height
        {
            bad_option!(
                "a sphere joins north to west, so its grid is square, not {width}x{height}; give --size {width}"
            );
        }
        if settings.newcomer_interval().is_some() && settings.border().is_endless() {
            bad_option!(
                "newcomers sail in from the edge, and the infinite plane, a tube and a strip go on for ever; give --size and --border dead, or --newcomers 0"
            );
        }
        let offset = match &source {
            Some(Source { name, content: Content::Pattern(pattern), .. }) => {
                placement::offset(pattern, settings.grid(), settings.rule()).context(name.clone())?
            }
            _ => (0, 0),
        };
        let keyframes = scene.keyframes.under(&flags);
        // A scene of the user's own says to the second when things happen.
        let length = flags.stated_length().filter(|_| scene.builtin.is_some());
        let keyframes = length.map(|seconds| keyframes.stretched(seconds)).unwrap_or(keyframes);
        let journal = journal.or_else(|| Some(story_in(source.as_ref())?.1.ahead.clone())).unwrap_or_default();
        let (left_at, strokes, rescued_from) = (None, Vec::new(), None);
        Ok(Setup {
            settings,
            flags,
            scene: scene.builtin,
            keyframes,
            source,
            offset,
            heightmap_path,
            seed_was_drawn,
            journal,
            left_at,
            strokes,
            rescued_from,
        })
    }
}

fn story_in(source: Option<&Source>) -> Option<(&SavedCity, &Story)> {
    let Content::City(city) = &source?.content else { return None };
    Some((city, city.story.as_ref()?))
}

fn check_engine(settings: &Settings) -> anyhow::Result<()> {
    let obstacles = [
        (settings.border() != Border::Infinite, "a grid with edges or joins", "--border infinite"),
        (settings.terrain() != Terrain::Flat, "terrain", "--terrain flat"),
        (!settings.rule().is_plain(), "ruins, or a rule with B0 that alternates", "another --rule"),
        (settings.sprawl() > 0, "sprawl", "--sprawl 0"),
    ];
    match obstacles.into_iter().find(|obstacle| obstacle.0 && settings.engine() == Engine::Hash) {
        Some((_, what, flag)) => {
            bad_option!("--engine hash can't leap a city with {what}; use --engine auto, or start one with {flag}")
        }
        None => Ok(()),
    }
}

fn stated_by(pattern: &Pattern) -> Settings {
    let (size, border) = pattern.grid.map(|grid| ((grid.width, grid.height), grid.border)).unzip();
    Settings { rule: pattern.rule, size, border, ..Settings::default() }
}

/// The cells of the words that the settings sow, if they do.
fn spelled(settings: &Settings) -> anyhow::Result<Option<Source>> {
    let Some(words) = &settings.text else { return Ok(None) };
    let name = format!("the text \"{}\"", text::excerpt(words));
    let pattern = Pattern::spelling(words, &settings.typeface(Weight::Black), settings.size(), settings.max_memory().0);
    Ok(Some(Source { content: Content::Pattern(pattern.context(name.clone())?.into()), name, origin: Origin::Text }))
}

/// Applies a picture's stated tone, and scales it down to the grid. With no size and no edge, the size grows to the
/// picture instead, so that the settings give the same cells again.
fn fit_picture(pattern: &mut Arc<Pattern>, settings: &mut Settings) -> anyhow::Result<()> {
    let (Some(picture), usual) = (pattern.picture_size, settings.size()) else { return Ok(()) };
    if let Some(is_light) = settings.invert
        && let Some(toned) = pattern.in_tone(is_light, settings.max_memory().0)?
    {
        *pattern = toned.into();
    }
    if settings.border() == Border::Infinite {
        settings.size.get_or_insert((picture.0.max(usual.0), picture.1.max(usual.1)));
    }
    if let Some(scaled) = pattern.scaled_down(settings.size(), settings.max_memory().0)? {
        *pattern = scaled.into();
    }
    Ok(())
}

/// Reads the heightmap into the settings, and returns where it was. A grid of no stated size takes its shape.
fn read_heightmap(settings: &mut Settings) -> anyhow::Result<Option<PathBuf>> {
    if settings.border().is_endless() && !matches!(settings.terrain(), Terrain::Flat | Terrain::Hills) {
        let terrain = text::printable(&settings.terrain().name());
        bad_option!(
            "--terrain {terrain} needs a grid that ends on all sides; give --size and --border dead, or use --terrain hills"
        );
    }
    let (limit, mut found_at) = (settings.max_memory().0, None);
    if let Terrain::File(path) = settings.terrain() {
        let file = std::fs::File::open(&path).map_err(|error| anyhow!("{error}; check the path"));
        let name = text::path(&path);
        let bytes = file.and_then(|file| read_limited(file, limit)).with_context(|| format!("heightmap {name}"))?;
        (settings.terrain, found_at) = (Some(Terrain::Embedded(HeightmapFile::named(&name, bytes.into()))), Some(path));
    }
    if let Some(size) = shape_of_heightmap(settings)? {
        settings.size.get_or_insert(size);
    }
    Ok(found_at)
}

/// Decodes the heightmap, if there is one, and gives the grid of its shape that is as long as the settings' own.
pub(super) fn shape_of_heightmap(settings: &mut Settings) -> anyhow::Result<Option<(u32, u32)>> {
    let (encoding, limit, (width, height)) = (settings.height_encoding(), settings.max_memory().0, settings.size());
    let Some(Terrain::Embedded(file)) = &mut settings.terrain else { return Ok(None) };
    let heights = file.read(encoding, limit).with_context(|| format!("heightmap {}", file.name()))?;
    Ok(Some(heights.grid_size(width.max(height))))
}

impl Setup {
    pub fn content(&self) -> Option<&Content> {
        self.source.as_ref().map(|source| &source.content)
    }

    /// For a window: the setup of a rescue copy's whole history, if this is one and no setting changes that history.
    pub fn with_its_past(self) -> anyhow::Result<Self> {
        let is_unchanged = |(city, story): &(&SavedCity, &Story)| {
            (self.settings.rule(), self.settings.skip(), &self.journal) == (city.settings.rule(), 0, &story.ahead)
                && self.settings.newcomer_interval() == city.settings.newcomer_interval()
                && self.keyframes.is_empty()
        };
        let Some((source, (city, story))) =
            self.source.as_ref().zip(story_in(self.source.as_ref()).filter(is_unchanged))
        else {
            return Ok(self);
        };
        let read =
            || Source::read(&story.origin[..], source.name.clone(), Origin::Passing, self.settings.max_memory().0);
        let whole = Self {
            settings: self.settings.under(&story.settings),
            keyframes: story.keyframes.clone(),
            source: (!story.origin.is_empty()).then(read).transpose()?,
            journal: story.journal(),
            left_at: Some(Checkpoint { cells: Arc::clone(&city.cells), applied: story.past.entries().len() }),
            strokes: story.strokes.clone(),
            rescued_from: if let Origin::File(path, _) = &source.origin {
                Some(path.clone())
            } else {
                self.rescued_from.clone()
            },
            ..self.clone()
        };
        let fits = match whole.content() {
            None => true,
            Some(Content::City(origin)) => origin.cells.grid == city.cells.grid,
            Some(Content::Pattern(origin)) => {
                placement::offset(origin, city.cells.grid, self.settings.rule()).is_ok_and(|by| by == (0, 0))
            }
        };
        ensure!(
            fits && whole.first_generation() <= city.cells.generation,
            "{}: its past is damaged; `lifecity sim` can still save its cells under another name",
            source.name
        );
        Ok(whole)
    }

    /// The file of its heightmap, unless that has changed.
    pub fn heightmap_file(&self) -> Option<&Path> {
        let Some(Terrain::Embedded(heightmap)) = &self.settings.terrain else { return None };
        self.heightmap_path.as_deref().filter(|path| still_holds(path, &heightmap.bytes))
    }

    /// Whether its keyframes, if it has any, play as it opens.
    pub fn plays_its_shot(&self) -> bool {
        self.left_at.is_none()
    }

    pub fn is_pattern(&self) -> bool {
        match self.content() {
            None => false,
            Some(Content::Pattern(_)) => true,
            Some(Content::City(city)) => city.is_pattern,
        }
    }

    /// The generation before any is run or skipped.
    pub fn first_generation(&self) -> u64 {
        match self.content() {
            None => 0,
            Some(Content::Pattern(pattern)) => pattern.generation,
            Some(Content::City(city)) => city.cells.generation,
        }
    }

    /// The generation that `-g` and keyframes count from.
    pub fn start_generation(&self) -> u64 {
        self.first_generation() + self.settings.skip()
    }

    /// `settings` with this setup's pattern, journal and keyframes, as a scene with paths that hold from `folder`.
    /// Fails if the pattern, the heightmap or the font is in no file of its own.
    pub fn scene(&self, settings: &Settings, folder: &Path) -> anyhow::Result<Scene> {
        const WAY_OUT: &str = "has no file that a scene could name; save a .city instead";
        let is_saved = matches!(self.content(), Some(Content::City(_)));
        let mut settings = settings.without(|option| is_saved && option.group == OptionGroup::Start);
        if let Some(Terrain::Embedded(_)) = settings.terrain {
            let path = self.heightmap_file().with_context(|| format!("the heightmap {WAY_OUT}"))?;
            settings.terrain = Some(Terrain::File(path.into()));
        }
        // A saved city brings its own.
        settings.font.take_if(|font| is_saved && font.path.is_none());
        ensure!(settings.font.as_ref().is_none_or(|font| font.file().is_some()), "the font {WAY_OUT}");
        for (_, path) in settings.paths() {
            *path = named_from(folder, path)?.into();
        }
        let pattern = match self.source.as_ref().map(|source| source.origin.current()) {
            None | Some(Origin::Text) => None,
            Some(Origin::Builtin(name)) => Some(name.clone()),
            Some(Origin::File(path, _)) => Some(named_from(folder, path)?),
            Some(Origin::Passing) => bail!("the pattern {WAY_OUT}"),
        };
        Ok(Scene { settings, pattern, journal: self.journal.clone(), keyframes: self.keyframes.clone() })
    }
}

/// A path for a scene in `folder`, with `/` on every system. It starts with `.` or `..` where it can, so that it is
/// never taken for a built-in name or a flag.
pub(crate) fn named_from(folder: &Path, file: &Path) -> anyhow::Result<String> {
    let (folder, file) = (dunce::canonicalize(Path::new(".").join(folder))?, dunce::canonicalize(file)?);
    let shared = folder.components().zip(file.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let start = (folder.components().count() == shared).then_some(Component::CurDir);
    let relative = start.into_iter().chain(up).chain(file.components().skip(shared)).collect();
    let path = if shared == 0 { file } else { relative };
    let name =
        path.to_str().with_context(|| format!("a scene can't spell the name {}; rename it", text::path(&path)))?;
    Ok(name.replace(std::path::MAIN_SEPARATOR, "/"))
}
