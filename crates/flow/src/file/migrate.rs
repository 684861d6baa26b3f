//! Documents of earlier format versions, brought up to this one.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    sync::Arc,
};

use serde::{
    Deserialize, Deserializer,
    de::{
        MapAccess, SeqAccess, Visitor,
        value::{MapAccessDeserializer, SeqAccessDeserializer},
    },
};

use super::{retype, typed};
use crate::{
    Action, Bytes, Document, Figure, Format, Id, Pattern, Period, Processor, Source, Workload,
    fields::{Key, Name},
    lesson::Answer,
    types::Role,
};

/// The times for a FlowFile and for a task, in microseconds, that version 1 assumed for some type.
const SERVICE_TIMES: [u64; 13] = [
    15, 25, 35, 40, 50, 55, 100, 160, 200, 500, 1_000, 5_000, 20_000,
];
const TASK_TIMES: [u64; 7] = [30, 35, 55, 100, 130, 1_000, 5_000];

/// Version 1 did not say where a flow came from, nor which of its figures someone had typed. What was
/// changed in an imported flow before it was saved cannot be told, and so counts as NiFi's own.
pub(super) fn from_version_1(document: &mut Document) {
    document.headroom = 2;
    if came_from_nifi(document) {
        document.source = Some(Source::new(Format::Unrecorded, Vec::new()).into());
    } else {
        typed::workloads(document).for_each(|it| typed::mark_entered(it, &was_typed));
    }
    keep_shares_apart(document);
    keep_rate_limits(document);
    keep_first_choices_right(document);
    retype::from_version_1(document);
}

/// In version 1, a question that named no right choice had the first.
fn keep_first_choices_right(document: &mut Document) {
    let lesson = document.lesson.as_mut().map(Arc::make_mut);
    let steps = lesson.into_iter().flat_map(|it| &mut it.steps);
    for question in steps.filter_map(|it| it.question.as_mut()) {
        question.answer.get_or_insert(0);
    }
}

/// Reads a learner's answers. Version 1 listed them by the places of steps and choices, and those
/// places are the ids of the steps and choices that it wrote.
pub(crate) fn answers<'de, D: Deserializer<'de>>(
    input: D,
) -> Result<BTreeMap<u32, Answer>, D::Error> {
    struct Answers;

    impl<'de> Visitor<'de> for Answers {
        type Value = BTreeMap<u32, Answer>;

        fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
            out.write_str("answers")
        }

        fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<Self::Value, M::Error> {
            BTreeMap::deserialize(MapAccessDeserializer::new(map))
        }

        fn visit_seq<S: SeqAccess<'de>>(self, list: S) -> Result<Self::Value, S::Error> {
            let choices = Vec::<Option<u32>>::deserialize(SeqAccessDeserializer::new(list))?;
            let answer = |(step, choice): (u32, Option<u32>)| Some((step, Answer::Choice(choice?)));
            Ok((0..).zip(choices).filter_map(answer).collect())
        }
    }

    input.deserialize_any(Answers)
}

/// A flow that was built here names no versions, assumes no run states, and has no UUIDs for ids.
fn came_from_nifi(document: &Document) -> bool {
    let is_uuid = |id: &Id| id.as_str().split('-').map(str::len).eq([8, 4, 4, 4, 12]);
    document.components.iter().any(|it| {
        let has_version = (it.processor.as_ref()).is_some_and(|it| !it.version.is_empty());
        it.state_assumed || has_version || is_uuid(&it.id)
    })
}

/// Whether a figure is none that version 1 gave a new processor.
fn was_typed(it: &Workload, figure: Figure) -> bool {
    let among = |micros: &[u64], time| micros.iter().any(|&it| Period::from_micros(it) == time);
    let assumed = match figure {
        Figure::ServiceTime => {
            among(&SERVICE_TIMES, it.service_time) && among(&TASK_TIMES, it.task_time)
        }
        Figure::Arrivals => {
            (it.arrivals.as_ref()).is_none_or(|it| (it.rate, it.pattern) == (1.0, Pattern::Steady))
        }
        Figure::Size => (it.size, it.size_factor) == (Bytes(0), 1.0),
        _ => false,
    };
    !assumed && typed::given(it, figure).is_some()
}

/// In version 1, ControlRate fell back on the rates of `data rate or flowfile count` under any criterion.
fn keep_rate_limits(document: &mut Document) {
    let lacks_rate =
        |it: &Processor| it.text(Role::Criteria).is_some() && it.throttle_limits().is_none();
    for component in &mut document.components {
        let Some(processor) = component.processor.as_ref().filter(|it| lacks_rate(it)) else {
            continue;
        };
        let (from, to) = match processor.text(Role::Criteria) {
            Some("data rate") => (Role::MaxDataRate, Role::MaxRate),
            Some("data rate or flowfile count") if processor.count(Role::MaxRate).is_some() => {
                (Role::MaxRate, Role::MaxCountRate)
            }
            Some("data rate or flowfile count") => (Role::MaxRate, Role::MaxDataRate),
            _ => (Role::MaxCountRate, Role::MaxRate),
        };
        let moved = processor
            .spec()
            .playing(to)
            .zip(processor.text(from).map(String::from));
        if let (Some((property, rate)), Some(processor)) =
            (moved, &mut Arc::make_mut(component).processor)
        {
            processor.properties.insert(property.key.into(), rate);
        }
    }
}

/// In version 1, setting one share left the others alone. So it still does where a script or a lesson
/// sets one, or the run would differ.
fn keep_shares_apart(document: &mut Document) {
    let timed = document.script.iter().filter_map(|it| match &it.action {
        Action::Set { field, .. } => Some((&it.target, field)),
        _ => None,
    });
    let steps = document.lesson.iter().flat_map(|it| &it.steps);
    let allowed = steps
        .flat_map(|it| &it.controls)
        .map(|it| (&it.target, &it.field));
    let is_share = |(_, key): &(&Id, &Key)| key.name == Name::Share;
    let routers: BTreeSet<Id> = timed
        .chain(allowed)
        .filter(is_share)
        .map(|it| it.0.clone())
        .collect();

    let mark = |flow: &mut Document| {
        for component in flow
            .components
            .iter_mut()
            .filter(|it| routers.contains(&it.id))
        {
            let processor = Arc::make_mut(component).processor.iter_mut();
            processor.for_each(|it| it.workload.copies = true);
        }
    };
    mark(document);
    let lesson = document.lesson.as_mut().map(Arc::make_mut);
    if let Some(attempt) = lesson.and_then(|it| it.attempt.as_mut()) {
        mark(Arc::make_mut(&mut attempt.start));
    }
}
