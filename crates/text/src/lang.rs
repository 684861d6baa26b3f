/// A language that Headroom speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Lang {
    #[default]
    En,
    Ru,
}

impl Lang {
    pub const ALL: [Lang; 2] = [Lang::En, Lang::Ru];

    /// The BCP 47 code, as in `<html lang>` and in URLs.
    pub fn code(self) -> &'static str {
        match self {
            Lang::En => "en",
            Lang::Ru => "ru",
        }
    }

    /// Reads a language tag or a POSIX locale: `ru`, `ru-RU`, `ru_RU.UTF-8`.
    pub fn from_code(tag: &str) -> Option<Lang> {
        let language = tag.trim().split(['-', '_', '.']).next()?;
        Lang::ALL
            .into_iter()
            .find(|lang| lang.code().eq_ignore_ascii_case(language))
    }

    /// The language's name in itself, for a language menu.
    pub fn own_name(self) -> String {
        match self {
            Lang::En => "English".into(),
            Lang::Ru => "Русский".into(),
        }
    }
}
