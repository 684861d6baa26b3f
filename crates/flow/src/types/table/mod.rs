//! The table. Names, flags and defaults are those of the NiFi class of each name.

/// Rows under the name of their NAR, each as `Name: FAMILY ["relationships"] { what differs }`.
/// Both of the last two may be left out, and a field without a value is true.
macro_rules! rows {
    (@value) => { true };
    (@value $value:expr) => { $value };
    ($($artifact:literal { $(
        $name:ident: $family:ident $([$($relationship:literal),*])? $({ $($field:ident $(: $value:expr)?),* })?
    )* })*) => {
        pub(super) static ROWS: &[Row] = &[$($(Row {
            name: stringify!($name),
            artifact: $artifact,
            $(relationships: &[$($relationship),*],)?
            $($($field: rows!(@value $($value)?),)*)?
            ..$family
        },)*)*];
    };
}

mod calls;
mod families;
mod flow_control;
mod guesses;
mod sources;
mod transforms;

use std::sync::LazyLock;

use super::ProcessorType as Row;

static BY_NAME: LazyLock<Vec<&Row>> = LazyLock::new(|| {
    let parts = [
        calls::ROWS,
        flow_control::ROWS,
        sources::ROWS,
        transforms::ROWS,
    ];
    let mut rows: Vec<_> = parts.into_iter().flatten().collect();
    rows.sort_unstable_by_key(|row| row.name);
    rows
});

/// Every row, by name.
pub fn all() -> impl Iterator<Item = &'static Row> {
    BY_NAME.iter().copied()
}

/// The row for a class name without its package. An unknown type gets one guessed from its verb.
pub fn find(name: &str) -> &'static Row {
    named(name)
        .or_else(|| other_version(name))
        .unwrap_or_else(|| guesses::guess(name))
}

fn named(name: &str) -> Option<&'static Row> {
    let rows = &*BY_NAME;
    let at = rows.binary_search_by_key(&name, |row| row.name).ok()?;
    Some(rows[at])
}

/// `PublishKafka_0_10` and its siblings differ from `PublishKafka_2_6` only in their client library.
fn other_version(name: &str) -> Option<&'static Row> {
    let (family, version) = name.split_once('_')?;
    if !version.starts_with(|it: char| it.is_ascii_digit()) {
        return None;
    }
    let versioned = &name[..=family.len()];
    let at = BY_NAME.partition_point(|row| row.name < versioned);
    let sibling = BY_NAME
        .get(at)
        .filter(|row| row.name.starts_with(versioned));
    sibling.copied().or_else(|| named(family))
}
