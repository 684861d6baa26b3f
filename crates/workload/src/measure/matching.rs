//! Finding each entry of a status reply in the flow: by id, and else by names that are unambiguous.

use std::collections::{BTreeMap, BTreeSet};

use headroom_flow::{Document, Format, Id, Index, Kind};
use md5::{Digest, Md5};

use crate::reply::Reply;

/// Without an id in common, this share of what each has must be in the other.
const LEAST_SHARED: f64 = 0.7;
/// An id this long is a UUID, which no other flow has by chance.
const UUID: usize = 36;
/// Every NiFi calls its canvas this, so it tells nothing.
const CANVAS: &str = "NiFi Flow";

/// For each component and connection of the flow, its entry in the reply.
pub(crate) struct Matches {
    pub components: Vec<Option<usize>>,
    pub connections: Vec<Option<usize>>,
    /// For each group of the reply, the flow's.
    pub groups: Vec<Option<usize>>,
    /// Nothing but the names of its parts ties the reply to the flow.
    pub by_names: bool,
}

/// Something to match: its id, its group in the flow if that is known, and what it is called.
struct Item<'a> {
    id: &'a str,
    group: Option<usize>,
    names: [String; 3],
}

impl Matches {
    /// There are none for the reply of another flow.
    pub fn new(document: &Document, index: &Index, reply: &Reply) -> Option<Self> {
        let groups = groups(document, index, reply);
        let place = |id: &Id| Some(index.groups[id]);
        let kind = |kind: Kind| kind.name().to_owned();

        let ours = document.components.iter().map(|it| {
            let type_name = it
                .processor
                .as_ref()
                .filter(|_| it.kind == Kind::Processor)
                .map(|it| it.type_name.clone());
            Item {
                id: it.id.as_str(),
                group: place(&it.group),
                names: [
                    kind(it.kind),
                    it.name.clone(),
                    type_name.unwrap_or_default(),
                ],
            }
        });
        let theirs = reply.components.iter().map(|it| Item {
            id: &it.id,
            group: groups[it.group],
            names: [kind(it.kind), it.name.clone(), it.type_name.clone()],
        });
        let components: [Vec<Item>; 2] = [ours.collect(), theirs.collect()];

        let name = |at: usize| document.components[at].display_name().to_owned();
        let ours = document
            .connections
            .iter()
            .zip(&index.ends)
            .map(|(it, &(from, to))| Item {
                id: it.id.as_str(),
                group: place(&it.group),
                names: [name(from), name(to), sorted(&it.title())],
            });
        let theirs = reply.connections.iter().map(|it| Item {
            id: &it.id,
            group: groups[it.group],
            names: [it.source.clone(), it.destination.clone(), sorted(&it.name)],
        });
        let connections: [Vec<Item>; 2] = [ours.collect(), theirs.collect()];

        // The reply may be of one group of the flow, or of more than the flow.
        let listed: BTreeSet<usize> = (reply.groups.iter().zip(&groups).enumerate())
            .filter(|(at, (theirs, _))| *at == 0 || theirs.listed)
            .filter_map(|(_, (_, ours))| *ours)
            .collect();
        let (mut longest_id, mut shared, mut all) = (0, [0; 2], [0; 2]);
        let paired = [components, connections].map(|sides| {
            let matches = pair(&sides[0], &sides[1]);
            let pairs = (matches.iter().enumerate()).filter_map(|(at, it)| Some([at, (*it)?]));
            for [at, entry] in pairs.clone() {
                let (ours, theirs) = (sides[0][at].id, sides[1][entry].id);
                if ours.len() > longest_id && (ours == theirs || ours == versioned(theirs)) {
                    longest_id = ours.len();
                }
            }
            for side in 0..2 {
                let found = BTreeSet::from_iter(pairs.clone().map(|it| it[side]));
                // Namesakes cannot be paired, but they are no sign of another flow.
                let names =
                    BTreeSet::from_iter(sides[1 - side].iter().map(|it| (it.group, &it.names)));
                for (at, item) in sides[side].iter().enumerate() {
                    let expected = item.group.is_some_and(|it| listed.contains(&it))
                        && item.names[0] != Kind::Funnel.name();
                    let is_shared =
                        found.contains(&at) || names.contains(&(item.group, &item.names));
                    all[side] += usize::from(expected || is_shared);
                    shared[side] += usize::from(is_shared);
                }
            }
            matches
        });
        let alike = (0..2).all(|it| shared[it] as f64 >= LEAST_SHARED * all[it] as f64);
        let named = (reply.groups.iter().zip(&groups)).any(|(theirs, ours)| {
            theirs.name != CANVAS && ours.is_some_and(|at| document.groups[at].name == theirs.name)
        });
        // These files have the name of a real group. A template or a scenario can go into any.
        let has_own_name = (document.source.as_ref())
            .is_some_and(|it| it.format.is_store() || it.format == Format::Definition);
        let is_stranger = has_own_name && !named && longest_id == 0;
        let (by_id, any) = (
            longest_id >= UUID,
            paired.iter().flatten().any(Option::is_some),
        );
        let [components, connections] = paired;
        (any && (by_id || alike) && !is_stranger).then_some(Self {
            components,
            connections,
            groups,
            by_names: !by_id && !named,
        })
    }
}

