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

/// A list of one property: `role, kind, default, key, old keys...`. An empty default means unset.
macro_rules! property {
    ($role:ident, $kind:ident $(($least:literal))?, $default:literal, $key:literal $(, $old:literal)*) => {
        &[crate::types::Property {
            key: $key,
            old_keys: &[$($old),*],
            role: Role::$role,
            kind: crate::types::PropertyKind::$kind $(($least))?,
            default: if $default.is_empty() { None } else { Some($default) },
        }]
    };
}

/// The property that says how many FlowFiles a trigger takes: `default, key, old keys...`.
macro_rules! batch {
    ($($text:literal),*) => { property!(Batch, Count(1), $($text),*) };
}

mod calls;
mod families;
mod flow_control;
mod guesses;
mod http;
mod listeners;
mod sources;
mod transforms;

use std::sync::LazyLock;

use super::ProcessorType as Row;

static BY_NAME: LazyLock<Vec<&Row>> = LazyLock::new(|| {
    let parts = [
        calls::ROWS,
        flow_control::ROWS,
        listeners::ROWS,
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

/// `PublishKafka_0_10` and its like differ only in their client library, so the nearest one will do.
fn other_version(name: &str) -> Option<&'static Row> {
    let (family, version) = name.split_once('_')?;
    if !version.starts_with(|it: char| it.is_ascii_digit()) {
        return None;
    }
    let at = BY_NAME.partition_point(|row| row.name < name);
    let neighbours = [at, at.wrapping_sub(1)].map(|at| BY_NAME.get(at).copied());
    let mut siblings = neighbours.into_iter().flatten();
    siblings
        .find(|row| row.name.starts_with(&name[..=family.len()]))
        .or_else(|| named(family))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_is_found_by_its_name_and_hangs_together() {
        for row in all() {
            let name = row.name;
            assert!(std::ptr::eq(find(name), row), "{name} has two rows");
            let has = |it: &&str| row.relationships.contains(it);
            assert!(row.auto_terminated.iter().all(has), "{name}");
            assert!(
                row.artifact.is_empty() || row.original.iter().all(has),
                "{name}"
            );
            for property in row.properties {
                let default = property.default.map(|it| property.normalize(it));
                assert!(default.is_none_or(|it| it.is_ok()), "{name}");
            }
        }
    }

    #[test]
    fn another_version_of_a_client_finds_its_sibling() {
        for (name, row) in [
            ("ConsumeKafka_0_10", "ConsumeKafka_1_0"),
            ("PublishKafkaRecord_0_11", "PublishKafkaRecord_1_0"),
            ("ConsumeKafka_3_0", "ConsumeKafka_2_6"),
            ("PutFile_2", "PutFile"),
            ("ConsumeKafka_Mine", ""),
        ] {
            assert_eq!(find(name).name, row);
        }
    }
}
