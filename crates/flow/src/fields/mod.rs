//! Every editable value, under one key, as text in NiFi's syntax.
//!
//! A field's owner is a component, a connection, a group, a label or a limit. The root group also owns the
//! settings and the cluster.

mod flow;
mod key;
mod limit;
mod processor;
mod shares;
mod slider;
mod value;

pub use key::{Key, Name};
pub use slider::Slider;
pub(crate) use value::read_count;
pub use value::{Input, Value};

use std::sync::Arc;

use crate::{
    Component, Connection, Damage, Document, Figure, Group, Id, Index, Label, Limit, Origin,
    ValueError,
};

/// The part of a form that a field belongs in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Settings,
    Scheduling,
    Properties,
    Relationships,
    /// What is simulated, and not in NiFi's own configuration.
    Workload,
    Cluster,
    /// Keys of `nifi.properties` about prediction and status history.
    Analytics,
    /// Keys of `nifi.properties` about queues and yields.
    Queues,
}

/// How a change reaches a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// It never touches the run.
    Layout,
    /// It can be a timed entry of the script.
    Timed,
    /// It applies from the start.
    Structure,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spec {
    pub name: Name,
    pub section: Section,
    pub effect: Effect,
    /// The figure whose origin becomes "entered" when the field is set.
    pub figure: Option<Figure>,
    /// As a count, bytes or seconds.
    pub min: f64,
    pub max: f64,
}

impl Spec {
    const fn new(section: Section, name: Name) -> Self {
        Self {
            name,
            section,
            effect: Effect::Timed,
            figure: None,
            min: 0.0,
            max: f64::MAX,
        }
    }

    const fn range(self, min: f64, max: f64) -> Self {
        Self { min, max, ..self }
    }

    const fn effect(self, effect: Effect) -> Self {
        Self { effect, ..self }
    }

    const fn of(self, figure: Figure) -> Self {
        Self {
            figure: Some(figure),
            ..self
        }
    }

    pub fn is_timed(&self) -> bool {
        self.effect == Effect::Timed
    }

    fn admits(&self, value: &dyn Value) -> Result<(), ValueError> {
        value.check()?;
        match value.magnitude() {
            Some(size) if size < self.min => Err(ValueError::TooSmall(self.min)),
            Some(size) if size > self.max => Err(ValueError::TooLarge(self.max)),
            _ => Ok(()),
        }
    }
}

/// A field with its present value.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub spec: Spec,
    /// Which of a family it is: a property's key, a relationship or a node's number. Else empty.
    pub item: String,
    pub input: Input,
    pub value: String,
    /// The value as a count, bytes or seconds, if it is one.
    pub magnitude: Option<f64>,
}

impl Field {
    pub fn key(&self) -> Key {
        self.spec.name.of(&self.item)
    }

    /// Whether it can be set in NiFi, and is not only simulated.
    pub fn is_nifis(&self) -> bool {
        let name = self.spec.name;
        match self.spec.section {
            Section::Workload => false,
            Section::Cluster => matches!(name, Name::Threads | Name::Nodes) && self.item.is_empty(),
            Section::Analytics | Section::Queues => name.is_nifi_property(),
            _ => name != Name::CronDialect,
        }
    }
}

/// Is handed each field that applies to an owner as it stands, in the order of a form.
struct Visitor<'a>(&'a mut dyn FnMut(Spec, &str, &mut dyn Value));

impl Visitor<'_> {
    fn field(&mut self, spec: Spec, value: &mut dyn Value) {
        self.0(spec, "", value);
    }

    fn item(&mut self, spec: Spec, item: &str, value: &mut dyn Value) {
        self.0(spec, item, value);
    }
}

fn list(visit: &mut dyn FnMut(&mut Visitor)) -> Vec<Field> {
    let mut fields = Vec::new();
    visit(&mut Visitor(&mut |spec, item, value| {
        fields.push(Field {
            spec,
            item: item.into(),
            input: value.input(),
            value: value.show(),
            magnitude: value.magnitude(),
        });
    }));
    fields
}

impl Component {
    /// As [`Document::fields`], without the search. `fed` says whether it has input from another.
    pub fn fields(&self, fed: bool) -> Vec<Field> {
        list(&mut |to| processor::component(&mut self.clone(), fed, to))
    }
}

impl Connection {
    /// As [`Document::fields`], without the search.
    pub fn fields(&self) -> Vec<Field> {
        list(&mut |to| flow::connection(&mut self.clone(), to))
    }
}

impl Limit {
    /// As [`Document::fields`], without the search.
    pub fn fields(&self) -> Vec<Field> {
        list(&mut |to| limit::limit(&mut self.clone(), to))
    }
}

impl Group {
    /// As [`Document::fields`], without the search, and without those of the flow as a whole.
    pub fn fields(&self) -> Vec<Field> {
        list(&mut |to| flow::group(&mut self.clone(), to))
    }
}

/// A copy of what holds an owner's fields, with its place in its list.
enum Owner {
    Component(usize, Box<Component>),
    Connection(usize, Connection),
    Label(usize, Label),
    Limit(usize, Limit),
    Group(usize, Group),
    Root(Group, Box<flow::Whole>),
}