/// NiFi lists a connection's relationships in no fixed order.
fn sorted(title: &str) -> String {
    title
        .split(", ")
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect::<Vec<_>>()
        .join(", ")
}

/// The identifier that NiFi derives from the id of a component that was first made on it.
pub(crate) fn versioned(id: &str) -> String {
    let mut bytes: [u8; 16] = Md5::digest(id).into();
    bytes[6] = bytes[6] & 0x0f | 0x30;
    bytes[8] = bytes[8] & 0x3f | 0x80;
    let hex = format!("{:032x}", u128::from_be_bytes(bytes));
    [
        &hex[..8],
        &hex[8..12],
        &hex[12..16],
        &hex[16..20],
        &hex[20..],
    ]
    .join("-")
}

/// For each group of the reply, the flow's.
fn groups(document: &Document, index: &Index, reply: &Reply) -> Vec<Option<usize>> {
    let by_id = |id: &str| {
        [id, &versioned(id)]
            .into_iter()
            .find_map(|id| index.groups.get(&Id::from(id)).copied())
    };
    let mut children: BTreeMap<(usize, &str), Option<usize>> = BTreeMap::new();
    for (at, group) in document.groups.iter().enumerate() {
        if let Some(parent) = index.parents[at] {
            children
                .entry((parent, &group.name))
                .and_modify(|twin| *twin = None)
                .or_insert(Some(at));
        }
    }
    // The reply may be of the whole canvas while the flow is one group of it, or the other way round.
    let named = |name: &str| reply.groups.iter().position(|it| it.name == name);
    let inner = || {
        children
            .get(&(0, reply.groups[0].name.as_str()))
            .copied()
            .flatten()
            .map(|ours| (0, ours))
    };
    let anchor = (reply
        .groups
        .iter()
        .position(|it| by_id(&it.id) == Some(0))
        .map(|theirs| (theirs, 0)))
    .or_else(|| {
        inner().filter(|_| {
            document
                .components
                .iter()
                .all(|it| it.group != document.root().id)
        })
    })
    .or_else(|| {
        named(&document.root().name)
            .filter(|&at| !children.contains_key(&(0, reply.groups[at].name.as_str())))
            .map(|theirs| (theirs, 0))
    })
    .unwrap_or((0, 0));

    let mut found: Vec<Option<usize>> = Vec::new();
    for (at, group) in reply.groups.iter().enumerate() {
        let by_name = || *children.get(&(found[group.parent?]?, group.name.as_str()))?;
        found.push(
            by_id(&group.id)
                .or((at == anchor.0).then_some(anchor.1))
                .or_else(by_name),
        );
    }
    found
}

fn pair(ours: &[Item], theirs: &[Item]) -> Vec<Option<usize>> {
    let mut matches = vec![None; ours.len()];
    let mut taken = vec![false; theirs.len()];
    let places: BTreeMap<&str, usize> = ours
        .iter()
        .enumerate()
        .map(|(at, it)| (it.id, at))
        .collect();
    for (entry, item) in theirs.iter().enumerate() {
        let place = places
            .get(item.id)
            .or_else(|| places.get(versioned(item.id).as_str()));
        if let Some(&at) = place.filter(|&&at| matches[at].is_none()) {
            (matches[at], taken[entry]) = (Some(entry), true);
        }
    }
    // First by all three names, and then without the last: a type or a connection's own name.
    for names in [3, 2] {
        let mut alike: BTreeMap<(usize, &[String]), [Vec<usize>; 2]> = BTreeMap::new();
        let open_ours = ours
            .iter()
            .enumerate()
            .filter(|(at, _)| matches[*at].is_none())
            .map(|it| (0, it));
        let open_theirs = theirs
            .iter()
            .enumerate()
            .filter(|(at, _)| !taken[*at])
            .map(|it| (1, it));
        for (side, (at, item)) in open_ours.chain(open_theirs) {
            if let Some(group) = item.group {
                alike.entry((group, &item.names[..names])).or_default()[side].push(at);
            }
        }
        for [ours, theirs] in alike.values() {
            if let (&[at], &[entry]) = (ours.as_slice(), theirs.as_slice()) {
                (matches[at], taken[entry]) = (Some(entry), true);
            }
        }
    }
    matches
}

#[test]
fn derives_identifiers_as_java_does() {
    // The MD5 of "abc" is 900150983cd24fb0d6963f7d28e17f72 (RFC 1321).
    assert_eq!(versioned("abc"), "90015098-3cd2-3fb0-9696-3f7d28e17f72");
}
