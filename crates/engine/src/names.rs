//! What the parts of a flow are called in lists and sentences. NiFi lets any number share a name.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use headroom_flow::{Document, Id, Index, Limit, Point};
use headroom_text::{Lang, tr};

/// A name for each part, with just enough added to tell namesakes apart.
pub struct Names {
    lang: Lang,
    names: BTreeMap<Id, String>,
    numbered: BTreeSet<Id>,
}

struct Part {
    name: String,
    /// The group on whose canvas it is.
    home: usize,
    position: Point,
    /// It has a namesake on that canvas.
    numbered: bool,
}

impl Names {
    pub fn new(lang: Lang, document: &Document, index: &Index) -> Self {
        let document = &*document.translated(lang.code());
        let part = |name: String, home: &Id, position| Part {
            name,
            home: index.groups[home],
            position,
            numbered: false,
        };
        let inner = document.groups[1..].iter();
        let mut inner: Vec<_> = inner
            .filter_map(|it| Some(part(it.name.clone(), it.parent.as_ref()?, it.position)))
            .collect();
        let parents: Vec<_> = document.groups.iter().map(|it| it.name.clone()).collect();
        let mut groups = tell_apart(lang, &mut inner, &parents);
        groups.insert(0, document.root().name.clone());

        let mut boxes = Vec::new();
        for it in &document.components {
            let name = match it.name.is_empty() {
                true => lang.text(&format!("kind-{}", it.kind)),
                false => it.name.clone(),
            };
            boxes.push(part(name, &it.group, it.position));
        }
        let components = tell_apart(lang, &mut boxes, &groups);

        let route = |at: usize| {
            let (home, ends) = (&document.connections[at].group, index.ends[at]);
            // Only the port of an inner group needs to say which group that is.
            let end = |at: usize| match document.components[at].group == *home {
                true => &boxes[at].name,
                false => &components[at],
            };
            format!("{} → {}", end(ends.0), end(ends.1))
        };
        let mut taken = BTreeSet::new();
        taken.extend(document.components.iter().map(|it| it.name.as_str()));
        let mut lines = Vec::new();
        for (at, it) in document.connections.iter().enumerate() {
            let name = match it.name.as_str() {
                "" => route(at),
                name if taken.contains(name) => with_detail(name, &route(at)),
                name => name.into(),
            };
            let start = boxes[index.ends[at].0].position;
            lines.push(part(name, &it.group, start));
        }
        add_detail(&mut lines, &route);
        add_detail(&mut lines, &|at| {
            document.connections[at].relationships.join(", ")
        });
        let connections = tell_apart(lang, &mut lines, &groups);

        let ids = || {
            (document.groups.iter().map(|it| &it.id))
                .chain(document.components.iter().map(|it| &it.id))
                .chain(document.connections.iter().map(|it| &it.id))
        };
        let mut names = BTreeMap::new();
        for (id, name) in ids().zip(groups.into_iter().chain(components).chain(connections)) {
            names.insert(id.clone(), name);
        }
        let limit = |it: &Arc<Limit>| {
            part(
                match it.name.is_empty() {
                    true => lang.text(&format!("limit-{}", it.kind)),
                    false => it.name.clone(),
                },
                &document.root().id,
                Point::default(),
            )
        };
        let mut limits: Vec<_> = document.limits.iter().map(limit).collect();
        let of_limits = document.limits.iter().map(|it| it.id.clone());
        names.extend(of_limits.zip(tell_apart(lang, &mut limits, &[])));
        let parts = inner.iter().chain(&boxes).chain(&lines);
        let numbered = ids().skip(1).zip(parts).filter(|it| it.1.numbered);
        let numbered = numbered.map(|it| it.0.clone()).collect();
        Self {
            lang,
            names,
            numbered,
        }
    }

    /// Whether only a number tells it from a namesake on its canvas.
    pub fn is_numbered(&self, id: &Id) -> bool {
        self.numbered.contains(id)
    }

    /// Whatever is not a group, a component, a connection or a limit is a label.
    pub fn of(&self, id: &Id) -> String {
        let name = self.names.get(id).cloned();
        name.unwrap_or_else(|| self.lang.text("kind-label"))
    }
}

/// The indexes of each set of parts that share a name.
fn namesakes(parts: &[Part]) -> Vec<Vec<usize>> {
    let mut sets: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (at, part) in parts.iter().enumerate() {
        sets.entry(&part.name).or_default().push(at);
    }
    sets.into_values().filter(|it| it.len() > 1).collect()
}

fn with_detail(name: &str, detail: &str) -> String {
    match detail {
        "" => name.into(),
        _ => format!("{name} ({detail})"),
    }
}

/// Adds a detail to namesakes, unless they all have the same.
fn add_detail(parts: &mut [Part], detail: &dyn Fn(usize) -> String) {
    for set in namesakes(parts) {
        let details: Vec<_> = set.iter().map(|&at| detail(at)).collect();
        if details.iter().any(|it| *it != details[0]) {
            for (at, detail) in set.into_iter().zip(details) {
                parts[at].name = with_detail(&parts[at].name, &detail);
            }
        }
    }
}

/// Numbers the namesakes of each canvas from the top down. Returns the names, each with its group
/// if another canvas has that name too.
fn tell_apart(lang: Lang, parts: &mut [Part], groups: &[String]) -> Vec<String> {
    let mut names: Vec<_> = parts.iter().map(|it| it.name.clone()).collect();
    for set in namesakes(parts) {
        let place = |&at: &usize| {
            let Part { home, position, .. } = parts[at];
            (home, position.y as i64, position.x as i64, at)
        };
        let mut places: Vec<_> = set.iter().map(place).collect();
        places.sort_unstable();
        for canvas in places.chunk_by(|one, other| one.0 == other.0) {
            for (count, &(home, .., at)) in canvas.iter().enumerate() {
                let Part { name, numbered, .. } = &mut parts[at];
                *numbered = canvas.len() > 1;
                if *numbered {
                    *name = tr!(lang, "name-numbered", name = &*name, number = count + 1);
                }
                let is_abroad = canvas.len() < set.len() && home > 0;
                names[at] = with_detail(name, if is_abroad { &groups[home] } else { "" });
            }
        }
    }
    names
}
