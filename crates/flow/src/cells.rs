//! Numbers and headings as spreadsheets write them.

/// The mark that a table puts before decimals. The other one may stand between thousands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Marks {
    Point,
    Comma,
    Unknown,
}

const POINT: (char, char) = ('.', ',');
const COMMA: (char, char) = (',', '.');

/// Why a cell gave no number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unread {
    NotANumber,
    /// `1,500` is one and a half in some countries, and no other cell says which is meant.
    Unclear,
}

fn read(cell: &str, (decimal, thousands): (char, char)) -> Option<f64> {
    let (whole, fraction) = cell.split_once(decimal).unwrap_or((cell, ""));
    let digits = ungrouped(whole, thousands).unwrap_or_else(|| whole.into());
    let text = match fraction {
        _ if digits.contains(thousands) => return None,
        "" => digits,
        _ => format!("{digits}.{fraction}"),
    };
    text.parse().ok().filter(|it| (0.0..=f64::MAX).contains(it))
}

/// The digits of a whole number that is grouped in threes, by spaces or by `mark`.
pub(crate) fn ungrouped(text: &str, mark: char) -> Option<String> {
    let groups: Vec<&str> = text.split([mark, ' ', '\u{a0}', '\u{202f}']).collect();
    let grouped = (1..=3).contains(&groups[0].len())
        && !groups[0].starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3)
        && groups
            .iter()
            .all(|group| group.bytes().all(|it| it.is_ascii_digit()));
    grouped.then(|| groups.concat())
}

impl Marks {
    /// Those of the first cell that can be read in only one way.
    pub fn of(cells: &mut dyn Iterator<Item = &str>) -> Self {
        for cell in cells {
            match (read(cell, POINT), read(cell, COMMA)) {
                (Some(_), None) => return Self::Point,
                (None, Some(_)) => return Self::Comma,
                _ => {}
            }
        }
        Self::Unknown
    }

    /// A number that is not negative. Failing other evidence, a point marks decimals, as in NiFi.
    pub fn read(self, cell: &str) -> Result<f64, Unread> {
        match (read(cell, POINT), read(cell, COMMA), self) {
            (Some(_), Some(_), Self::Unknown) if cell.contains(',') => Err(Unread::Unclear),
            (_, Some(number), Self::Comma) | (Some(number), ..) | (_, Some(number), _) => {
                Ok(number)
            }
            _ => Err(Unread::NotANumber),
        }
    }
}

/// Whether a heading, in lower case, has any of the words that `|` separates.
pub fn mentions(heading: &str, words: &str) -> bool {
    words.split('|').any(|word| heading.contains(word))
}

/// Whether a heading, in lower case, is that of a column of times.
pub fn is_time(heading: &str) -> bool {
    mentions(
        heading,
        "time|date|second|minute|hour|millis|врем|дата|секунд|минут|час",
    )
}

/// The seconds in the unit of time that a heading, in lower case, names. Without one, 1.
pub fn time_unit(heading: &str) -> f64 {
    // Each has names that may end a longer word, and others that must stand alone.
    let units = [
        ("millis|milliseconds|миллисекунды", "ms|мс", 0.001),
        (
            "minute|minutes",
            "min|mins|мин|минут|минута|минуты|минуту|минутах",
            60.0,
        ),
        ("hour|hours", "h|hr|hrs|ч|час|часы|часов|часах", 3_600.0),
    ];
    let named = |(endings, whole, _): &(&str, &str, f64)| {
        heading.split(|it: char| !it.is_alphabetic()).any(|word| {
            endings.split('|').any(|it| word.ends_with(it)) || whole.split('|').any(|it| it == word)
        })
    };
    units.into_iter().find(named).map_or(1.0, |it| it.2)
}
