//! A figure's attributes. `docs/embedding.md` lists them.

use headroom_flow::{Id, Period, Time};
use headroom_tab::{options, scenarios};
use headroom_text::{Lang, tr};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Pipes,
    Nifi,
    Chart,
}

impl View {
    pub const ALL: [Self; 3] = [Self::Pipes, Self::Nifi, Self::Chart];

    pub fn name(self) -> &'static str {
        ["pipes", "nifi", "chart"][self as usize]
    }
}

#[derive(Clone, Debug)]
pub struct Options {
    pub lang: Lang,
    /// In the order in which they were written.
    pub views: Vec<View>,
    pub of: Option<Id>,
    pub controls: String,
    pub autoplay: Option<bool>,
    pub speed: f64,
    pub start: Option<Time>,
    pub until: Option<Time>,
    pub loops: bool,
}

impl Options {
    /// Those that the page has too are ignored if they cannot be read, as they are there.
    pub fn read(attribute: &dyn Fn(&str) -> Option<String>) -> Result<Self, String> {
        let get = |name: &str| attribute(name).map(|it| it.trim().to_owned());
        let filled = |name: &str| get(name).filter(|it| !it.is_empty());
        let lang = get("lang").and_then(|it| Lang::from_code(&it));
        let lang = lang.unwrap_or_default();

        let mut views = Vec::new();
        let words = filled("view").unwrap_or_default().replace(',', " ");
        for word in words.split_whitespace() {
            let is_named = |it: &View| it.name().eq_ignore_ascii_case(word);
            let view = View::ALL.into_iter().find(is_named);
            let view = view.ok_or_else(|| tr!(lang, "figure-bad-view", text = word))?;
            views.extend((!views.contains(&view)).then_some(view));
        }
        views.extend(views.is_empty().then_some(View::Pipes));

        let until = |text: String| {
            let time = moment(&text).filter(|&it| it > Time::ZERO);
            time.ok_or_else(|| tr!(lang, "figure-bad-until", text = text))
        };
        let own_speed = filled("scenario").and_then(|it| scenarios::find(&it));
        let speed = get("speed").and_then(|it| options::speed(&it));
        Ok(Self {
            lang,
            views,
            of: filled("of").map(|it| it.as_str().into()),
            controls: get("controls").unwrap_or_default(),
            autoplay: get("autoplay").map(|it| options::flag(&it)),
            speed: (speed.or(own_speed.map(|it| it.speed))).unwrap_or(options::USUAL_SPEED),
            start: get("start").and_then(|it| moment(&it)),
            until: filled("until").map(until).transpose()?,
            loops: get("loop").is_some_and(|it| options::flag(&it)),
        })
    }
}

/// A period, or seconds alone.
fn moment(text: &str) -> Option<Time> {
    let read = |text: &str| text.parse::<Period>().ok().map(Time::from);
    read(text).or_else(|| read(&format!("{text} sec")))
}
