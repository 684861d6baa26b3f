//! What the columns of a table hold, by their headings and the units in their cells.

use std::collections::BTreeMap;

use headroom_flow::cells::mentions;
use headroom_forecast::Measure::{Bytes, Count};

use super::series::{Figure, Gauge, Queue, gauge};

/// Words that say what is measured, and not of which queue.
const MEASURE_WORDS: &str = "queue queued count size bytes byte b flowfiles flowfile flow files \
    items in out input output percent use used value 5 mins min of очередь очереди количество \
    размер байт байты процент в";

const ROW_NUMBERS: [&str; 9] = ["", "#", "№", "n", "no", "id", "row", "index", "snapshot"];

pub(super) struct Column {
    pub heading: String,
    /// A cell ends in a unit of size, or in a percent sign.
    pub has_sizes: bool,
    pub has_percents: bool,
    /// It stands before the times, as a row's number does.
    pub is_leading: bool,
}

/// What a heading, in lower case, says that its column holds.
pub(super) fn measured(heading: &str) -> Option<Gauge> {
    let has = |words| mentions(heading, words);
    let figure = match () {
        () if has("percent|%|процент") => Figure::Percent,
        () if has("input|flowfilesin|bytesin| in (") => Figure::Input,
        () if has("output|flowfilesout|bytesout| out (") => Figure::Output,
        () => Figure::Level,
    };
    if has("byte|байт") || (figure == Figure::Percent && has("size|размер")) {
        Some((Bytes, figure))
    } else {
        (figure != Figure::Level || has("count|queue|flowfile|колич|очеред"))
            .then_some((Count, figure))
    }
}

/// The labels of a heading such as `nifi_amount_items_queued{component_name="raw"}`.
fn labels(heading: &str) -> Option<BTreeMap<String, String>> {
    let (name, inside) = heading.trim().strip_suffix('}')?.split_once('{')?;
    let mut labels = BTreeMap::from([("__name__".into(), name.trim().into())]);
    let mut parts = inside.split('"');
    while let (Some(key), Some(value)) = (parts.next(), parts.next()) {
        labels.insert(key.trim_matches([',', ' ', '=']).into(), value.into());
    }
    Some(labels)
}

/// The words of a heading that name a queue: `raw` of `raw (queuedCount)`.
fn queue_words(heading: &str) -> String {
    let mut spaced = String::new();
    for letter in heading.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    let words = spaced.split(|c: char| !c.is_alphanumeric() && c != '_');
    let words = words
        .filter(|it| !it.starts_with("nifi_"))
        .flat_map(|it| it.split('_'));
    let is_measure = |word: &str| MEASURE_WORDS.split(' ').any(|it| it == word.to_lowercase());
    let named: Vec<_> = words
        .filter(|it| !it.is_empty() && !is_measure(it))
        .collect();
    named.join(" ")
}

/// The queue and the gauge of a column, as far as it says by itself. A column of no use has neither.
fn read(column: &Column) -> Option<(Queue, Option<Gauge>)> {
    let labels = labels(&column.heading);
    let heading = labels
        .as_ref()
        .map_or(&column.heading, |it| &it["__name__"]);
    let lower = heading.to_lowercase();
    let queue = match &labels {
        Some(labels) => Queue::labelled(labels)?,
        None => Queue {
            key: queue_words(heading),
            name: heading.trim().into(),
            ..Queue::default()
        },
    };
    let mut words = lower.split(|c: char| !c.is_alphanumeric() && c != '_');
    let said = match words.find(|it| it.starts_with("nifi_")) {
        Some(name) => Some(gauge(name)?),
        None if lower.contains("duration") => return None,
        None => measured(&lower),
    };
    let (measure, figure) = said.unwrap_or((Count, Figure::Level));
    let gauge = match () {
        () if column.has_sizes => Some((Bytes, figure)),
        () if column.has_percents => Some((measure, Figure::Percent)),
        () => said,
    };
    Some((queue, gauge))
}

/// A queue's key, and the gauge that a column gives it.
type Taken = (String, Gauge);

pub(super) fn identify(columns: &[Column]) -> Vec<Option<(Queue, Gauge)>> {
    let mut read: Vec<_> = columns.iter().map(read).collect();
    let has = |read: &[Option<(Queue, Option<Gauge>)>], figure| {
        read.iter()
            .flatten()
            .any(|it| it.1.is_some_and(|gauge| gauge.1 == figure))
    };
    let has_both_sums = has(&read, Figure::Input) && has(&read, Figure::Output);
    // A heading such as `queuedCount` makes it one queue's table, in which strangers are not queues.
    let is_of_one = read
        .iter()
        .flatten()
        .any(|(queue, gauge)| queue.key.is_empty() && *gauge == Some((Count, Figure::Level)));
    let mut taken: Vec<Taken> = Vec::new();
    for (column, slot) in columns.iter().zip(&mut read) {
        let Some((queue, gauge)) = slot else { continue };
        let lower = column.heading.trim().to_lowercase();
        if !has_both_sums && !is_of_one && matches!(&*lower, "input" | "output") {
            (queue.key, *gauge) = (lower.clone(), None);
        }
        let is_counted = |key: &str| {
            taken
                .iter()
                .any(|it| it.0 == key && it.1 == (Count, Figure::Level))
        };
        let is_row_number =
            column.is_leading && (ROW_NUMBERS.contains(&&*lower) || lower.starts_with("unnamed"));
        let is_size = lower.is_empty() || mentions(&lower, "size|размер");
        // Beside a count, a "size" is in bytes. So is the second column of a table without headings.
        if matches!(gauge, None | Some((Count, Figure::Level)))
            && is_size
            && (is_counted(&queue.key)
                || (queue.key.is_empty()
                    && taken.len() == 1
                    && taken[0].1 == (Count, Figure::Level)))
        {
            *gauge = Some((Bytes, Figure::Level));
        } else if gauge.is_none() && !is_of_one && (!is_row_number || columns.len() == 1) {
            *gauge = Some((Count, Figure::Level));
        }
        taken.extend(gauge.map(|gauge| (queue.key.clone(), gauge)));
    }

    let mut known: Vec<_> = (read.into_iter())
        .map(|it| it.and_then(|(queue, gauge)| Some((queue, gauge?))))
        .collect();
    let shares = |at: usize, is_same: &dyn Fn(&Taken, &Taken) -> bool| {
        (0..taken.len()).any(|other| other != at && is_same(&taken[at], &taken[other]))
    };
    let are_several = (0..taken.len()).any(|at| shares(at, &|a, b| a.1 == b.1));
    for (at, (queue, _)) in known.iter_mut().flatten().enumerate() {
        if !queue.source.is_empty() || !queue.id.is_empty() {
            continue;
        } else if !are_several {
            *queue = Queue::default();
        } else if shares(at, &|a, b| a.0 == b.0 && a.1 != b.1) || queue.name.contains("nifi_") {
            queue.name = queue.key.clone();
        }
    }
    known
}
