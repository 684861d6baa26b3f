//! What a processor's properties say of the attributes that flow control reads. Expressions are
//! recognised by their shape, and none is evaluated or kept.

use std::collections::BTreeMap;

use headroom_flow::{
    Processor,
    types::{Behaviour, FRAGMENT_IDENTIFIER, Role},
};
use headroom_workload::assume::{AttributeHints, Identifier, Signal};

use super::MAX_ID_LENGTH;

/// More values than this all have a bin of their own anyway.
const MAX_VALUES: u64 = 10_000;

/// Functions that give different values for different values.
const KEEP_APART: &[&str] = &[
    "plus", "minus", "multiply", "toString", "toNumber", "append", "prepend", "padLeft",
];

pub(super) fn note(
    hints: &mut AttributeHints,
    at: usize,
    processor: &Processor,
    given: &BTreeMap<&str, &str>,
    resolve: &dyn Fn(&str) -> Option<String>,
) {
    // One long parameter must not be held once for each processor.
    let short = |text: &str| {
        resolve(text)
            .filter(|it| it.len() <= MAX_ID_LENGTH)
            .map(|it| it.trim().to_string())
    };
    let value = |keys: &[&str]| short(keys.iter().find_map(|key| given.get(key))?);
    let spec = processor.spec();
    if let Some(grouping) = spec
        .playing(Role::Grouping)
        .filter(|_| !processor.defragments())
    {
        let name = value(&[grouping.key]).or_else(|| value(grouping.old_keys));
        hints.grouped_by.extend(name.map(|name| (at, name)));
    }
    match spec.behaviour {
        Behaviour::Wait | Behaviour::Notify => {
            let cache = value(&["Distributed Cache Service", "distributed-cache-service"]);
            // A clone gets a new `uuid`, so it never signals to the FlowFile that it was made of.
            let identifier = value(&["Release Signal Identifier", "release-signal-id"])
                .filter(|it| !it.contains("${uuid}"));
            hints
                .signals
                .extend(identifier.map(|identifier| (at, Signal { identifier, cache })));
        }
        Behaviour::EnforceOrder => {
            let order = value(&["Order Attribute", "order-attribute"]);
            hints
                .ordered_by_index
                .extend((order.as_deref() == Some("fragment.index")).then_some(at));
        }
        _ if processor.sets_attributes() => {
            let counted =
                |(name, text): (&&str, &&str)| Some((name.to_string(), values(&short(text)?)?));
            let values: Vec<_> = given.iter().filter_map(counted).collect();
            if !values.is_empty() {
                hints.values.insert(at, values);
            }
            let count = value(&["fragment.count"]).and_then(|it| it.parse::<u64>().ok());
            if let Some(count) = count.filter(|it| (1..=1_000_000_000).contains(it)) {
                let text = value(&[FRAGMENT_IDENTIFIER]);
                let identifier = text.as_deref().map_or(Identifier::Unknown, identifier);
                hints.fragments.insert(at, (count, identifier));
            }
        }
        _ => {}
    }
}

/// How many values an expression such as `shard-${id:mod(20):plus(1)}` takes.
fn values(text: &str) -> Option<u64> {
    let text: String = text.split_whitespace().collect();
    let (before, rest) = text.rsplit_once(":mod(")?;
    let (modulus, rest) = rest.split_once(')')?;
    let (functions, after) = rest.split_once('}')?;
    let alone = before.matches("${").count() == 1 && !before.contains('}') && !after.contains("${");
    let mut names = functions
        .split(':')
        .skip(1)
        .map(|call| call.split('(').next().unwrap_or(call));
    let modulus: u64 = modulus.parse().ok()?;
    (alone && modulus > 0 && names.all(|name| KEEP_APART.contains(&name)))
        .then(|| modulus.min(MAX_VALUES))
}

fn identifier(text: &str) -> Identifier {
    if ["${UUID()}", "${uuid}", "${nextInt()}"]
        .iter()
        .any(|it| text.contains(it))
    {
        Identifier::Unique
    } else if text.contains("${") {
        Identifier::Unknown
    } else {
        Identifier::Constant
    }
}

#[cfg(test)]
mod tests {
    use super::values;

    #[test]
    fn a_modulus_counts_only_where_it_decides_the_whole_value() {
        assert_eq!(values("${random():mod(20)}"), Some(20));
        assert_eq!(values("shard-${ id : mod( 7 ) :plus(1) }.csv"), Some(7));
        assert_eq!(values("${nextInt():mod(100):mod(4)}"), Some(4));
        assert_eq!(values("${random():mod(1000000)}"), Some(10_000));
        for other in [
            "${random():mod(20):lt(5)}",
            "${random():mod(20)}-${region}",
            "${region}-${random():mod(20)}",
            "${id:plus(${random():mod(3)})}",
            "${random():mod(${shards})}",
            "${random():mod(0)}",
            "a:mod(3)}",
        ] {
            assert_eq!(values(other), None, "{other}");
        }
    }
}
