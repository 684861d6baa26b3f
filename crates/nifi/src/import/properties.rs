//! The properties that decide throughput. No other is kept, and none is kept as it was written.

use std::collections::BTreeMap;

use headroom_flow::{
    Bytes, Figure, Origin, Processor,
    fields::Name,
    types::{Behaviour, PropertyKind, Role},
};

use super::{Importer, Scope, attributes};
use crate::read::Node;

/// Looks up a property by its keys in all versions, and resolves it.
type Lookup<'l> = &'l dyn Fn(&[&str]) -> Option<String>;

impl<'a> Importer<'a> {
    pub(super) fn properties(
        &mut self,
        node: &'a Node,
        at: usize,
        processor: &mut Processor,
        first_generation: bool,
        scope: &Scope<'a, '_>,
    ) {
        let id = &self.document.components[at].id.clone();
        let given: BTreeMap<&str, &str> = node
            .pairs("properties", "property")
            .filter(|(_, value)| !value.trim().is_empty())
            .collect();
        let resolve = |text: &str| self.parameters.resolve(scope, text);
        let (spec, mut unresolved) = (processor.spec(), Vec::new());
        for (key, text) in &given {
            // A flow copied from a web page has no-break spaces.
            let Some(property) = spec.property(&key.replace('\u{a0}', " ")) else {
                continue;
            };
            let resolved = if property.kind == PropertyKind::Attribute {
                Some(text.to_string())
            } else {
                resolve(text)
            };
            let value = resolved.and_then(|it| property.normalize(it.trim()).ok());
            match value.filter(|it| {
                property.role != Role::Outputs || it.parse().is_ok_and(|count: u64| count <= 1_000)
            }) {
                Some(value) => drop(processor.properties.insert(property.key.into(), value)),
                None => unresolved.push(property.key),
            }
        }
        // Its default has changed.
        if first_generation
            && spec.name == "GetFile"
            && let Some(polling) = spec.playing(Role::PollingInterval)
        {
            processor
                .properties
                .entry(polling.key.into())
                .or_insert("0 sec".into());
        }

        attributes::note(&mut self.hints.attributes, at, processor, &given, &resolve);
        let lookup = |keys: &[&str]| resolve(keys.iter().find_map(|key| given.get(key))?);
        match (spec.name, spec.behaviour) {
            ("GenerateFlowFile", _) => custom_text(processor, &lookup),
            ("RouteOnAttribute", _) => {
                let rules = given.iter().filter(|(key, _)| **key != "Routing Strategy");
                let chances = rules.map(|(name, rule)| Some((*name, chance(&resolve(rule)?)?)));
                if let Some(chances) = chances
                    .collect::<Option<Vec<_>>>()
                    .filter(|it| !it.is_empty())
                {
                    random_shares(
                        processor,
                        &chances,
                        &lookup(&["Routing Strategy"]).unwrap_or_default(),
                    );
                }
            }
            (_, Behaviour::DistributeLoad) => {
                let weight = |(key, text): (&&str, &&str)| {
                    Some((
                        key.parse::<u16>().ok()?.to_string(),
                        resolve(text)?
                            .trim()
                            .parse::<u32>()
                            .ok()?
                            .clamp(1, 1_000)
                            .into(),
                    ))
                };
                processor.workload.shares = given.iter().filter_map(weight).collect();
                processor
                    .workload
                    .origins
                    .insert(Figure::Routing, Origin::Imported);
            }
            _ => {}
        }
        for key in unresolved {
            self.unresolved(id, Name::Property.of(key), key);
        }
    }
}

/// Custom Text replaces File Size, unless the FlowFiles are unique or binary.
fn custom_text(processor: &mut Processor, lookup: Lookup) {
    let is =
        |key, value: &str| lookup(&[key]).is_some_and(|it| it.trim().eq_ignore_ascii_case(value));
    if let Some(text) = lookup(&["Custom Text", "generate-ff-custom-text"])
        && !is("Unique FlowFiles", "true")
        && !is("Data Format", "Binary")
    {
        processor
            .properties
            .insert("File Size".into(), Bytes(text.len() as u64).to_string());
        processor.workload.records = text.lines().count() as u64;
    }
}

/// How often a rule such as `${random():mod(100):lt(20)}` holds.
fn chance(rule: &str) -> Option<f64> {
    let rule: String = rule.split_whitespace().collect();
    let (modulus, test) = rule
        .strip_prefix("${random():mod(")?
        .strip_suffix(")}")?
        .split_once("):")?;
    let (function, bound) = test.split_once('(')?;
    let modulus = f64::from(modulus.parse::<u32>().ok().filter(|it| *it > 0)?);
    let bound = f64::from(bound.parse::<u32>().ok()?);
    let hits = match function {
        "lt" => bound,
        "le" => bound + 1.0,
        "ge" => modulus - bound,
        "gt" => modulus - bound - 1.0,
        "equals" => f64::from(bound < modulus),
        _ => return None,
    };
    Some((hits / modulus).clamp(0.0, 1.0))
}

/// Each rule makes its own draw, so a FlowFile can match several or none.
fn random_shares(processor: &mut Processor, chances: &[(&str, f64)], strategy: &str) {
    let none: f64 = chances.iter().map(|(_, chance)| 1.0 - chance).product();
    let all: f64 = chances.iter().map(|(_, chance)| chance).product();
    let (matches, unmatched) = match strategy {
        it if it.contains("all match") => (&[("matched", all)][..], 1.0 - all),
        it if it.contains("any match") => (&[("matched", 1.0 - none)][..], none),
        _ => (chances, none),
    };
    let shares = matches.iter().copied().chain([("unmatched", unmatched)]);
    processor.workload.shares = shares.map(|(name, share)| (name.into(), share)).collect();
    processor
        .workload
        .origins
        .insert(Figure::Routing, Origin::Imported);
}