impl Document {
    /// Visits a copy of the owner, so that the cost does not grow with the rest of the document.
    /// An index saves the search.
    fn visit(&self, index: Option<&Index>, id: &Id, visitor: &mut Visitor) -> Option<Owner> {
        let connection = || match index {
            Some(index) => index.connections.get(id).copied(),
            None => self.connections.iter().position(|it| it.id == *id),
        };
        Some(if let Some(at) = self.place_of_component(index, id) {
            let mut it = Box::new((*self.components[at]).clone());
            let fed = index.map_or_else(|| self.is_fed(id), |it| it.is_fed(at));
            processor::component(&mut it, fed, visitor);
            Owner::Component(at, it)
        } else if let Some(at) = connection() {
            let mut it = (*self.connections[at]).clone();
            flow::connection(&mut it, visitor);
            Owner::Connection(at, it)
        } else if let Some(at) = self.labels.iter().position(|it| it.id == *id) {
            let mut it = (*self.labels[at]).clone();
            flow::label(&mut it, visitor);
            Owner::Label(at, it)
        } else if let Some(at) = self.limits.iter().position(|it| it.id == *id) {
            let mut it = (*self.limits[at]).clone();
            limit::limit(&mut it, visitor);
            Owner::Limit(at, it)
        } else {
            let at = self.groups.iter().position(|it| it.id == *id)?;
            let mut it = (*self.groups[at]).clone();
            flow::group(&mut it, visitor);
            match at {
                0 => Owner::Root(it, Box::new(flow::whole(self, visitor))),
                _ => Owner::Group(at, it),
            }
        })
    }

    pub(crate) fn place_of_component(&self, index: Option<&Index>, id: &Id) -> Option<usize> {
        match index {
            Some(index) => index.components.get(id).copied(),
            None => self.components.iter().position(|it| it.id == *id),
        }
    }

    /// The fields that apply to `owner` as it is now configured.
    pub fn fields(&self, owner: &Id) -> Vec<Field> {
        list(&mut |to| drop(self.visit(None, owner, to)))
    }

    pub fn field(&self, owner: &Id, key: &Key) -> Option<Field> {
        self.fields(owner)
            .into_iter()
            .find(|field| field.key() == *key)
    }

    /// Sets a field from typed text. On an error nothing changes.
    pub fn set(&mut self, owner: &Id, key: &Key, text: &str) -> Result<(), ValueError> {
        self.set_if(None, owner, key, text, |_| true)
    }

    /// The same, where only a field that is `wanted` counts as one.
    pub(crate) fn set_if(
        &mut self,
        index: Option<&Index>,
        owner: &Id,
        key: &Key,
        text: &str,
        wanted: fn(&Spec) -> bool,
    ) -> Result<(), ValueError> {
        let mut outcome = Err(ValueError::NoSuchField);
        let mut write = |spec: Spec, item: &str, value: &mut dyn Value| {
            if (spec.name, item) == (key.name, &key.item) && wanted(&spec) {
                outcome = value
                    .read(text)
                    .and_then(|()| spec.admits(value))
                    .map(|()| spec.figure);
            }
        };
        let changed = self.visit(index, owner, &mut Visitor(&mut write));
        let figure = outcome?;
        match changed.ok_or(ValueError::NoSuchField)? {
            Owner::Component(at, mut it) => {
                if let Some(processor) = &mut it.processor {
                    processor.follow_properties();
                    let entered = figure.map(|figure| (figure, Origin::Entered));
                    processor.workload.origins.extend(entered);
                }
                self.components[at] = Arc::new(*it);
            }
            Owner::Connection(at, it) => self.connections[at] = Arc::new(it),
            Owner::Label(at, it) => self.labels[at] = Arc::new(it),
            Owner::Limit(at, mut it) => {
                if key.name == it.kind.capacity_field() {
                    it.origin = Origin::Entered;
                }
                self.limits[at] = Arc::new(it);
            }
            Owner::Group(at, it) => self.groups[at] = Arc::new(it),
            Owner::Root(it, whole) => {
                self.groups[0] = Arc::new(it);
                (self.settings, self.cluster, self.seed) = *whole;
            }
        }
        Ok(())
    }

    /// Holds a document from outside to the limits that typing is held to.
    pub(crate) fn check_fields(&self) -> Result<(), Damage> {
        let mut outcome = Ok(());
        let mut check = |owner: &Id, visit: &mut dyn FnMut(&mut Visitor)| {
            visit(&mut Visitor(&mut |spec, item, value| {
                if let Err(error) = spec.admits(value) {
                    let key = if item.is_empty() {
                        spec.name.name()
                    } else {
                        item
                    };
                    outcome = Err(Damage::BadValue(owner.clone(), key.into(), error));
                }
            }));
        };
        let index = crate::Index::new(self);
        for (at, it) in self.components.iter().enumerate() {
            check(&it.id, &mut |to| {
                processor::component(&mut (**it).clone(), index.is_fed(at), to)
            });
        }
        for it in &self.connections {
            check(&it.id, &mut |to| flow::connection(&mut (**it).clone(), to));
        }
        for it in &self.groups {
            check(&it.id, &mut |to| flow::group(&mut (**it).clone(), to));
        }
        for it in &self.labels {
            check(&it.id, &mut |to| flow::label(&mut (**it).clone(), to));
        }
        for it in &self.limits {
            check(&it.id, &mut |to| limit::limit(&mut (**it).clone(), to));
        }
        check(&self.root().id, &mut |to| drop(flow::whole(self, to)));
        outcome
    }
}
